package block

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/user"
)

// MaxBlocked is the most users that one user may block.
const MaxBlocked = 10_000

// side is one user's locked count, and their row for the other.
type side struct {
	UserID, Version, Count int64
	StampedAt              time.Time

	apart   *mirror.Change
	blocked bool
}

// Set makes one user block another, or not. Both exist, and are not the same.
func (s *Store) Set(ctx context.Context, tx *postgres.Tx, userID, otherID int64, blocked bool) error {
	sides := make(map[int64]*side, 2)
	var own int64
	var statements pgx.Batch
	both := xslices.Distinct([]int64{userID, otherID})
	statements.Queue(`INSERT INTO block_counts (user_id) SELECT unnest($1::bigint[]) ON CONFLICT DO NOTHING`, both)
	postgres.QueueEach(&statements, func(row *side) {
		row.apart = s.apart.Change(row.UserID, mirror.Head{Version: row.Version, Count: row.Count})
		sides[row.UserID] = row
	}, `SELECT user_id, version, count, stamped_at FROM block_counts WHERE user_id = ANY ($1) ORDER BY user_id FOR NO KEY UPDATE`, both)
	postgres.QueueEach(&statements, func(row *struct {
		Pair
		Blocked bool
	}) {
		sides[row.UserID].apart.Found(row.OtherID, time.Time{})
		sides[row.UserID].blocked = row.Blocked
	}, `SELECT user_id, other_id, blocked_at IS NOT NULL FROM blocks WHERE user_id = ANY ($1) AND other_id = ANY ($1)`, both)
	statements.Queue(`SELECT count(*) FROM (SELECT FROM blocks WHERE user_id = $1 AND blocked_at > '-infinity' ORDER BY blocked_at) AS own`, userID).
		QueryRow(func(row pgx.Row) error { return row.Scan(&own) })
	now := postgres.QueueClock(&statements)
	if err := tx.Send(ctx, &statements); err != nil {
		return err
	}

	blocker, other := sides[userID], sides[otherID]
	if blocked && !blocker.blocked && own >= MaxBlocked {
		return problem.In("id", problem.LimitReached, "You can block at most %d users.", MaxBlocked)
	}
	if blocked != blocker.blocked {
		blocker.StampedAt = page.Stamp(*now, blocker.StampedAt)
		blocker.save(tx, otherID, blocked || other.blocked)
		other.save(tx, userID, blocked || other.blocked)
		tx.Last().Queue(`UPDATE blocks SET blocked_at = CASE WHEN $3 THEN $4::timestamptz END WHERE user_id = $1 AND other_id = $2`,
			userID, otherID, blocked, blocker.StampedAt)
		if !other.blocked {
			s.acts.Record(tx, outbox.Act{Kind: outbox.Parted, Subject: otherID, User: userID, Undone: !blocked})
		}
	}
	s.mirrors.Deliver(tx, blocker.apart, other.apart)
	return nil
}

func (s *side) save(tx *postgres.Tx, otherID int64, apart bool) {
	switch has := s.apart.Has(otherID); {
	case apart && !has:
		s.apart.Add(otherID, s.StampedAt)
		tx.Last().Queue(`INSERT INTO blocks (user_id, other_id) VALUES ($1, $2)`, s.UserID, otherID)
	case !apart && has:
		s.apart.Remove(otherID)
		tx.Last().Queue(`DELETE FROM blocks WHERE user_id = $1 AND other_id = $2`, s.UserID, otherID)
	}
	tx.Last().Queue(`UPDATE block_counts SET (version, count, stamped_at) = ($2, $3, $4) WHERE user_id = $1`,
		s.UserID, s.apart.Version, s.apart.Count, s.StampedAt)
}

// Traces are the blocks by and of a deleted user.
func (s *Store) Traces() []user.Trace {
	return []user.Trace{{
		Name: "blocks", Find: `SELECT other_id FROM blocks WHERE user_id = gone.id`,
		Erase: user.OneByOne(func(ctx context.Context, userID, otherID int64) error {
			unblock := func(userID, otherID int64) error {
				return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error { return s.Set(ctx, tx, userID, otherID, false) })
			}
			return errors.Join(unblock(userID, otherID), unblock(otherID, userID))
		}),
	}}
}
