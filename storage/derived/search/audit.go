package search

import (
	"context"
	"slices"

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
	if err != nil || len(wrong) == 0 {
		return nil, err
	}
	queued, err := reindexer.Queue.Waiting(ctx, q)
	slices.Sort(queued)
	return slices.DeleteFunc(wrong, func(id int64) bool {
		_, waits := slices.BinarySearch(queued, id)
		return waits
	}), err
}
