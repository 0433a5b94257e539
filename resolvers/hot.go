package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/derived/trending"
)

// hotPosts notes on each cursor the ranking that it belongs to.
func (r *Resolver) hotPosts(ctx context.Context, first int64, after *string) (*graph.PostConnection, error) {
	after, note := cutNote(after)
	noted, ok := r.IDs.ParseCursor(publicid.HotRanking, note)
	if after != nil && !ok {
		return nil, page.ErrCursor
	}
	ranking := max(noted.Rank, trending.Latest)
	c, err := r.postConnection(ctx, paging{publicid.HotPosts, first, after}, func(p page.Request) (found page.Page[page.Key], err error) {
		found, ranking, err = r.Hot.Page(ctx, ranking, p)
		return found, err
	})
	note = r.IDs.Cursor(publicid.HotRanking, page.Key{Rank: ranking})
	addNote(c.PageInfo.StartCursor, note)
	addNote(c.PageInfo.EndCursor, note)
	for _, edge := range c.Edges {
		addNote(&edge.Cursor, note)
	}
	return c, err
}
