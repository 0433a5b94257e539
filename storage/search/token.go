package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/storage/text"
)

// maxWordBytes is how much of a word counts.
const maxWordBytes = 100

type class uint8

const (
	space    class = iota
	spaced         // of a script that puts spaces between its words
	unspaced       // of one that does not, or that joins particles to them, as Korean does
	symbol         // an emoji, or the like
	sign           // punctuation
)

var (
	// U+30FC lengthens a vowel in Japanese, and belongs to no script.
	unspacedScripts = []*unicode.RangeTable{
		unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
		{R16: []unicode.Range16{{Lo: 0x30fc, Hi: 0x30fc, Stride: 1}}},
	}
)

// token is a word of a spaced script, or one character of any other class, folded.
type token struct {
	text  string
	class class

	// from and to are its bytes in the source.
	from, to int

	// joined says that it continues a run of an unspaced script.
	joined bool
}

func tokenize(source string) (tokens []token) {
	previous := space
	for l := range letters(source) {
		current := classOf(l.r, previous)
		switch {
		case current == spaced && previous == spaced:
			word := &tokens[len(tokens)-1]
			if word.to = l.to; len(word.text) < maxWordBytes {
				word.text += string(l.r)
			}
		case current != space:
			tokens = append(tokens, token{string(l.r), current, l.from, l.to, current == unspaced && previous == unspaced})
		}
		previous = current
	}
	return tokens
}

func classOf(r rune, previous class) class {
	switch {
	case unicode.IsSpace(r):
		return space
	case unicode.IsMark(r) && (previous == spaced || previous == unspaced):
		return previous
	case unicode.Is(unicode.So, r):
		return symbol
	case !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return sign
	case r >= utf8.RuneSelf && unicode.In(r, unspacedScripts...):
		return unspaced
	}
	return spaced
}

type letter struct {
	r        rune
	from, to int
}

// letters leaves out what is invisible.
func letters(source string) iter.Seq[letter] {
	return func(yield func(letter) bool) {
		for from, to := 0, 0; from < len(source); from = to {
			to = from + max(1, norm.NFKC.NextBoundaryInString(source[from:], true))
			for _, r := range fold(source[from:to]) {
				if (r > ' ' && r < 0x7f || unicode.IsSpace(r) || text.Visible(r)) && !yield(letter{r, from, to}) {
					return
				}
			}
		}
	}
}

// fold is text.Fold for one character with its marks, and quick for the usual ones.
func fold(character string) string {
	switch r, size := utf8.DecodeRuneInString(character); {
	case size == len(character) && (r < utf8.RuneSelf || r >= '一' && r <= '鿿'):
		return strings.ToLower(character)
	case unicode.Is(unicode.So, r) && !unicode.Is(unicode.Han, r): // or ™ would join the word before it
		return character[:size]
	}
	return text.Fold(character)
}

// terms are what text is indexed under: each token, and each pair of joined ones.
func terms(tokens []token) (all []string) {
	for i, t := range tokens {
		if all = append(all, t.text); t.joined {
			all = append(all, tokens[i-1].text+t.text)
		}
	}
	return all
}
