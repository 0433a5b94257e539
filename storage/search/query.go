package search

import (
	"slices"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/text"
)

const (
	maxQuery = 100

	// maxTerms bounds what an index is asked. Mark still holds a post to all of the query.
	maxTerms = 32
)

// Query is what a user has typed. It has no syntax.
type Query struct {
	// words must all be in a post. One is a word of a spaced script, a symbol, or a run of an unspaced script.
	words [][]token

	// signs only raise a post that has them, unless there is nothing else: C++ finds C too, and "hello" hello.
	signs []string
}

// Parse reads a query.
func Parse(typed string) (q Query, _ error) {
	if err := problem.Argument(text.Optional("query", typed, maxQuery)); err != nil {
		return q, err
	}
	tokens := tokenize(typed)
	onlySigns := !slices.ContainsFunc(tokens, func(t token) bool { return t.class != sign })
	for _, t := range tokens {
		switch last := len(q.words) - 1; {
		case t.class == sign && !onlySigns:
			q.signs = append(q.signs, t.text)
		case t.joined:
			q.words[last] = append(q.words[last], t)
		default:
			q.words = append(q.words, []token{t})
		}
	}
	q.signs = fewDistinct(q.signs)
	return q, nil
}

// terms are those that every match is indexed under. A run's pairs make its single characters needless.
func (q Query) terms() (all []string) {
	for _, word := range q.words {
		if len(word) == 1 {
			all = append(all, word[0].text)
		}
		for i := 1; i < len(word); i++ {
			all = append(all, word[i-1].text+word[i].text)
		}
	}
	return fewDistinct(all)
}

func fewDistinct(all []string) []string {
	all = storage.Distinct(all)
	return all[:min(len(all), maxTerms)]
}

// match is the bytes of a text that one of the query's words covers.
type match struct{ word, from, to int }

// matches are in the order of their starts, and may overlap.
func (q Query) matches(source string) (found []match) {
	tokens := tokenize(source)
	for i := range tokens {
		for w, word := range q.words {
			if end := i + len(word); end <= len(tokens) && slices.EqualFunc(word, tokens[i:end], func(asked, t token) bool {
				return asked.text == t.text && (t.joined || !asked.joined)
			}) {
				found = append(found, match{w, tokens[i].from, tokens[end-1].to})
			}
		}
	}
	return found
}
