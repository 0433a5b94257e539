package comment

import (
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
)

// counter is a row of comment_counts: a post's or a top-level comment's. The post's lock guards both.
type counter struct {
	*mirror.Change
	stampedAt time.Time // of its latest comment
}

// counters are those that one transaction has read, by id.
type counters map[int64]*counter

// countedIn returns the ids of the counters that a comment is part of.
func (c *Comment) countedIn() []int64 {
	if c.ParentID == 0 {
		return []int64{c.PostID}
	}
	return []int64{c.PostID, c.ParentID}
}

// queueCounts reads the counters whose ids a query selects. One that has no row yet starts at zero.
func (s *Store) queueCounts(statements *pgx.Batch, idsSQL string, args ...any) counters {
	type row struct {
		ID, Version, Count int64
		StampedAt          time.Time
	}
	all := make(counters)
	postgres.QueueEach(statements, func(r *row) {
		all[r.ID] = &counter{s.counts.Change(r.ID, mirror.Head{Version: r.Version, Count: r.Count}), r.StampedAt}
	}, `SELECT wanted.id, coalesce(version, 0), coalesce(count, 0), coalesce(stamped_at, 'epoch')
		FROM (`+idsSQL+`) AS wanted (id) LEFT JOIN LATERAL (SELECT * FROM comment_counts WHERE id = wanted.id LIMIT 1) AS found ON true`, args...)
	return all
}

// move counts a comment in (+1) or out (-1), and returns the acts that tell of it.
func (all counters) move(c *Comment, step int64) []outbox.Act {
	for _, id := range c.countedIn() {
		all[id].Move(step)
		if c.CreatedAt.After(all[id].stampedAt) {
			all[id].stampedAt = c.CreatedAt
		}
	}
	rank, undone := c.CreatedAt.UnixMicro(), step < 0
	acts := []outbox.Act{{Kind: outbox.Commented, Subject: c.PostID, User: c.AuthorID, Rank: rank, Undone: undone, Version: all[c.PostID].Version, Comment: c.ID}}
	if c.AnswersID != 0 {
		acts = append(acts, outbox.Act{Kind: outbox.Answered, Subject: c.AnswersID, User: c.AuthorID, Rank: rank, Undone: undone})
	}
	return acts
}

// saveCounts adds the counters that have moved to statements, and has all reported to their mirrors.
func (s *Store) saveCounts(tx *postgres.Tx, statements *pgx.Batch, all counters) {
	var read, moved []*mirror.Change
	var stamps []time.Time
	for _, c := range all {
		if read = append(read, c.Change); c.Changed() {
			moved, stamps = append(moved, c.Change), append(stamps, c.stampedAt)
		}
	}
	s.mirrors.Deliver(tx, read...)
	if len(moved) == 0 {
		return
	}
	ids, versions, counts := mirror.NetHeads(moved)
	statements.Queue(`
		INSERT INTO comment_counts (id, version, count, stamped_at) SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::timestamptz[])
		ON CONFLICT (id) DO UPDATE SET (version, count, stamped_at) = (excluded.version, excluded.count, excluded.stamped_at)`,
		ids, versions, counts, stamps)
}
