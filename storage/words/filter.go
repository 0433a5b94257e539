package words

import (
	"slices"
	"strings"
)

// filter masks the listed words that lie inside no exception.
type filter struct {
	listed, allowed *automaton

	// disguised has the listed words of other scripts as unmask writes them, such as дypak for дурак.
	disguised *automaton
}

func newFilter(listed, allowed []string) *filter {
	usual, disguised := patterns(listed)
	return &filter{listed: newAutomaton(usual), disguised: newAutomaton(disguised), allowed: newAutomaton(slices.Concat(patterns(allowed)))}
}

// patterns returns what to look for. They are worked out from the words as they were given, so a change
// to how text is read needs no change to what is stored.
func patterns(words []string) (usual, disguised []string) {
	for _, word := range words {
		_, letters := fold(word, undecorated)
		letters = simplify(letters)
		closed := closeUp(letters, anyGap)
		usual = append(usual, spell(closed))
		if written := closeUp(letters, withinClause); len(written) > len(closed) { // it has a clause's end of its own
			usual = append(usual, spell(written))
		}
		if twins, changed := replaceLookAlikes(closed, true); changed {
			disguised = append(disguised, spell(twins))
		}
	}
	return usual, disguised
}

// mask writes one * for each character of a listed word, and leaves all others as they are.
func (f *filter) mask(written string) string {
	if f.listed.empty() {
		return written
	}
	characters, letters := fold(written, undecorated)
	letters = simplify(letters)
	m := masking{filter: f, characters: characters}
	m.read(letters)
	if twins, changed := replaceLookAlikes(letters, false); changed {
		m.read(twins)
	}
	return strings.Join(characters, "")
}

// masking is the state of one text, which is searched in up to four readings.
type masking struct {
	*filter
	characters []string

	// allowedTo has, for each character, the end of the furthest exception that begins there or before. It is nil until one is found.
	allowedTo []int32
}

// read searches letters as they stand, since a listed symbol counts too, and again without the gaps that disguise a word.
func (m *masking) read(letters []letter) {
	m.search(letters)
	if closed := joinSpelled(closeUp(letters, withinClause)); len(closed) < len(letters) {
		m.search(closed)
	}
}

// search goes by the exceptions of this reading and of earlier ones. A later one does not take a mask
// back: in 买大麻 烦死了, only closing the gap makes 大麻烦.
func (m *masking) search(letters []letter) {
	for word := range m.allowed.find(letters) {
		if m.allowedTo == nil {
			m.allowedTo = make([]int32, len(m.characters))
		}
		from, to := span(word)
		for c := from; c < to; c++ {
			m.allowedTo[c] = max(m.allowedTo[c], to)
		}
	}
	for word := range m.listed.find(letters) {
		m.cover(word)
	}
	for word := range m.disguised.find(letters) {
		if slices.ContainsFunc(word, fromOtherScript) { // or рот would mask the English pot
			m.cover(word)
		}
	}
}

func (m *masking) cover(word []letter) {
	from, to := span(word)
	if m.allowedTo != nil && m.allowedTo[from] >= to {
		return
	}
	for c := from; c < to; c++ {
		m.characters[c] = "*"
	}
}

// span returns the characters that letters came from.
func span(letters []letter) (from, to int32) {
	return letters[0].character, letters[len(letters)-1].character + 1
}
