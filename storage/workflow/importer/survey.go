package importer

import (
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"math"
	"slices"
	"strings"
)

var digestSeed = maphash.MakeSeed()

// reading is what a pass over a whole file in one dialect has found.
type reading struct {
	dialect string
	clues   clues
	dates   dateEvidence

	// faults counts malformed rows. Two readings with the same digest would import the same.
	faults int
	digest uint64

	// clueLine is the first that another dialect may read otherwise: one with an escape, or in CSV with quotes.
	clueLine int
}

func (r *reading) has(wanted clues) bool { return r.clues&wanted != 0 }

// chooseReading returns the one in which the fewest rows are malformed, unless another is as good and differs.
func chooseReading(from *source, format Format, h *header) (*reading, error) {
	if format.Dialect != "" {
		return survey(from, format, h)
	}
	readings, err := plausibleReadings(from, format, h)
	if err != nil {
		return nil, err
	}
	best := slices.MinFunc(readings, func(a, b *reading) int { return cmp.Compare(a.faults, b.faults) })
	choices := []string{dialectChoices[best.dialect]}
	line := best.clueLine
	digests := []uint64{best.digest}
	// A database writes no malformed row, so with one the file may as well be a broken CSV file.
	doubtful := best.dialect != dialectCSV && best.faults > 0
	for _, rival := range readings {
		if (doubtful || rival.faults == best.faults && rival.faults < math.MaxInt) &&
			!slices.Contains(digests, rival.digest) {
			choices = append(choices, dialectChoices[rival.dialect])
			digests = append(digests, rival.digest)
			line = cmp.Or(rival.clueLine, line)
		}
	}
	if len(choices) > 1 {
		return nil, fmt.Errorf("line %d can be read in more than one way: pass %s", line,
			strings.Join(choices, ", or "))
	}
	return best, nil
}

var dialectChoices = map[string]string{
	dialectCSV:   `--dialect csv if a backslash is plain text and quotes enclose fields`,
	dialectMySQL: `--dialect mysql if a backslash escapes, as in MySQL's INTO OUTFILE`,
	dialectText:  `--dialect text if a backslash escapes and quotes are plain text, as in PostgreSQL's COPY`,
}

// plausibleReadings returns those in dialects whose writers could have made the file. Most files take one pass.
func plausibleReadings(from *source, format Format, h *header) (readings []*reading, _ error) {
	format.Dialect = dialectCSV
	csv, err := survey(from, format, h)
	if err != nil {
		return nil, err
	}
	tabs := h.separator == "\t"
	quotesMayBeText := tabs && !h.quoted && (csv.has(hasNeedlessQuotes) || csv.faults > 0)
	if !csv.has(hasBackslash) && !quotesMayBeText && csv.faults < math.MaxInt {
		return []*reading{csv}, nil
	}
	var fromDatabase bool
	for _, format.Dialect = range []string{dialectMySQL, dialectText} {
		if format.Dialect == dialectText && h.quoted {
			continue
		}
		other, err := survey(from, format, h)
		if err != nil {
			return nil, err
		}
		if other.has(isForeign) {
			continue
		}
		// Tabs with \N are what both databases write unless told otherwise, and no spreadsheet does.
		asDatabase := tabs && other.has(hasNull) && other.faults <= csv.faults
		asText := format.Dialect == dialectText && quotesMayBeText &&
			(csv.has(hasNeedlessQuotes) || other.faults < csv.faults)
		if other.has(hasEscape) || other.has(hasNull) && other.has(hasQuotedLineEnd) || asDatabase || asText {
			readings = append(readings, other)
			fromDatabase = fromDatabase || asDatabase
		}
	}
	if fromDatabase {
		return readings, nil
	}
	return append([]*reading{csv}, readings...), nil
}

// survey reads a file through in the format's dialect.
func survey(from *source, format Format, h *header) (*reading, error) {
	f, err := start(from, format, h)
	if err != nil {
		return nil, err
	}
	r := &reading{dialect: format.Dialect}
	telling := hasEscape | hasQuotedLineEnd
	if r.dialect == dialectCSV {
		telling = hasQuotes
	}
	var digest maphash.Hash
	digest.SetSeed(digestSeed)
	for {
		record, line, err := f.record()
		if errors.Is(err, io.EOF) {
			break
		}
		r.clues |= f.rows.clues
		if r.clueLine == 0 && r.has(telling) {
			r.clueLine = line
		}
		if _, malformed := errors.AsType[malformedError](err); malformed {
			r.faults = math.MaxInt
			break
		}
		if _, bad := errors.AsType[badRow](err); bad {
			r.faults++
			continue
		}
		if err != nil {
			return nil, err
		}
		for _, place := range h.places {
			maphash.WriteComparable(&digest, f.cell(record, place))
		}
		r.dates.add(f.cell(record, h.places[len(h.places)-1]), line)
	}
	r.digest = digest.Sum64()
	return r, nil
}
