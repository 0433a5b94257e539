package importer

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/renao-social/renao/storage/text"
)

const maxRowBytes = 4 << 20

// Format is how a file is to be read. Errors name each part by its flag.
type Format struct {
	Encoding  string
	Separator rune
	SkipRows  int

	// Columns names the file's column for a field, where that is none of the usual ones.
	Columns map[string]string

	// Deleted is a column, or column=value, that marks rows to be skipped.
	Deleted string

	// DateOrder is "dmy", "mdy" or "". Zone is that of times that name none.
	DateOrder string
	Zone      *time.Location
}

// file is a CSV file past its header.
type file struct {
	Format
	csv       *csv.Reader
	allowance *io.LimitedReader
	header    []string

	// places has the column of each of the kind's fields, or -1. mark is that of Deleted.
	places    []int
	mark      int
	markValue *string
}

// badRow is an error in one row, after which the others can still be read.
type badRow string

func (cause badRow) Error() string { return string(cause) }

func open(source io.Reader, format Format, fields []field) (*file, error) {
	decoded, err := text.Decode(source, format.Encoding)
	if err != nil {
		return nil, err
	}
	f := &file{Format: format, allowance: &io.LimitedReader{R: decoded}, mark: -1}
	f.csv = csv.NewReader(f.allowance)
	f.csv.Comma, f.csv.FieldsPerRecord = format.Separator, -1
	f.csv.TrimLeadingSpace = format.Separator != '\t'
	for line := 0; line <= format.SkipRows; {
		if f.header, line, err = f.record(); errors.Is(err, io.EOF) {
			return nil, errors.New("it has no header row")
		} else if err != nil && (line == 0 || line > format.SkipRows) {
			return nil, fmt.Errorf("%w; if that is the header, check --separator", err)
		}
	}
	return f, f.match(fields)
}

// record returns the next that is not empty, and its line.
func (f *file) record() (cells []string, line int, err error) {
	for !slices.ContainsFunc(cells, func(cell string) bool { return !text.Blank(cell) }) {
		f.allowance.N = maxRowBytes
		cells, err = f.csv.Read()
		malformed, isMalformed := errors.AsType[*csv.ParseError](err)
		switch {
		case f.allowance.N == 0:
			return nil, 0, fmt.Errorf("a row has more than %d MiB: a quote is not closed, or the lines don't end in LF or CRLF", maxRowBytes>>20)
		case isMalformed && malformed.StartLine == malformed.Line:
			return nil, malformed.Line, badRow(`a quote is out of place: a field with " in it must be in quotes, with each " doubled`)
		case isMalformed:
			return nil, 0, fmt.Errorf("line %d has a quote that is not closed", malformed.StartLine)
		case err != nil:
			return nil, 0, err
		}
		line, _ = f.csv.FieldPos(0)
	}
	if whole := strings.Join(cells, ""); strings.ContainsRune(whole, utf8.RuneError) || f.header == nil && strings.ContainsRune(whole, 0) {
		return nil, 0, fmt.Errorf("line %d is not %s text: name the file's encoding, as in --encoding gbk", line, f.Encoding)
	}
	return cells, line, nil
}

// plainName is a column's name without case, spaces and punctuation.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text.Fold(name))
}

func (f *file) match(fields []field) error {
	names := make([]string, len(f.header))
	for i, name := range f.header {
		if names[i] = plainName(name); strings.ContainsRune(name, '\r') {
			return errors.New("its lines end in CR alone: save it with LF or CRLF")
		}
	}
	find := func(what string, wanted ...string) (int, error) {
		for _, name := range wanted {
			if i := slices.Index(names, plainName(name)); i >= 0 && slices.Contains(names[i+1:], names[i]) {
				return -1, fmt.Errorf("two columns are named %q: rename one", f.header[i])
			} else if i >= 0 {
				return i, nil
			}
		}
		return -1, f.missing(what)
	}
	for name := range f.Columns {
		if !slices.ContainsFunc(fields, func(of field) bool { return of.name == name }) {
			return fmt.Errorf("--map names %q, and the fields are %v", name, fields)
		}
	}
	for _, of := range fields {
		wanted, mapped := append([]string{of.name}, of.aliases...), f.Columns[of.name]
		if mapped != "" {
			wanted = []string{mapped}
		}
		place, err := find(fmt.Sprintf("%s: name its column, as in --map %[1]s=COLUMN", of.name), wanted...)
		if _, absent := errors.AsType[absentError](err); err != nil && (!absent || of.required || mapped != "") {
			return err
		}
		if place >= 0 && slices.Contains(f.places, place) {
			return fmt.Errorf("the column %q would be read twice: name each field's with --map", f.header[place])
		}
		f.places = append(f.places, place)
	}
	if f.Deleted == "" {
		return nil
	}
	column, value, exact := strings.Cut(f.Deleted, "=")
	if exact {
		f.markValue = &value
	}
	var err error
	f.mark, err = find("--deleted", column)
	return err
}

type absentError struct{ error }

func (f *file) missing(what string) error {
	if i := strings.IndexAny(f.header[0], ";\t|,，"); i >= 0 && len(f.header) == 1 && !strings.HasPrefix(f.header[0], "sep=") {
		separator, _ := utf8.DecodeRuneInString(f.header[0][i:])
		return absentError{fmt.Errorf("its header has one column, with %q in it: pass --separator %[1]q, or --skip-rows if that is a title", separator)}
	}
	return absentError{fmt.Errorf("the header %.40q has no column for %s. If that is a title above the header, pass --skip-rows", f.header, what)}
}

// next returns a row's cell for each field, with "" for NULL, and whether the row is marked as deleted.
func (f *file) next() (cells []string, line int, deleted bool, err error) {
	record, line, err := f.record()
	for err == nil && slices.Equal(record, f.header) { // where exports were joined
		record, line, err = f.record()
	}
	if err != nil {
		return nil, line, false, err
	}
	used := func(cells []string) (n int) {
		for n = len(cells); n > 0 && text.Blank(cells[n-1]); n-- {
		}
		return n
	}
	if len(record) < used(f.header) || used(record) > len(f.header) {
		return nil, line, false, badRow(fmt.Sprintf("it has %d fields, and the header has %d", len(record), len(f.header)))
	}
	cell := func(place int) string {
		if place < 0 || place >= len(record) || slices.Contains([]string{"NULL", `\N`}, strings.TrimSpace(record[place])) {
			return ""
		}
		return record[place]
	}
	for _, place := range f.places {
		cells = append(cells, cell(place))
	}
	if f.mark >= 0 {
		deleted, err = f.marked(cell(f.mark))
	}
	return cells, line, deleted, err
}

// unread returns the names of the columns that no field takes.
func (f *file) unread() (names []string) {
	for i, name := range f.header {
		if !slices.Contains(f.places, i) && i != f.mark && !text.Blank(name) {
			names = append(names, strings.TrimSpace(name))
		}
	}
	return names
}
