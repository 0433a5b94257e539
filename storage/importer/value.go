package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/renao-social/renao/storage/text"
)

var (
	spreadsheetNumber = regexp.MustCompile(`^(\d+(\.\d+)?[eE]\+\d+|\d{1,3}(,\d{3})+|\d+[.,]0+)$`)

	unixTime = regexp.MustCompile(`^(\d{9,10}|\d{12,13})$`)

	// written has a date's three numbers, the hour, the minute, the second with its fraction, AM or PM, and the zone.
	written = regexp.MustCompile(`(?i)^(\d{4}|\d\d?)[-/.年](\d\d?)[-/.月](\d{4}|\d\d?)日?` +
		`(?:[T, ]+(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(AM|PM)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?: UTC)?)?$`)
)

// readID refuses what a spreadsheet has made of a number, since it would name someone else.
func readID(name, cell string) (string, error) {
	id := strings.TrimFunc(cell, func(r rune) bool { return !text.Visible(r) })
	if id == "" {
		return "", badRow(name + " is empty")
	}
	if spreadsheetNumber.MatchString(id) {
		return "", badRow(fmt.Sprintf("%s is %q, a number as a spreadsheet shows it: export the column as text", name, id))
	}
	if err := text.Key(name, id); err != nil {
		return "", badRow(err.Error())
	}
	return id, nil
}

// noTime covers the date that MySQL writes for none.
func noTime(cell string) bool { return cell == "" || strings.HasPrefix(cell, "0000-00-00") }

// readTime returns the zero time for none. A date that could be read two ways is an error of the whole file.
func (f Format) readTime(cell string) (time.Time, error) {
	cell = text.Spaced(cell)
	if noTime(cell) {
		return time.Time{}, nil
	}
	if unixTime.MatchString(cell) {
		n, _ := strconv.ParseInt(cell, 10, 64)
		if len(cell) > 10 {
			return time.UnixMilli(n), nil
		}
		return time.Unix(n, 0), nil
	}
	unreadable := badRow(fmt.Sprintf("%.40q is not a time such as 2024-01-31 08:00:00, 2024-01-31T08:00:00+08:00 or 1706688000", cell))
	parts := written.FindStringSubmatch(cell)
	if parts == nil || len(parts[1]) < 4 && len(parts[3]) < 4 {
		return time.Time{}, unreadable
	}
	year, month, day := parts[1], parts[2], parts[3]
	switch {
	case len(year) == 4:
	case f.DateOrder == "dmy":
		year, day = day, year
	case f.DateOrder == "mdy":
		year, month, day = day, year, month
	default:
		return time.Time{}, fmt.Errorf("%q may have the day or the month first: pass --date-order dmy or --date-order mdy", cell)
	}
	clock, layout := fmt.Sprintf("%02s:%02s:%02s", parts[4], parts[5], parts[6]), "2006-1-2 15:04:05"
	if half := strings.ToUpper(parts[7]); half != "" {
		clock, layout = clock+half, "2006-1-2 03:04:05PM"
	}
	zone := f.Zone
	if offset := strings.ReplaceAll(parts[8], ":", ""); strings.ContainsAny(offset, "+-") {
		clock, layout = clock+(offset + "00")[:5], layout+"-0700"
	} else if offset != "" {
		zone = time.UTC
	}
	at, err := time.ParseInLocation(layout, year+"-"+month+"-"+day+" "+clock, zone)
	if err != nil {
		return at, unreadable
	}
	return at, nil
}

// marked reads a flag, or the time of a deletion.
func (f *file) marked(cell string) (bool, error) {
	cell = text.Spaced(cell)
	switch lower := strings.ToLower(cell); {
	case f.markValue != nil:
		return strings.EqualFold(cell, text.Spaced(*f.markValue)), nil
	case noTime(cell) || slices.Contains([]string{"0", "f", "false", "n", "no", "null"}, lower):
		return false, nil
	case unixTime.MatchString(cell) || written.MatchString(cell) || slices.Contains([]string{"1", "t", "true", "y", "yes"}, lower):
		return true, nil
	}
	return false, badRow(fmt.Sprintf("%.40q is no flag and no time: name the value that marks a row, as in --deleted %s=VALUE", cell, f.Deleted))
}
