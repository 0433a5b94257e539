package wordfilter

import (
	"cmp"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/renao-social/renao/internal/lib/text"
)

const (
	// paragraph stands for an empty line, which no listed phrase reaches across.
	paragraph = '\n'

	// maxAccents is the most that a language puts on one letter. More are decoration.
	maxAccents = 2
)

// strikes are the combining marks that draw a line through, over or under a letter, or a shape around it.
var strikes = []*unicode.RangeTable{unicode.Me, {R16: []unicode.Range16{
	{Lo: 0x305, Hi: 0x305, Stride: 1}, {Lo: 0x332, Hi: 0x338, Stride: 1}, {Lo: 0x33f, Hi: 0x347, Stride: 8},
	{Lo: 0x35c, Hi: 0x362, Stride: 1}, {Lo: 0x20d0, Hi: 0x20f0, Stride: 1}, {Lo: 0xfe20, Hi: 0xfe2f, Stride: 1},
}}}

// simplify takes strikes off letters, and writes Chinese in simplified characters. It reuses their memory.
func simplify(letters []letter) []letter {
	simple := letters[:0]
	for _, l := range letters {
		if l.rune >= 0x300 && unicode.In(l.rune, strikes...) {
			continue
		}
		l.rune = text.Simplified(l.rune)
		if l.lineBreaks > 1 {
			l.rune = paragraph
		}
		simple = append(simple, l)
	}
	return simple
}

// undecorated is plain, but without a heap of the marks that belong to no one script.
func undecorated(character string) string {
	accents := 0
	for _, r := range character {
		generic := r >= 0x300 && r <= 0x36f || r >= 0x1ab0 && r <= 0x1aff || r >= 0x1dc0 && r <= 0x1dff
		if generic && !unicode.In(r, strikes...) {
			accents++
		}
	}
	if accents > maxAccents {
		_, size := utf8.DecodeRuneInString(character)
		character = character[:size]
	}
	return plain(character)
}

// replaceLookAlikes returns a copy in which letters of other scripts are the Latin letters or Chinese
// characters that they pass for, if there are any.
//
// Unless all is set, it leaves text that is really in another script: the Russian вот is not
// bot. There, only a word that has a Latin letter in it is a disguise.
func replaceLookAlikes(letters []letter, all bool) (twins []letter, changed bool) {
	mayHaveTwin := func(l letter) bool { return l.rune >= utf8.RuneSelf && (spaced(l.rune) || isKatakana(l.rune)) }
	if !slices.ContainsFunc(letters, mayHaveTwin) {
		return nil, false
	}
	twins = slices.Clone(letters)
	words := spacedWords(twins)
	everywhere := all || !slices.ContainsFunc(words, isForeign)
	for _, word := range words {
		if !everywhere && !slices.ContainsFunc(word, isLatin) {
			continue
		}
		for i, l := range word {
			if !unicode.IsLetter(l.rune) {
				continue
			}
			// A letter's capital counts too, so that к and К are one letter, though only К looks like K.
			twin := cmp.Or(latinTwin(l.written), latinTwin(unicode.ToUpper(l.written)))
			if twin != 0 && twin != l.rune {
				word[i].rune, word[i].replaced = twin, true
				changed = true
			}
		}
	}
	for i, l := range letters {
		if !isKatakana(l.rune) || isKatakana(runeAt(letters, i-1)) || isKatakana(runeAt(letters, i+1)) {
			continue // in a Japanese word, ロ is no 口
		}
		if twin := skeletonRune(l.rune); unicode.Is(unicode.Han, twin) {
			twins[i].rune, twins[i].replaced = text.Simplified(twin), true
			changed = true
		}
	}
	return twins, changed
}

func spacedWords(letters []letter) (words [][]letter) {
	start := 0
	for i := range len(letters) + 1 {
		if !spaced(runeAt(letters, i)) {
			if i > start {
				words = append(words, letters[start:i])
			}
			start = i + 1
		}
	}
	return words
}

func isLatin(l letter) bool { return unicode.Is(unicode.Latin, l.rune) }

func fromOtherScript(l letter) bool { return l.replaced || unicode.IsLower(l.rune) && !isLatin(l) }

func isKatakana(r rune) bool { return r >= 0x30a0 && r <= 0x30ff }

// isForeign reports whether nobody would take a word for one in Latin letters.
func isForeign(word []letter) bool {
	return !slices.ContainsFunc(word, isLatin) && slices.ContainsFunc(word, func(l letter) bool {
		return unicode.IsLetter(l.rune) && latinTwin(l.written) == 0
	})
}

// latinTwin returns the small ASCII letter that r passes for, or 0. ASCII itself has no twins, or burn would
// be bum, and nor has the Turkish ı, which distinguishes words.
func latinTwin(r rune) rune {
	if r < tabledRunes {
		return tabledTwins()[r]
	}
	return findLatinTwin(r)
}

// tabledRunes covers the alphabets up to Arabic, in which a long list or text would otherwise take a skeleton for
// each letter.
const tabledRunes = 0x700

var tabledTwins = sync.OnceValue(func() []rune {
	twins := make([]rune, tabledRunes)
	for r := range twins {
		twins[r] = findLatinTwin(rune(r))
	}
	return twins
})

func findLatinTwin(r rune) rune {
	if r < utf8.RuneSelf || r == 'ı' {
		return 0
	}
	switch twin := skeletonRune(r); {
	case twin == 'l' && unicode.IsUpper(r): // the skeleton of I
		return 'i'
	case twin < utf8.RuneSelf && unicode.IsLetter(twin):
		return unicode.ToLower(twin)
	}
	return 0
}

// skeletonRune returns the one rune that r looks like, or 0.
func skeletonRune(r rune) rune {
	skeleton := text.Skeleton(string(r))
	if skeleton == "rn" { // the skeleton of m
		return 'm'
	}
	if twin, size := utf8.DecodeRuneInString(skeleton); size == len(skeleton) {
		return twin
	}
	return 0
}
