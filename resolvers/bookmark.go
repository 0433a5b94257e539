package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/subject"
)

var (
	bookmarksList = publicid.NewList(139)

	bookmarkers = dataloaders.NewSource((*reaction.Store).Bookmarkers)
)

func init() {
	postFields = append(postFields, (*builder).fillBookmarks)
}

func (b *builder) fillBookmarks(all builtPosts, sel selection) {
	fillSet(b, all, sel, bookmarkers, postID,
		func(p *graph.Post, s mirror.State) { p.BookmarkCount, p.IsBookmarked = s.Count, s.Has },
		"isBookmarked",
		"bookmarkCount")
}

func (r viewerResolver) Bookmarks(ctx context.Context, viewer *graph.Viewer, first int64, after *string,
) (*graph.PostConnection, error) {
	read := pagesOf(ctx, store[reaction.Store](r).Bookmarks.PostsOf, viewer.Key)
	return r.postConnection(ctx, paging{bookmarksList, first, after}, read)
}

func (r mutationResolver) Bookmark(ctx context.Context, input graph.IDInput) (*graph.PostPayload, error) {
	return r.setBookmark(ctx, input.ID, true)
}

func (r mutationResolver) Unbookmark(ctx context.Context, input graph.IDInput) (*graph.PostPayload, error) {
	return r.setBookmark(ctx, input.ID, false)
}

func (r mutationResolver) setBookmark(ctx context.Context, publicID string, bookmarked bool,
) (*graph.PostPayload, error) {
	target := r.subjectAmong(publicID, subject.Post)
	_, err := store[reaction.Store](r).Bookmarks.Put(ctx, auth.From(ctx), target, bookmarked)
	return r.postPayload(ctx, target.ID, err)
}
