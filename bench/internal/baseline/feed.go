package baseline

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
)

// joinedFeed reads a page and all its fields in one prepared statement, which walks the posts from
// the newest and stops as soon as the page is full.
type joinedFeed struct {
	graph.ViewerResolver
	node *site
}

func (f joinedFeed) Feed(ctx context.Context, viewer *graph.Viewer, first int64, _ *string) (*graph.PostConnection, error) {
	rows, _ := f.node.DB.Query(ctx, `
		SELECT p.id, body, p.created_at, s.count, (SELECT true FROM likes WHERE subject_id = p.id AND user_id = $1) IS NOT NULL,
		       author_id, username, author_id <> $1
		FROM (
			SELECT * FROM posts
			WHERE deleted_at IS NULL AND (author_id = $1 OR (SELECT true FROM follows WHERE follower_id = $1 AND followee_id = author_id))
			ORDER BY created_at DESC, id DESC LIMIT $2
		) AS p, LATERAL (SELECT username FROM users WHERE id = author_id LIMIT 1) AS u, LATERAL (SELECT count FROM like_subjects WHERE id = p.id LIMIT 1) AS s
		ORDER BY p.created_at DESC, p.id DESC`, viewer.Key, first)
	posts, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (*graph.Post, error) {
		p := &graph.Post{Author: new(graph.User)}
		err := row.Scan(&p.Key, &p.Body, &p.CreatedAt, &p.LikeCount, &p.IsLiked, &p.Author.Key, &p.Author.Username, &p.Author.IsFollowing)
		p.ID, p.Author.ID = f.node.IDs.ID(publicid.Post, p.Key), f.node.IDs.ID(publicid.User, p.Author.Key)
		return p, err
	})
	return &graph.PostConnection{Nodes: posts}, err
}
