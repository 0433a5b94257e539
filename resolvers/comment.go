package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/comment"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/social/policy"
)

var (
	commentsList = publicid.NewList(138)

	commentsByID  = dataloaders.NewSource((*comment.Store).Get)
	commentCounts = dataloaders.NewSource((*comment.Store).Counts)
)

func init() {
	addNodeType(publicid.Comment, (*builder).comments)
	postFields = append(postFields, (*builder).fillComments)
}

type commentResolver struct{ *Resolver }

func (r *Resolver) Comment() graph.CommentResolver { return commentResolver{r} }

var commentsUnder = nested{commentsList, dataloaders.NewSource((*comment.Store).Under)}

func commentID(c *comment.Comment) int64 { return c.ID }

func (b *builder) comments(ids []int64, sel selection) []*graph.Comment {
	comments, all := objects(b, commentsByID, ids, sel, policy.See, (*comment.Comment).Facts, func(c *comment.Comment) *graph.Comment {
		return &graph.Comment{Key: c.ID, ID: b.ids.ID(publicid.Comment, c.ID), Body: c.Body, IsDeleted: c.Deleted, CreatedAt: c.CreatedAt}
	})
	if len(all) == 0 {
		return comments
	}
	fillLikes(b, all, sel, commentID, setCommentLikes)
	fillSet(b, all, sel, commentCounts, commentID, func(c *graph.Comment, s mirror.State) { c.ReplyCount = s.Count }, "", "replyCount")
	link(all, sel.of("author"), b.users,
		func(c *comment.Comment) int64 { return c.Facts().OwnerID }, func(c *graph.Comment, u *graph.User) { c.Author = u })
	link(all, sel.of("replyTo"), b.listedUsers,
		func(c *comment.Comment) int64 { return c.ReplyToID }, func(c *graph.Comment, u *graph.User) { c.ReplyTo = u })
	link(all, sel.of("parent"), b.comments,
		func(c *comment.Comment) int64 { return c.ParentID }, func(c, parent *graph.Comment) { c.Parent = parent })
	link(all, sel.of("post"), b.posts,
		func(c *comment.Comment) int64 { return c.PostID }, func(c *graph.Comment, p *graph.Post) { c.Post = p })
	prefetch(b, all, commentID, sel, "replies", commentsUnder.always, b.comments)
	return comments
}

func (b *builder) fillComments(all builtPosts, sel selection) {
	fillSet(b, all, sel, commentCounts, postID, func(p *graph.Post, s mirror.State) { p.CommentCount = s.Count }, "", "commentCount")
	prefetch(b, all, postID, sel, "comments", commentsUnder.always, b.comments)
}

func (r postResolver) Comments(ctx context.Context, on *graph.Post, first int64, after *string) (*graph.CommentConnection, error) {
	return r.commentConnection(ctx, on.Key, first, after)
}

func (r commentResolver) Replies(ctx context.Context, parent *graph.Comment, first int64, after *string) (*graph.CommentConnection, error) {
	return r.commentConnection(ctx, parent.Key, first, after)
}

func (r *Resolver) commentConnection(ctx context.Context, underID, first int64, after *string) (*graph.CommentConnection, error) {
	b, sel := r.build(ctx)
	p, read := commentsUnder.of(ctx, r, underID, first, after)
	found, comments := fetchNodes(b, p, sel, read, b.comments)
	var c graph.CommentConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, comments, func(cursor string, _ page.Key, node *graph.Comment) *graph.CommentEdge {
		return &graph.CommentEdge{Cursor: cursor, Node: node}
	})
	return &c, b.err
}

func (r mutationResolver) CreateComment(ctx context.Context, input graph.CreateCommentInput) (*graph.CommentPayload, error) {
	b, sel := r.build(ctx)
	id, err := store[comment.Store](r).Create(ctx, b.caller, r.ids.Subject(input.SubjectID), input.Body, input.IdempotencyKey)
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.CommentPayload{UserErrors: userErrors}, err
	}
	payload := &graph.CommentPayload{Comment: one(b.comments, id, sel.of("comment"))}
	return payload, b.err
}

func (r mutationResolver) DeleteComment(ctx context.Context, input graph.IDInput) (*graph.DeleteCommentPayload, error) {
	b, sel := r.build(ctx)
	deleted, err := store[comment.Store](r).Delete(ctx, b.caller, r.ids.Number(publicid.Comment, input.ID))
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.DeleteCommentPayload{UserErrors: userErrors}, err
	}
	payload := &graph.DeleteCommentPayload{
		Comment: one(b.comments, deleted.ID, sel.of("comment").and(sel.bare())),
		Parent:  one(b.comments, deleted.ParentID, sel.of("parent")),
		Post:    one(b.posts, deleted.PostID, sel.of("post")),
	}
	if payload.Comment == nil {
		payload.DeletedID = &input.ID
	}
	return payload, b.err
}
