package search

import "slices"

// Matches are ranked by the sum of these, and only then by their words' weight. Both indexes keep to that.
const (
	exactPoints         = 1 // every term is there in the form that was typed
	pairPoints          = 2 // a word and the number typed beside it stand together
	partlyInTitlePoints = 4 // at least one term is in the title
	inTitlePoints       = 4 // every term is
	exactInTitlePoints  = 1 // and in the form that was typed
	wholeTitlePoints    = 1 // and the title has nothing else
)

// pointBits is where the points begin in a rank from PostgreSQL. The sum of weights stays below.
const pointBits = 16

// rank is a match's rank in PostgreSQL. weights has those of the query's forms and signs that the post has.
func (q Query) rank(weights map[string]byte) int64 {
	var sum int64
	exact, inTitle, exactInTitle := 0, 0, 0
	for _, t := range q.terms {
		best := max(weights[t.exact], weights[t.base], weights[basePrefix+t.base])
		if best >= titleWeight {
			inTitle++
		}
		typed, isExact := weights[t.exact]
		if isExact {
			exact++
		}
		if typed >= titleWeight {
			exactInTitle++
		}
		sum += int64(best) + int64(typed)
	}
	for _, sign := range q.signs {
		sum += int64(weights[sign])
	}
	var points int64
	if exact == len(q.terms) {
		points += exactPoints
	}
	if inTitle > 0 {
		points += partlyInTitlePoints
	}
	if inTitle == len(q.terms) {
		points += inTitlePoints
	}
	if exactInTitle == len(q.terms) {
		points += exactInTitlePoints
	}
	if weights[q.whole] > 0 {
		points += wholeTitlePoints
	}
	if slices.ContainsFunc(q.pairs, func(pair string) bool { _, has := weights[pair]; return has }) {
		points += pairPoints
	}
	return points<<pointBits + sum
}
