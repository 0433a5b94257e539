package search

import (
	"iter"
	"strconv"
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
)

// An index holds a term's exact form as it is, and its base form behind one of these. They are stored data.
const (
	basePrefix  = "~"
	titlePrefix = "^"
	wholePrefix = "="
)

// term is a word, a character or a pair of tokens. Two match if their base forms are equal.
type term struct {
	// exact is empty for what is not written as a word: a part of iPhone15, or the pair in iPhone 15.
	exact, base string
}

// forms are the entries of an index of which a match has at least one. A post that waits to be
// indexed anew has only exact forms, and is still found by those.
func (t term) forms() []string {
	return xslices.Distinct([]string{t.exact, t.base, basePrefix + t.base})
}

// terms are what text is indexed under: each token, and each pair of which one continues the other.
func terms(tokens []token) iter.Seq[term] {
	return func(yield func(term) bool) {
		for i, t := range tokens {
			found := append(make([]term, 0, 3), term{t.text, t.base})
			if t.compound != "" {
				found[0].exact = ""
				if !t.joined {
					found = append(found, term{t.compound, t.compound})
				}
			}
			if t.next > 0 {
				following := tokens[i+t.next]
				pair := term{base: t.base + following.base}
				if t.class == unspaced {
					pair.exact = t.text + following.text
				}
				found = append(found, pair)
			}
			for _, one := range found {
				if !yield(one) {
					return
				}
			}
		}
	}
}

// whole is the one entry that a title shares with a query of just its words, in any form.
func whole(tokens []token) string {
	var bases strings.Builder
	for _, t := range tokens {
		if t.class != sign {
			bases.WriteString(t.base)
		}
	}
	return wholePrefix + strconv.FormatInt(hash(bases.String()), 36)
}

// baseForm is the stem of an English word, and the simplified form of a Chinese character.
func baseForm(t token) string {
	switch {
	case t.class == unspaced:
		return strings.Map(text.Simplified, t.text)
	case t.class == alphabetic && !strings.ContainsFunc(t.text, func(r rune) bool { return r < 'a' || r > 'z' }):
		word := snowballstem.NewEnv(t.text)
		english.Stem(word)
		return word.Current()
	}
	return t.text
}
