package words

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/storage/text"
)

// letter is one code point of text as the filter sees it, and the character that it came from.
type letter struct {
	rune
	character int32

	symbol     bool // it was written as one, such as ① or ㊙
	afterBlank bool // it follows what is invisible but as wide as a space
}

const wideBlanks = "\u115f\u1160\u2800\u3164\uffa0"

// fold returns the text's characters, and what the filter sees of them: one letter case, no width or
// other compatibility forms, nothing invisible, and one space for each run of them.
func fold(written string) (characters []string, letters []letter) {
	characters, letters = make([]string, 0, len(written)/3), make([]letter, 0, len(written)/3)
	for state, afterBlank := -1, false; written != ""; {
		var character string
		character, written, _, state = uniseg.FirstGraphemeClusterInString(written, state)
		first, _ := utf8.DecodeRuneInString(character)
		symbol := unicode.In(first, unicode.Symbol, unicode.No)
		for _, r := range plain(character) {
			if unicode.IsSpace(r) {
				r = ' '
			}
			if n := len(letters); r == ' ' && n > 0 && letters[n-1].rune != ' ' || text.Visible(r) {
				letters, afterBlank = append(letters, letter{r, int32(len(characters)), symbol, afterBlank}), false
			}
		}
		afterBlank = afterBlank || first > unicode.MaxASCII && strings.ContainsRune(wideBlanks, first)
		characters = append(characters, character)
	}
	return characters, letters
}

func plain(character string) string {
	first, size := utf8.DecodeRuneInString(character)
	switch {
	case len(character) == 1:
		return strings.ToLower(character)
	case unicode.Is(unicode.Han, first): // marks on it are decoration
		return norm.NFKC.String(character[:size])
	}
	normal := norm.NFKC.String(character)
	if unicode.IsSymbol(first) && text.Length(normal) > 1 { // such as ™, which must not turn into letters
		return character
	}
	return cases.Fold().String(normal)
}

// ideographic reports whether r is of a script whose words a reader joins up across whatever is put
// between their characters.
func ideographic(r rune) bool {
	return r >= 0x2e80 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo))
}

// spaced reports whether r is part of a word in a script that puts spaces between its words.
func spaced(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !ideographic(r) &&
		!unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
}

// closeUp leaves out the spaces and symbols that stand between two ideographic letters.
func closeUp(letters []letter) []letter {
	closed, gap := make([]letter, 0, len(letters)), -1 // gap follows the last ideographic letter, if no other letter does
	for _, l := range letters {
		switch {
		case l.symbol:
		case ideographic(l.rune) && gap >= 0:
			closed = closed[:gap]
			fallthrough
		case ideographic(l.rune):
			gap = len(closed) + 1
		case unicode.In(l.rune, unicode.Letter, unicode.Digit):
			gap = -1
		}
		closed = append(closed, l)
	}
	return closed
}

// keyOf returns a listed word as the filter looks for it. Words with the same key are the same word.
func keyOf(word string) string {
	_, letters := fold(word)
	var key strings.Builder
	for _, l := range closeUp(letters) {
		key.WriteRune(l.rune)
	}
	return strings.TrimSpace(key.String())
}
