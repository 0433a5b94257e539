package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/words"
)

func (r queryResolver) SensitiveWords(ctx context.Context, first int64, after *string, allowed bool) (*graph.SensitiveWordConnection, error) {
	b, sel := r.build(ctx)
	p := paging{gid.SensitiveWords, first, after}
	found := fetch(b, p, func(p page.Request) (page.Page[*words.Word], error) {
		return r.Words.Page(ctx, b.caller, words.KindOf(allowed), p)
	})
	keys := page.Keys(found, func(w *words.Word) page.Key { return page.Key{Rank: w.ID, ID: w.ID} })
	c := graph.SensitiveWordConnection{Nodes: storage.Column(found.Rows, func(w *words.Word) string { return w.Word })}
	c.Edges, _, c.PageInfo = connect(b, p, sel, keys, found.Rows, func(cursor string, _ page.Key, w *words.Word) *graph.SensitiveWordEdge {
		return &graph.SensitiveWordEdge{Cursor: cursor, Node: w.Word}
	})
	return &c, b.err
}

func (r mutationResolver) AddSensitiveWords(ctx context.Context, input graph.SensitiveWordsInput) (*graph.SensitiveWordsPayload, error) {
	return wordsPayload(r.Words.Add(ctx, access.From(ctx), words.KindOf(input.Allowed), input.Words))
}

func (r mutationResolver) RemoveSensitiveWords(ctx context.Context, input graph.SensitiveWordsInput) (*graph.SensitiveWordsPayload, error) {
	return wordsPayload(r.Words.Remove(ctx, access.From(ctx), words.KindOf(input.Allowed), input.Words))
}

func wordsPayload(_, count int64, err error) (*graph.SensitiveWordsPayload, error) {
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.SensitiveWordsPayload{UserErrors: userErrors}, err
	}
	return &graph.SensitiveWordsPayload{WordCount: &count}, nil
}
