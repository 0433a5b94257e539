package comment

import (
	"cmp"
	"context"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/mirror"
)

// count moves the counts that a comment is part of by one, and records the act.
// With a step of 0 it only reports them to
// their mirrors, which a repeated write owes in case the first one's node died.
func (s *Store) count(ctx context.Context, tx *storage.Tx, c *Comment, step int64) error {
	type row struct{ ID, Version, Count int64 }
	rows, err := storage.Collect[row](ctx, tx, `
		INSERT INTO comment_counts AS c (id, version, count, stamped_at) SELECT unnest($1::bigint[]), abs($2::bigint), greatest($2, 0), $3
		ON CONFLICT (id) DO UPDATE SET version = c.version + abs($2), count = c.count + $2, stamped_at = greatest(c.stamped_at, $3)
		RETURNING id, version - abs($2), count - $2`, storage.Distinct([]int64{c.PostID, cmp.Or(c.ParentID, c.PostID)}), step, c.CreatedAt)
	s.mirrors.Deliver(tx, storage.Column(rows, func(before *row) *mirror.Change {
		change := s.counts.Change(before.ID, mirror.Head{Version: before.Version, Count: before.Count})
		if step != 0 {
			change.Move(step)
		}
		if step != 0 && before.ID == c.PostID {
			s.acts.Record(tx, c.acts(step < 0, change.Version)...)
		}
		return change
	})...)
	return err
}
