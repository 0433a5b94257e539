package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/post"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/identity/auth"
)

type builtPosts = []built[post.Post, graph.Post]

var postsByAuthor = nested{publicid.PostsByAuthor, func(l *dataloaders.Loaders) *dataloaders.Pages { return &l.PostsBy }}

func postID(p *post.Post) int64 { return p.ID }

func (b *builder) posts(ids []int64, sel selection) []*graph.Post {
	posts, all := shown(b, &b.loaders.Posts, ids, sel, func(rows []*post.Post) {
		hideBlocked(b, rows, func(p *post.Post) int64 { return p.AuthorID })
	}, func(p *post.Post) *graph.Post {
		return &graph.Post{
			Key: p.ID, ID: b.IDs.ID(publicid.Post, p.ID), Title: p.Title, Body: p.Body, CreatedAt: p.CreatedAt, EditedAt: p.EditedAt,
			IsPinned: p.Pinned, IsFeatured: p.Featured,
		}
	})
	if len(all) == 0 {
		return posts
	}
	fillLikes(b, all, sel, postID, setPostLikes)
	b.fillImages(all, sel)
	b.fillBookmarks(all, sel)
	b.fillPostFollows(all, sel)
	b.fillComments(all, sel)
	link(all, sel.of("author"), b.users,
		func(p *post.Post) int64 { return p.AuthorID }, func(p *graph.Post, author *graph.User) { p.Author = author })
	link(all, sel.of("place"), b.places, func(p *post.Post) int64 { return p.PlaceID }, func(p *graph.Post, of *graph.Place) { p.Place = of })
	link(all, sel.of("redPacket"), b.packetsOnPosts,
		postID, func(p *graph.Post, packet *graph.RedPacket) { p.RedPacket = packet })
	return posts
}

func (r queryResolver) Post(ctx context.Context, id string) (*graph.Post, error) {
	b, sel := r.build(ctx)
	found := one(b.posts, r.IDs.Number(publicid.Post, id), sel)
	if found != nil && b.err == nil {
		r.Visits.View()
	}
	return found, b.err
}

func (r queryResolver) PostByExternalID(ctx context.Context, externalID string) (*graph.Post, error) {
	b, sel := r.build(ctx)
	var id int64
	id, b.err = r.Sources.Posts.External(ctx, b.caller, externalID)
	found := one(b.posts, id, sel)
	return found, b.err
}

func (r queryResolver) Posts(ctx context.Context, order graph.PostOrder, first int64, after *string) (*graph.PostConnection, error) {
	switch order {
	case graph.PostOrderHot:
		return r.hotPosts(ctx, first, after)
	case graph.PostOrderMostLiked:
		return r.postConnection(ctx, paging{publicid.MostLikedPosts, first, after}, func(p page.Request) (page.Page[page.Key], error) {
			return r.Likes.MostLiked(ctx, reaction.Post, p)
		})
	}
	return r.postConnection(ctx, paging{publicid.NewestPosts, first, after}, func(p page.Request) (page.Page[page.Key], error) {
		return r.Sources.Posts.Newest(ctx, p)
	})
}

func (r userResolver) Posts(ctx context.Context, author *graph.User, first int64, after *string) (*graph.PostConnection, error) {
	p, read := postsByAuthor.of(ctx, r.Resolver, author.Key, first, after)
	return r.postConnection(ctx, p, read)
}

func (r *Resolver) newPost(input graph.CreatePostInput) post.Edit {
	return post.Edit{Title: input.Title, Body: &input.Body, ImageIDs: r.numbers(publicid.Image, input.ImageIds), PlaceID: r.optional(publicid.Place, input.PlaceID)}
}

func (r mutationResolver) CreatePost(ctx context.Context, input graph.CreatePostInput) (*graph.PostPayload, error) {
	id, err := r.Posts.Create(ctx, auth.From(ctx), r.newPost(input), input.IdempotencyKey)
	return r.postPayload(ctx, id, err)
}

func (r mutationResolver) UpdatePost(ctx context.Context, input graph.UpdatePostInput) (*graph.PostPayload, error) {
	id := r.IDs.Number(publicid.Post, input.ID)
	title, given := input.Title.ValueOK()
	err := r.Posts.Update(ctx, auth.From(ctx), id, post.Edit{
		Title: title, Body: input.Body, ClearTitle: given && title == nil, ImageIDs: r.numbers(publicid.Image, input.ImageIds),
	})
	return r.postPayload(ctx, id, err)
}

func (r *Resolver) postPayload(ctx context.Context, id int64, err error) (*graph.PostPayload, error) {
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.PostPayload{UserErrors: userErrors}, err
	}
	b, sel := r.build(ctx)
	payload := &graph.PostPayload{Post: one(b.posts, id, sel.of("post"))}
	return payload, b.err
}

func (r mutationResolver) DeletePost(ctx context.Context, input graph.IDInput) (*graph.DeletePostPayload, error) {
	b, sel := r.build(ctx)
	authorID, err := r.Posts.Delete(ctx, b.caller, r.IDs.Number(publicid.Post, input.ID))
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.DeletePostPayload{UserErrors: userErrors}, err
	}
	payload := &graph.DeletePostPayload{DeletedID: &input.ID, Author: one(b.users, authorID, sel.of("author"))}
	return payload, b.err
}
