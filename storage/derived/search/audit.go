package search

import (
	"context"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
)

// check returns the audit's check on the index in PostgreSQL.
func (s *Store) check() audit.Check {
	return outbox.Derived{
		Name: "search index", Noun: "post", Table: "posts", Queue: queue,
		Stale: wronglyIndexed, Detail: "it is indexed under other words than it has",
	}.On(s.db)
}

// wronglyIndexed allows for the posts that an upgrade has queued.
func wronglyIndexed(ctx context.Context, q postgres.Querier, from, to int64) (wrong []int64, _ error) {
	ids, err := postgres.IDs(ctx, q, `SELECT id FROM posts WHERE id BETWEEN $1 AND $2 ORDER BY id`, from, to)
	for err == nil && len(ids) > 0 {
		var wanted []entry
		var seen int
		wanted, seen, err = stale(ctx, q, ids)
		wrong = append(wrong, xslices.Map(wanted, func(e entry) int64 { return e.ID })...)
		ids = ids[seen:]
	}
	if err != nil {
		return nil, err
	}
	return outbox.UnqueuedIDs(ctx, q, reindexer.Queue, wrong)
}
