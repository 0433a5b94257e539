package search

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/internal/lib/text"
)

// maxWordBytes is how much of a word counts.
const maxWordBytes = 100

type class uint8

const (
	space      class = iota
	alphabetic       // a letter of a script that puts spaces between its words
	unspaced         // of one that does not, or that joins particles to them, as Korean does
	numeric
	symbol // an emoji, or the like
	sign   // punctuation
)

// U+30FC lengthens a vowel in Japanese, and belongs to no script.
var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Bopomofo,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
	{R16: []unicode.Range16{{Lo: 0x30fc, Hi: 0x30fc, Stride: 1}}},
}

// token is a word of a spaced script, a number, or one character of any other class, folded.
type token struct {
	text, base string
	class      class

	// compound is the whole of a word such as iPhone15, in each of its parts.
	compound string

	// from and to are its bytes in the source.
	from, to int

	// joined says that it continues a compound, or a run of an unspaced script.
	joined bool

	// next is how many tokens further on a query's word may go on, or 0. iPhone15 may be written
	// iPhone 15 and iPhone-15, but a run of an unspaced script has no gaps.
	next int
}

func tokenize(source string) (tokens []token) {
	previous := space
	for l := range letters(source) {
		current := classOf(l.r, previous)
		switch {
		case current == previous && (current == alphabetic || current == numeric):
			word := &tokens[len(tokens)-1]
			word.to = l.to
			if len(word.text) < maxWordBytes {
				word.text += string(l.r)
			}
		case current != space:
			joined := current == unspaced && previous == unspaced || alternate(previous, current)
			tokens = append(tokens, token{text: string(l.r), class: current, from: l.from, to: l.to, joined: joined})
		}
		previous = current
	}
	for i := range tokens {
		t := &tokens[i]
		t.base = baseForm(*t)
		t.next = continuation(tokens[i:])
		if t.class != unspaced && !t.joined {
			nameCompound(tokens[i:])
		}
	}
	return tokens
}

// alternate reports whether one is of letters and the other of digits.
func alternate(a, b class) bool {
	return a == alphabetic && b == numeric || a == numeric && b == alphabetic
}

// continuation is the first token's next.
func continuation(tokens []token) int {
	switch {
	case len(tokens) > 1 && (tokens[1].joined || alternate(tokens[0].class, tokens[1].class)):
		return 1
	case len(tokens) > 2 && alternate(tokens[0].class, tokens[2].class) && isHyphen(tokens[1].text):
		return 2
	}
	return 0
}

func isHyphen(sign string) bool { return sign == "-" || sign == "\u2010" }

// nameCompound sets compound in the parts of the one that the tokens begin with, if they do.
func nameCompound(tokens []token) {
	whole, parts := tokens[0].text, 1
	for ; parts < len(tokens) && tokens[parts].joined; parts++ {
		if len(whole) < maxWordBytes {
			whole += tokens[parts].text
		}
	}
	for i := 0; i < parts && parts > 1; i++ {
		tokens[i].compound = whole
	}
}

func classOf(r rune, previous class) class {
	switch {
	case unicode.IsSpace(r):
		return space
	case unicode.IsMark(r) && (previous == alphabetic || previous == numeric || previous == unspaced):
		return previous
	case unicode.Is(unicode.So, r):
		return symbol
	case !unicode.IsLetter(r) && !unicode.IsNumber(r):
		return sign
	case r >= utf8.RuneSelf && unicode.In(r, unspacedScripts...):
		return unspaced
	case unicode.IsNumber(r):
		return numeric
	}
	return alphabetic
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
	return text.Digits(text.Fold(character))
}
