package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/storage/page"
)

func (r viewerResolver) Feed(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.PostConnection, error) {
	return r.postConnection(ctx, paging{gid.Feed, first, after}, func(p page.Request) (page.Page[page.Key], error) {
		return r.Feeds.Page(ctx, viewer.Key, p)
	})
}
