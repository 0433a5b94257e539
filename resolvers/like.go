package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/storage/like"
	"github.com/renao-social/renao/storage/mirror"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/post"
	"github.com/renao-social/renao/storage/user"
)

func (b *builder) fillLikes(all builtPosts, sel selection) {
	viewer := b.viewerIf(sel, "isLiked")
	if viewer == 0 && !sel.has("likeCount", "likeVersion") {
		return
	}
	fill(b, all, &b.loaders.Likers,
		func(p *post.Post) mirror.Ask { return mirror.Ask{ID: p.ID, Member: viewer} }, setLikes)
}

func setLikes(p *graph.Post, s mirror.State) {
	p.LikeCount, p.LikeVersion, p.IsLiked = s.Count, s.Version, s.Has
}

func (b *builder) fillLikesReceived(all builtUsers, sel selection) {
	if sel.has("likesReceived") {
		fill(b, all, &b.loaders.LikesReceived,
			func(u *user.User) mirror.Ask { return mirror.Ask{ID: u.ID} },
			func(u *graph.User, s mirror.State) { u.LikesReceived = s.Count })
	}
}

func (r postResolver) Likers(ctx context.Context, liked *graph.Post, order graph.LikerOrder, first int64, after *string) (*graph.UserConnection, error) {
	list, read := gid.NewestLikers, r.Likes.NewestLikers
	if order == graph.LikerOrderEarliest {
		list, read = gid.EarliestLikers, r.Likes.EarliestLikers
	}
	return r.userConnection(ctx, paging{list, first, after}, func(p page.Request) (page.Page[page.Key], error) {
		return read(ctx, liked.Key, p)
	})
}

func (r viewerResolver) LikedPosts(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.PostConnection, error) {
	return r.postConnection(ctx, paging{gid.LikedPosts, first, after}, func(p page.Request) (page.Page[page.Key], error) {
		return r.Likes.LikedBy(ctx, viewer.Key, like.Post, p)
	})
}

func (r mutationResolver) Like(ctx context.Context, input graph.IDInput) (*graph.LikePayload, error) {
	return r.setLike(ctx, input.ID, true)
}

func (r mutationResolver) Unlike(ctx context.Context, input graph.IDInput) (*graph.LikePayload, error) {
	return r.setLike(ctx, input.ID, false)
}

func (r mutationResolver) setLike(ctx context.Context, publicID string, liked bool) (*graph.LikePayload, error) {
	b, sel := r.build(ctx)
	id := r.IDs.Number(gid.Post, publicID)
	state, err := r.Likes.Set(ctx, b.caller, id, liked)
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.LikePayload{UserErrors: userErrors}, err
	}
	if sel = sel.of("likeable"); sel.only("__typename", "id", "likeCount", "likeVersion", "isLiked") { // the write has told all
		liked := &graph.Post{ID: publicID}
		setLikes(liked, state)
		return &graph.LikePayload{Likeable: liked}, nil
	}
	b.know(&b.loaders.Likers, id, state)
	payload := &graph.LikePayload{Likeable: one(b.posts, id, sel)}
	return payload, b.err
}

func (r subscriptionResolver) LikeCountChanged(ctx context.Context, ids []string) (<-chan graph.Likeable, error) {
	return stream(ctx, r.Resolver, topic[graph.Post, graph.Likeable]{
		feed:   r.LikeFeed,
		build:  (*builder).posts,
		states: func(b *builder) *dataloaders.States { return &b.loaders.Likers },
		read:   r.Likes.States,
		viewer: []string{"isLiked"},
	}, r.numbers(gid.Post, ids))
}
