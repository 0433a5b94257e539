package wordfilter

import (
	"slices"
	"strings"
	"unicode"
)

// closeUp leaves out the spaces and symbols that stand between two ideographic letters, where closes
// agrees. It is given the two letters' places.
func closeUp(letters []letter, closes func(letters []letter, before, after int) bool) []letter {
	closed := make([]letter, 0, len(letters))
	last := -1 // the last ideographic letter, if no other letter follows it
	for i, l := range letters {
		switch {
		case l.symbol:
		case ideographic(l.rune):
			if gap := i - last - 1; last >= 0 && gap > 0 && closes(letters, last, i) {
				closed = closed[:len(closed)-gap]
			}
			last = i
		case unicode.In(l.rune, unicode.Letter, unicode.Digit):
			last = -1
		}
		closed = append(closed, l)
	}
	return closed
}

func anyGap([]letter, int, int) bool { return true }

// withinClause refuses a gap that ends a sentence or a clause. Some marks do that as often as they disguise a
// word, as in 很大.麻烦 and 赌.博. They close only where the characters are set out one by one.
func withinClause(letters []letter, before, after int) bool {
	gap := letters[before+1 : after]
	if slices.ContainsFunc(gap, endsClause) {
		return false
	}
	if !slices.ContainsFunc(gap, mayEndClause) && !strings.Contains(spell(gap), "--") {
		return true
	}
	left, right := runeAt(letters, before-1), runeAt(letters, after+1)
	bothAlone := !ideographic(left) && !ideographic(right)
	return bothAlone || left == gap[len(gap)-1].rune || right == gap[0].rune
}

func endsClause(l letter) bool {
	return l.written == '…' || l.written != '.' && isTerminal(l.rune)
}

func mayEndClause(l letter) bool {
	return l.lineBreaks > 0 || strings.ContainsRune(".–—―~～〜⋯", l.written) ||
		unicode.In(l.rune, unicode.Ps, unicode.Pe, unicode.Quotation_Mark)
}

func isTerminal(r rune) bool { return unicode.Is(unicode.Terminal_Punctuation, r) }

// runeAt returns a space for what lies outside the text.
func runeAt(letters []letter, i int) rune {
	if i < 0 || i >= len(letters) {
		return ' '
	}
	return letters[i].rune
}

// joinSpelled leaves out the gaps in a word of a spaced script that is spelled out, as in s.c.a.m. The result
// is one word, so c.l.a.s.s.i.c holds no other. With asPhrase a space stays where a word may begin, as in b.a.d
// w.o.r.d.
func joinSpelled(letters []letter, asPhrase bool) []letter {
	joined := make([]letter, 0, len(letters))
	for i := 0; i < len(letters); i++ {
		run := spelledRun(letters, i)
		if len(run) < 2 {
			joined = append(joined, letters[i])
			continue
		}
		for n, at := range run {
			l := letters[at]
			if n > 0 {
				l.afterBlank = mayPartRun(letters, run, n)
			}
			if n > 0 && l.afterBlank && asPhrase {
				joined = append(joined, letter{rune: ' ', character: letters[at-1].character})
			}
			joined = append(joined, l)
		}
		i = run[len(run)-1]
	}
	return joined
}

// spelledRun returns the places of the single letters that follow each other from start, within a clause.
func spelledRun(letters []letter, start int) (run []int) {
	for at := start; standsAlone(letters, at); {
		run = append(run, at)
		next := at + 1
		for next < len(letters) && !unicode.In(letters[next].rune, unicode.Letter, unicode.Digit, unicode.Mark) {
			next++
		}
		isNumber := unicode.IsDigit(letters[at].rune) && unicode.IsDigit(runeAt(letters, next)) // such as 6.4
		if next == at+1 || isNumber || endsSpacedClause(letters[at+1:next]) {
			break
		}
		at = next
	}
	return run
}

// standsAlone is not true of the s in it's.
func standsAlone(letters []letter, i int) bool {
	attached := func(step int) bool {
		r := runeAt(letters, i+step)
		return spaced(r) || (r == '\'' || r == '’') && spaced(runeAt(letters, i+2*step))
	}
	return spaced(runeAt(letters, i)) && !attached(-1) && !attached(+1)
}

// endsSpacedClause takes an ASCII mark for an end only as prose has it: straight after a word, and before a space.
func endsSpacedClause(gap []letter) bool {
	if len(gap) > 1 && isTerminal(gap[0].rune) && hasSpace(gap) {
		return true
	}
	return slices.ContainsFunc(gap, func(l letter) bool {
		return l.rune == paragraph || l.written > unicode.MaxASCII && l.written != '．' && isTerminal(l.rune)
	})
}

func hasSpace(gap []letter) bool {
	return slices.ContainsFunc(gap, func(l letter) bool { return l.rune == ' ' })
}

// mayPartRun reports whether a word may begin at the n-th letter of a run. It takes a space that differs from
// the gap beside it, as in "a s.c.a.m", or that sets off a word of one letter, as in "a s c a m".
func mayPartRun(letters []letter, run []int, n int) bool {
	gap := func(n int) []letter { return letters[run[n-1]+1 : run[n]] }
	differs := func(other int) bool {
		return other > 0 && other < len(run) &&
			!slices.EqualFunc(gap(n), gap(other), func(a, b letter) bool { return a.rune == b.rune })
	}
	isWord := func(n int) bool { return strings.ContainsRune("ai", letters[run[n]].rune) }
	return hasSpace(gap(n)) && (differs(n-1) || differs(n+1) || n == 1 && isWord(0) || n == len(run)-1 && isWord(n))
}
