package wordfilter

import (
	"iter"
	"slices"
)

// automaton is an Aho-Corasick automaton, which finds all listed words in one pass over a text, in a
// time that does not grow with the list. State 0 is the start.
type automaton struct {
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

// newAutomaton builds one depth at a time, because a state's links lead to shallower ones.
func newAutomaton(keys []string) *automaton {
	a := &automaton{next: make(map[step]int32, 2*len(keys)), states: make([]state, 1, 2*len(keys)+1)}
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
			cursors[i] = cursor{a.grow(c.at, c.rest[0]), c.rest[1:]}
			if len(c.rest) == 1 {
				a.states[cursors[i].at].length = depth
			}
		}
	}
	return a
}

func (a *automaton) grow(from int32, on rune) int32 {
	if to, ok := a.next[step{from, on}]; ok {
		return to
	}
	var s state
	if from != 0 {
		s.fallback = a.follow(a.states[from].fallback, on)
		s.shorter = a.wordAt(s.fallback)
	}
	a.next[step{from, on}] = int32(len(a.states))
	a.states = append(a.states, s)
	return int32(len(a.states) - 1)
}

func (a *automaton) follow(from int32, on rune) int32 {
	for ; ; from = a.states[from].fallback {
		if to, ok := a.next[step{from, on}]; ok || from == 0 {
			return to
		}
	}
}

// wordAt returns the state of the longest word that ends at a state, or 0.
func (a *automaton) wordAt(at int32) int32 {
	if a.states[at].length > 0 {
		return at
	}
	return a.states[at].shorter
}

func (a *automaton) empty() bool { return len(a.next) == 0 }

// find yields the longest whole word that ends at each letter. The shorter ones lie within it.
func (a *automaton) find(letters []letter) iter.Seq[[]letter] {
	return func(yield func([]letter) bool) {
		if a.empty() {
			return
		}
		var at int32
		for last, l := range letters {
			at = a.follow(at, l.rune)
			for word := a.wordAt(at); word != 0 && isBoundary(letters, last+1); word = a.states[word].shorter {
				if start := last + 1 - int(a.states[word].length); isBoundary(letters, start) {
					if !yield(letters[start : last+1]) {
						return
					}
					break
				}
			}
		}
	}
}

// isBoundary reports whether a word may begin or end just before letters[i].
func isBoundary(letters []letter, i int) bool {
	if i == 0 || i == len(letters) {
		return true
	}
	before, after := letters[i-1], letters[i]
	return before.character != after.character && (after.afterBlank || !spaced(before.rune) || !spaced(after.rune))
}
