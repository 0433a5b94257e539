package words

import (
	"slices"
	"strings"
)

// filter is an Aho-Corasick automaton, which finds all listed words in one pass over a text, in a
// time that does not grow with the list. State 0 is the start.
type filter struct {
	next   map[step]int32
	states []state
}

type step struct {
	from int32
	on   rune
}

type state struct {
	length   int32 // of the word that ends here, or 0
	fallback int32 // the longest proper suffix that is a state
	shorter  int32 // the longest proper suffix that is a word, or 0
}

// newFilter builds one depth at a time, because a state's links lead to shallower ones.
func newFilter(keys []string) *filter {
	f := &filter{next: make(map[step]int32, 2*len(keys)), states: make([]state, 1, 2*len(keys)+1)}
	type cursor struct {
		at   int32
		rest []rune
	}
	cursors := make([]cursor, len(keys))
	for i, key := range keys {
		cursors[i].rest = []rune(key)
	}
	for depth := int32(1); len(cursors) > 0; depth++ {
		cursors = slices.DeleteFunc(cursors, func(c cursor) bool { return len(c.rest) == 0 })
		for i, c := range cursors {
			if cursors[i] = (cursor{f.grow(c.at, c.rest[0]), c.rest[1:]}); len(c.rest) == 1 {
				f.states[cursors[i].at].length = depth
			}
		}
	}
	return f
}

func (f *filter) grow(from int32, on rune) int32 {
	if to, ok := f.next[step{from, on}]; ok {
		return to
	}
	var s state
	if from != 0 {
		s.fallback = f.follow(f.states[from].fallback, on)
		s.shorter = f.wordAt(s.fallback)
	}
	f.next[step{from, on}], f.states = int32(len(f.states)), append(f.states, s)
	return int32(len(f.states) - 1)
}

func (f *filter) follow(from int32, on rune) int32 {
	for ; ; from = f.states[from].fallback {
		if to, ok := f.next[step{from, on}]; ok || from == 0 {
			return to
		}
	}
}

// wordAt returns the state of the longest word that ends at a state, or 0.
func (f *filter) wordAt(at int32) int32 {
	if f.states[at].length > 0 {
		return at
	}
	return f.states[at].shorter
}

// mask writes one * for each character of a listed word, and leaves all others as they are.
func (f *filter) mask(written string) string {
	if len(f.next) == 0 {
		return written
	}
	characters, letters := fold(written)
	f.cover(characters, letters)
	if closed := closeUp(letters); len(closed) < len(letters) { // a second pass, since a listed symbol counts too
		f.cover(characters, closed)
	}
	return strings.Join(characters, "")
}

func (f *filter) cover(characters []string, letters []letter) {
	var at int32
	for end, l := range letters {
		at = f.follow(at, l.rune)
		for word := f.wordAt(at); word != 0 && parts(letters, end+1); word = f.states[word].shorter {
			if start := end + 1 - int(f.states[word].length); parts(letters, start) {
				for c := letters[start].character; c <= l.character; c++ {
					characters[c] = "*"
				}
				break // the shorter ones lie within it
			}
		}
	}
}

// parts reports whether a word may begin or end just before letters[i].
func parts(letters []letter, i int) bool {
	if i == 0 || i == len(letters) {
		return true
	}
	before, after := letters[i-1], letters[i]
	return before.character != after.character && (after.afterBlank || !spaced(before.rune) || !spaced(after.rune))
}
