package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/derived/trending"
)

var (
	hotPostsList   = publicid.NewList(153)
	hotRankingList = publicid.NewList(154)
)

// hotPosts notes on each cursor the ranking that it belongs to.
func (r *Resolver) hotPosts(ctx context.Context, first int64, after *string) (*graph.PostConnection, error) {
	after, note := cutNote(after)
	noted, ok := r.ids.ParseCursor(hotRankingList, note)
	if after != nil && !ok {
		return nil, page.ErrCursor
	}
	ranking := max(noted.Rank, trending.Latest)
	c, err := r.postConnection(ctx, paging{hotPostsList, first, after}, func(p page.Request) (found page.Page[page.Key], err error) {
		found, ranking, err = store[trending.Store](r).Page(ctx, ranking, p)
		return found, err
	})
	note = r.ids.Cursor(hotRankingList, page.Key{Rank: ranking})
	addNote(c.PageInfo.StartCursor, note)
	addNote(c.PageInfo.EndCursor, note)
	for _, edge := range c.Edges {
		addNote(&edge.Cursor, note)
	}
	return c, err
}
