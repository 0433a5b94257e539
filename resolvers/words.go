package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/wordfilter"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/identity/auth"
)

var sensitiveWordsList = publicid.NewList(149)

func (r queryResolver) SensitiveWords(ctx context.Context, first int64, after *string, allowed bool,
) (*graph.SensitiveWordConnection, error) {
	p := paging{sensitiveWordsList, first, after}
	read := func(request page.Request) (page.Page[*wordfilter.Word], error) {
		return store[wordfilter.List](r).Page(ctx, auth.From(ctx), wordfilter.KindOf(allowed), request)
	}
	key := func(w *wordfilter.Word) page.Key { return page.Key{Rank: w.ID, ID: w.ID} }
	words := func(_ *builder, rows []*wordfilter.Word, _ selection) []string {
		return xslices.Map(rows, func(w *wordfilter.Word) string { return w.Word })
	}
	return connectRows[graph.SensitiveWordConnection](ctx, r.Resolver, p, read, key, words)
}

func (r mutationResolver) AddSensitiveWords(ctx context.Context, input graph.SensitiveWordsInput,
) (*graph.SensitiveWordsPayload, error) {
	kind := wordfilter.KindOf(input.Allowed)
	return wordsPayload(store[wordfilter.List](r).Add(ctx, auth.From(ctx), kind, input.Words))
}

func (r mutationResolver) RemoveSensitiveWords(ctx context.Context, input graph.SensitiveWordsInput,
) (*graph.SensitiveWordsPayload, error) {
	kind := wordfilter.KindOf(input.Allowed)
	return wordsPayload(store[wordfilter.List](r).Remove(ctx, auth.From(ctx), kind, input.Words))
}

func wordsPayload(_, count int64, err error) (*graph.SensitiveWordsPayload, error) {
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.SensitiveWordsPayload{UserErrors: userErrors}, err
	}
	return &graph.SensitiveWordsPayload{WordCount: &count}, nil
}
