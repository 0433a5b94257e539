package text

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

var (
	// accents are the marks that writers leave out: Latin, Greek and Cyrillic ones, and Hebrew and Arabic
	// vowels. Those of other scripts make another letter, as in か and が.
	accents = &unicode.RangeTable{R16: []unicode.Range16{
		{Lo: 0x300, Hi: 0x36f, Stride: 1}, {Lo: 0x591, Hi: 0x5bd, Stride: 1},
		{Lo: 0x5c1, Hi: 0x5c2, Stride: 1}, {Lo: 0x64b, Hi: 0x65f, Stride: 1},
	}}

	// plainLetters replaces the letters that Unicode does not decompose.
	plainLetters = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ħ", "h", "ı", "i", "æ", "ae", "œ", "oe")
)

// Fold returns text as it is searched: without case, accents and full-width forms. Indexes store its result.
func Fold(value string) string {
	decomposed := cases.Fold().String(norm.NFKD.String(value))
	unaccented := strings.Map(func(r rune) rune {
		if unicode.Is(accents, r) {
			return -1
		}
		return r
	}, decomposed)
	return plainLetters.Replace(norm.NFC.String(unaccented))
}

// Spaced is Typed, with one space between words.
func Spaced(value string) string { return strings.Join(strings.Fields(Typed(value)), " ") }
