package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/page"
)

func (r viewerResolver) Feed(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.PostConnection, error) {
	return r.postConnection(ctx, paging{publicid.Feed, first, after}, func(p page.Request) (page.Page[page.Key], error) {
		return r.Feeds.Page(ctx, viewer.Key, p)
	})
}
