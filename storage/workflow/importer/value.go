package importer

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/renao-social/renao/internal/lib/text"
)

var (
	spreadsheetNumber = regexp.MustCompile(`^(\d+(\.\d+)?[eE]\+\d+|\d{1,3}(,\d{3})+|\d+[.,]0+)$`)

	// wholeFloat is how a data frame writes an integer column that has gaps. A float holds 15 digits exactly.
	wholeFloat = regexp.MustCompile(`^(\d{1,15})[.,]00?$`)
)

// readID refuses what a spreadsheet has made of a number, since it would name someone else.
func readID(name, cell string) (string, error) {
	id := strings.TrimFunc(cell, func(r rune) bool { return !text.Visible(r) })
	if id == "" {
		return "", badRow(name + " is empty")
	}
	if number := wholeFloat.FindStringSubmatch(id); number != nil {
		return number[1], nil
	}
	if spreadsheetNumber.MatchString(id) {
		return "", badRow(fmt.Sprintf("%s is %q, a number as a spreadsheet shows it: export the column as text",
			name, id))
	}
	if err := text.Key(name, id); err != nil {
		return "", badRow(err.Error())
	}
	return id, nil
}

// marked reads a flag, or the time of a deletion.
func (f *file) marked(cell string) (bool, error) {
	cell = text.Spaced(cell)
	_, value, exact := strings.Cut(f.Deleted, "=")
	switch lower := strings.ToLower(cell); {
	case exact:
		return strings.EqualFold(cell, text.Spaced(value)), nil
	case noTime(cell) || slices.Contains([]string{"0", "f", "false", "n", "no", "null"}, lower):
		return false, nil
	case looksLikeTime(cell) || slices.Contains([]string{"1", "t", "true", "y", "yes"}, lower):
		return true, nil
	}
	return false, badRow(fmt.Sprintf(
		"%.40q is no flag and no time: name the value that marks a row, as in --deleted %s=VALUE", cell, f.Deleted))
}
