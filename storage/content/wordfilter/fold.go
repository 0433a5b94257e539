package wordfilter

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/internal/lib/text"
)

// letter is one code point of text as the filter sees it, and the character that it came from.
type letter struct {
	rune
	character int32
	written   rune // the character's first code point

	lineBreaks uint8 // in the run of spaces that it stands for, counted up to two
	symbol     bool  // it was written as one, such as ① or ㊙
	afterBlank bool  // it follows what is invisible but as wide as a space
	replaced   bool  // a look-alike of it was written
}

const (
	wideBlanks = "\u115f\u1160\u2800\u3164\uffa0"
	lineBreaks = "\n\r\v\f\u0085\u2028\u2029"
)

// fold returns the text's characters, and what the filter sees of them: one letter case, no width or
// other compatibility forms, nothing invisible, and one space for each run of them. Form is plain or undecorated.
func fold(written string, form func(character string) string) (characters []string, letters []letter) {
	characters, letters = make([]string, 0, len(written)/3), make([]letter, 0, len(written)/3)
	for state, afterBlank := -1, false; written != ""; {
		var character string
		character, written, _, state = uniseg.FirstGraphemeClusterInString(written, state)
		first, _ := utf8.DecodeRuneInString(character)
		l := letter{
			character: int32(len(characters)), written: first, symbol: unicode.In(first, unicode.Symbol, unicode.No),
		}
		for _, r := range form(character) {
			if unicode.IsSpace(r) {
				r = ' '
			}
			if n := len(letters); r == ' ' && n > 0 && letters[n-1].rune != ' ' || text.Visible(r) {
				l.rune, l.afterBlank = r, afterBlank
				letters = append(letters, l)
				afterBlank = false
			}
		}
		if n := len(letters); n > 0 && strings.ContainsRune(lineBreaks, first) {
			letters[n-1].lineBreaks = min(letters[n-1].lineBreaks+1, 2)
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

func spell(letters []letter) string {
	var word strings.Builder
	for _, l := range letters {
		word.WriteRune(l.rune)
	}
	return strings.TrimSpace(word.String())
}

// keyOf returns an entry's unique key, which is stored. It is stricter than the filter: 赌博 and 賭博 are two entries.
func keyOf(word string) string {
	_, letters := fold(word, plain)
	return spell(closeUp(letters, anyGap))
}
