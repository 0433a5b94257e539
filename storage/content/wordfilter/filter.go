package wordfilter

import (
	"slices"
	"strings"

	"github.com/renao-social/renao/internal/lib/text"
)

// filter masks the listed words that lie inside no exception.
type filter struct {
	listed, allowed *automaton

	// disguised has the listed words of other scripts as replaceLookAlikes writes them, such as дypak for дурак.
	disguised *automaton

	// traditional has, for each pattern that is listed only in traditional characters, the forms that are listed.
	traditional map[string][][]letter
}

func newFilter(listed, allowed []string) *filter {
	usual, disguised, traditional := patterns(listed)
	exceptions, disguisedExceptions, _ := patterns(allowed)
	return &filter{
		listed: newAutomaton(usual), disguised: newAutomaton(disguised), traditional: traditional,
		allowed: newAutomaton(slices.Concat(exceptions, disguisedExceptions)),
	}
}

// patterns returns what to look for. They are worked out from the words as they were given, so a change
// to how text is read needs no change to what is stored.
func patterns(words []string) (usual, disguised []string, traditional map[string][][]letter) {
	traditional = make(map[string][][]letter)
	var unconditional []string
	for _, word := range words {
		_, letters := fold(word, undecorated)
		letters = simplify(letters)
		closed := closeUp(letters, anyGap)
		pattern := spell(closed)
		usual = append(usual, pattern)
		if slices.ContainsFunc(closed, func(l letter) bool { return text.SharesSimplified(l.written) }) {
			traditional[pattern] = append(traditional[pattern], closed)
		} else {
			unconditional = append(unconditional, pattern)
		}
		if written := closeUp(letters, withinClause); len(written) > len(closed) { // it has a clause's end of its own
			usual = append(usual, spell(written))
		}
		if twins, changed := replaceLookAlikes(closed, true); changed {
			disguised = append(disguised, spell(twins))
		}
	}
	for _, pattern := range unconditional {
		delete(traditional, pattern)
	}
	return usual, disguised, traditional
}

// isOtherWord reports whether a match equals what is listed only once both are simplified, as 乾 does 幹.
func (f *filter) isOtherWord(match []letter) bool {
	forms := f.traditional[spell(match)]
	return forms != nil && !slices.ContainsFunc(forms, func(listed []letter) bool {
		return slices.EqualFunc(listed, match, func(a, b letter) bool {
			return !text.DifferInTraditional(a.written, b.written)
		})
	})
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

// masking is the state of one text, which is searched in up to six readings.
type masking struct {
	*filter
	characters []string

	// allowedTo has, for each character, the end of the furthest exception that begins there or before. It is nil
	// until one is found.
	allowedTo []int32
}

// read searches letters as they stand, since a listed symbol counts too, and again without the gaps that disguise a
// word.
func (m *masking) read(letters []letter) {
	m.search(letters)
	closed := closeUp(letters, withinClause)
	joined := joinSpelled(closed, false)
	if len(joined) < len(letters) {
		m.search(joined)
	}
	if len(joined) < len(closed) {
		m.search(joinSpelled(closed, true))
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
		if !m.isOtherWord(word) {
			m.cover(word)
		}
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
