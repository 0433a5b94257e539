package search

import (
	"slices"
	"strings"

	"github.com/renao-social/renao/internal/lib/xslices"
)

// pointScore is the score of one of a rank's points. It is more than BM25 adds, and small enough for a float32 to
// keep both.
const pointScore = 1000

// engineField is text as the engine indexes it. A base form is there even if it is the exact one, or BM25
// would take a text with many inflected words for a longer one.
func engineField(source string) string {
	var forms []string
	for t := range terms(tokenize(source)) {
		if t.exact != "" {
			forms = append(forms, t.exact)
		}
		forms = append(forms, basePrefix+t.base)
	}
	return strings.Join(forms, " ")
}

func engineTitle(title string) string {
	if title == "" {
		return ""
	}
	return engineField(title) + " " + whole(tokenize(title))
}

// engineQuery finds and ranks as PostgreSQL does, with BM25 in place of the weights.
func (q Query) engineQuery() object {
	anywhere, title := []string{"title^2", "body"}, []string{"title"}
	match := func(fields, forms []string) object {
		return object{"multi_match": object{
			"query": strings.Join(forms, " "), "type": "cross_fields", "fields": fields, "tie_breaker": 1,
		}}
	}
	matchAll := func(fields []string, f filter) object {
		return object{
			"bool": object{"must": xslices.Map(f, func(forms []string) object { return match(fields, forms) })},
		}
	}
	award := func(points int, condition object) object {
		return object{"constant_score": object{"filter": condition, "boost": points * pointScore}}
	}
	return object{"bool": object{
		"must": matchAll(anywhere, q.anyForm()),
		"should": []object{
			match(anywhere, q.signs),
			award(exactPoints, matchAll(anywhere, q.exactForm())),
			award(partlyInTitlePoints, match(title, slices.Concat(q.anyForm()...))),
			award(inTitlePoints, matchAll(title, q.anyForm())),
			award(exactInTitlePoints, matchAll(title, q.exactForm())),
			award(wholeTitlePoints, match(title, []string{q.whole})),
			award(pairPoints, match(anywhere, q.pairs)),
		},
	}}
}
