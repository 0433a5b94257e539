package baseline

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
)

// queryPerField is what resolvers without loaders do: the rows of a list side by side, and one
// indexed query for each field that is not in the row.
type queryPerField struct {
	graph.QueryResolver
	node *site
}

type postRow struct {
	ID, AuthorID int64
	Body         string
	CreatedAt    time.Time
}

func (q queryPerField) Posts(ctx context.Context, _ graph.PostOrder, first int64, _ *string) (*graph.PostConnection, error) {
	rows, err := postgres.Collect[postRow](ctx, q.node.DB, `
		SELECT id, author_id, body, created_at FROM posts WHERE deleted_at IS NULL ORDER BY created_at DESC, id DESC LIMIT $1`, first)
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	posts := xslices.Map(rows, func(row *postRow) *graph.Post {
		post := &graph.Post{
			ID: q.node.IDs.ID(publicid.Post, row.ID), Body: row.Body, CreatedAt: row.CreatedAt,
			Author: &graph.User{ID: q.node.IDs.ID(publicid.User, row.AuthorID)},
		}
		group.Go(func() error { return q.fill(ctx, post, row) })
		return post
	})
	return &graph.PostConnection{Nodes: posts}, group.Wait()
}

func (q queryPerField) fill(ctx context.Context, post *graph.Post, row *postRow) error {
	db, viewer := q.node.DB, auth.From(ctx).UserID
	return errors.Join(
		db.QueryRow(ctx, `SELECT username FROM users WHERE id = $1`, row.AuthorID).Scan(&post.Author.Username),
		db.QueryRow(ctx, `SELECT count FROM like_subjects WHERE id = $1`, row.ID).Scan(&post.LikeCount),
		db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM likes WHERE subject_id = $1 AND user_id = $2)`, row.ID, viewer).Scan(&post.IsLiked),
		db.QueryRow(ctx, `SELECT EXISTS (SELECT FROM follows WHERE follower_id = $1 AND followee_id = $2)`, viewer, row.AuthorID).Scan(&post.Author.IsFollowing))
}
