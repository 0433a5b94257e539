package baseline

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/postgres"
)

// scan reads all posts, with PostgreSQL's own choice of plan and of parallel workers. It ranks and marks nothing.
type scan struct {
	graph.QueryResolver
	node *site
}

func (s scan) SearchPosts(ctx context.Context, query string, _ graph.SearchOrder, first int64, _ *string) (*graph.PostSearchConnection, error) {
	var found graph.PostSearchConnection
	var statements pgx.Batch
	statements.Queue(`SELECT set_config('enable_seqscan', 'on', true), set_config('plan_cache_mode', 'force_custom_plan', true)`)
	postgres.QueueEach(&statements, func(post *struct {
		ID   int64
		Body string
	},
	) {
		found.Edges = append(found.Edges, &graph.PostSearchEdge{Node: &graph.Post{ID: s.node.IDs.ID(publicid.Post, post.ID), Body: post.Body}})
	}, `SELECT id, body FROM posts WHERE (title ILIKE $1 OR body ILIKE $1) AND deleted_at IS NULL LIMIT $2`, "%"+query+"%", first)
	err := s.node.DB.SendBatch(ctx, &statements).Close()
	return &found, err
}
