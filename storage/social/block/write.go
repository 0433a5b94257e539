package block

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/subject"
)

// MaxBlocked is the most users that one user may block.
const MaxBlocked = 10_000

// Set makes one user block another, or not. Both exist, and are not the same. The block has the given time, as
// from an import, or if that is zero the present one.
func (s *Store) Set(ctx context.Context, tx *postgres.Tx, userID, otherID int64, blocks bool, given time.Time) error {
	var statements pgx.Batch
	both := []int64{userID, otherID}
	locked := s.sets.Lock(&statements, both)
	locked.LookUp(&statements, both, []int64{otherID, userID})
	var hasBlocked, isBlocked bool
	var made int64
	statements.Queue(`
		SELECT (SELECT blocked_at FROM blocks WHERE user_id = $1 AND other_id = $2) IS NOT NULL,
		       (SELECT blocked_at FROM blocks WHERE user_id = $2 AND other_id = $1) IS NOT NULL,
		       (SELECT count(*) FROM blocks WHERE user_id = $1 AND blocked_at > '-infinity')`, userID, otherID).
		QueryRow(func(row pgx.Row) error { return row.Scan(&hasBlocked, &isBlocked, &made) })
	now := postgres.QueueClock(&statements)
	if err := tx.Send(ctx, &statements); err != nil {
		return err
	}
	if blocks && !hasBlocked && made >= MaxBlocked {
		return problem.In("id", problem.LimitReached.Because("LIST_FULL").Max(MaxBlocked),
			"You can block at most %d users.", MaxBlocked)
	}

	own := locked.Rows[userID]
	locked.Put(own, otherID, blocks || isBlocked, time.Time{}, *now)
	locked.Put(locked.Rows[otherID], userID, blocks || isBlocked, time.Time{}, *now)
	if blocks == hasBlocked {
		locked.Save(tx)
		return nil
	}
	at := cmp.Or(given, own.Stamp(*now))
	if isBlocked {
		own.Move(0) // the set stays as it is, but the stamp is to be saved
	} else {
		other := subject.User.Ref(otherID)
		s.events.Record(tx, subject.Event{Verb: subject.Blocked, Subject: other, UserID: userID, Undone: !blocks})
	}
	locked.Save(tx)
	tx.Last().Queue(`
		UPDATE blocks SET blocked_at = CASE WHEN $3 THEN $4::timestamptz END WHERE user_id = $1 AND other_id = $2`,
		userID, otherID, blocks, at)
	return nil
}

// erasers take away the blocks by and of a deleted user.
func (s *Store) erasers() []feature.Eraser {
	return []feature.Eraser{{
		Name: "blocks", Find: `SELECT other_id FROM blocks WHERE user_id = $user`,
		Erase: feature.OneByOne(func(ctx context.Context, userID, otherID int64) error {
			unblock := func(userID, otherID int64) error {
				return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
					return s.Set(ctx, tx, userID, otherID, false, time.Time{})
				})
			}
			if err := unblock(userID, otherID); err != nil {
				return err
			}
			return unblock(otherID, userID)
		}),
	}}
}
