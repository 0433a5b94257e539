package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Digits replaces the decimal digits of every script, such as ٤ and ４, with ASCII ones.
func Digits(value string) string { return strings.Map(asciiDigit, value) }

// asciiDigit relies on Unicode's promise that each set of digits is ten code points in a row, from zero up.
func asciiDigit(r rune) rune {
	if r < utf8.RuneSelf || !unicode.IsDigit(r) {
		return r
	}
	zero := r
	for unicode.IsDigit(zero - 1) { // at most five sets adjoin
		zero--
	}
	return '0' + (r-zero)%10
}
