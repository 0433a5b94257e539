package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/identity/auth"
)

func (b *builder) fillBookmarks(all builtPosts, sel selection) {
	fillRoster(b, all, sel, &b.loaders.Bookmarkers, postID,
		func(p *graph.Post, s mirror.State) { p.BookmarkCount, p.IsBookmarked = s.Count, s.Has }, "isBookmarked", "bookmarkCount")
}

func (r viewerResolver) Bookmarks(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.PostConnection, error) {
	return r.postConnection(ctx, paging{publicid.Bookmarks, first, after}, func(p page.Request) (page.Page[page.Key], error) {
		return r.Posts.BookmarkedBy(ctx, viewer.Key, p)
	})
}

func (r mutationResolver) Bookmark(ctx context.Context, input graph.IDInput) (*graph.PostPayload, error) {
	return r.setBookmark(ctx, input.ID, true)
}

func (r mutationResolver) Unbookmark(ctx context.Context, input graph.IDInput) (*graph.PostPayload, error) {
	return r.setBookmark(ctx, input.ID, false)
}

func (r mutationResolver) setBookmark(ctx context.Context, publicID string, bookmarked bool) (*graph.PostPayload, error) {
	id := r.IDs.Number(publicid.Post, publicID)
	_, err := r.Posts.Bookmarks.Set(ctx, auth.From(ctx), id, bookmarked)
	return r.postPayload(ctx, id, err)
}
