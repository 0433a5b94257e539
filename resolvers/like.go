package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/identity/user"
)

var likersIn = map[graph.LikerOrder]nested{
	graph.LikerOrderNewest:   {publicid.NewestLikers, func(l *dataloaders.Loaders) *dataloaders.Pages { return &l.NewestLikers }},
	graph.LikerOrderEarliest: {publicid.EarliestLikers, func(l *dataloaders.Loaders) *dataloaders.Pages { return &l.EarliestLikers }},
}

func fillLikes[R, M any](b *builder, all []built[R, M], sel selection, id func(*R) int64, set func(*M, mirror.State)) {
	fillRoster(b, all, sel, &b.loaders.Likers, id, set, "isLiked", "likeCount", "likeVersion")
	prefetch(b, all, id, sel, "likers", func(arguments map[string]any) nested {
		if arguments["order"] == graph.LikerOrderEarliest.String() {
			return likersIn[graph.LikerOrderEarliest]
		}
		return likersIn[graph.LikerOrderNewest]
	}, b.listedUsers)
}

func setPostLikes(p *graph.Post, s mirror.State) {
	p.LikeCount, p.LikeVersion, p.IsLiked = s.Count, s.Version, s.Has
}

func setCommentLikes(c *graph.Comment, s mirror.State) {
	c.LikeCount, c.LikeVersion, c.IsLiked = s.Count, s.Version, s.Has
}

func (b *builder) fillLikesReceived(all builtUsers, sel selection) {
	if sel.has("likesReceived") {
		fill(b, all, &b.loaders.LikesReceived,
			func(u *user.User) mirror.Ask { return mirror.Ask{ID: u.ID} },
			func(u *graph.User, s mirror.State) { u.LikesReceived = s.Count })
	}
}

func (r postResolver) Likers(ctx context.Context, liked *graph.Post, order graph.LikerOrder, first int64, after *string) (*graph.UserConnection, error) {
	p, read := likersIn[order].of(ctx, r.Resolver, liked.Key, first, after)
	return r.userConnection(ctx, p, read)
}

func (r commentResolver) Likers(ctx context.Context, liked *graph.Comment, order graph.LikerOrder, first int64, after *string) (*graph.UserConnection, error) {
	p, read := likersIn[order].of(ctx, r.Resolver, liked.Key, first, after)
	return r.userConnection(ctx, p, read)
}

func (r viewerResolver) LikedPosts(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.PostConnection, error) {
	return r.postConnection(ctx, paging{publicid.LikedPosts, first, after}, func(p page.Request) (page.Page[page.Key], error) {
		return r.Likes.LikedPosts(ctx, viewer.Key, p)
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
	subject := r.refAmong(publicID, publicid.Post, publicid.Comment)
	outcome, err := r.Likes.Set(ctx, b.caller, subject.number, liked)
	if err != nil || outcome.Hidden {
		userErrors, err := refusal(err)
		return &graph.LikePayload{UserErrors: userErrors}, err
	}
	sel = sel.of("likeable")
	if subject.Type == publicid.Post && sel.only("__typename", "id", "likeCount", "likeVersion", "isLiked") { // the write has told all
		liked := &graph.Post{ID: publicID}
		setPostLikes(liked, outcome.State)
		return &graph.LikePayload{Likeable: liked}, nil
	}
	b.know(&b.loaders.Likers, subject.number, outcome.State)
	likeable, _ := one(b.nodes, subject, sel).(graph.Likeable)
	return &graph.LikePayload{Likeable: likeable}, b.err
}

func (r subscriptionResolver) LikeCountChanged(ctx context.Context, ids []string) (<-chan graph.Likeable, error) {
	return stream(ctx, r.Resolver, topic[graph.Likeable]{
		feed:   r.LikeFeed,
		states: func(b *builder) *dataloaders.States { return &b.loaders.Likers },
		read:   r.Likes.States,
		viewer: []string{"isLiked"},
	}, xslices.Map(ids, func(id string) ref { return r.refAmong(id, publicid.Post, publicid.Comment) }))
}
