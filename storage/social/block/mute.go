package block

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/subject"
)

// MaxMuted is the most users that one user may mute.
const MaxMuted = 10_000

// muting is the note on the blocks of a user who has muted anyone. A page reads its viewer's blocks in any case,
// so the many who have muted nobody are spared a second round trip.
const muting = "muting"

func mutingSQL(userID string) string {
	return `coalesce((SELECT '` + muting + `' FROM mute_counts WHERE user_id = ` + userID + ` AND count > 0), '')`
}

// MayHaveMuted reads a state from Sets.
func MayHaveMuted(blocks mirror.State) bool { return blocks.Note == muting }

// MutedSQL is an SQL expression that is true if a user has muted another, and otherwise null.
func MutedSQL(user, other string) string {
	return `(SELECT true FROM mutes WHERE mutes.user_id = ` + user + ` AND muted_id = ` + other + `)`
}

// Mutes returns whether each user has muted the ask's member.
func (s *Store) Mutes(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.mutes.Set.Read(ctx, asks)
}

// Muted lists whom a user has muted, the latest first.
func (s *Store) Muted(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	return s.mutes.Set.StoredPage(ctx, userID, r)
}

// SetMute makes the caller mute a user, or not.
func (s *Store) SetMute(ctx context.Context, caller auth.Caller, otherID int64, muted bool) error {
	userID, err := caller.User()
	if err != nil {
		return err
	}
	if muted && otherID == userID {
		return problem.In("id", problem.Invalid.Because("ONESELF"), "You can't mute yourself.")
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		if other, err := user.CredentialsOf(ctx, tx, user.ByID, otherID); other.ID == 0 && (muted || otherID == 0) {
			return cmp.Or(err, problem.In("id", problem.NotFound, "There is no user with that id."))
		}
		return s.mute(ctx, tx, userID, []int64{otherID}, muted)
	})
}

func (s *Store) mute(ctx context.Context, tx *postgres.Tx, userID int64, otherIDs []int64, muted bool) error {
	var statements pgx.Batch
	blocks := s.sets.Lock(&statements, []int64{userID})
	mutes := s.mutes.Lock(&statements, []int64{userID})
	mutes.LookUp(&statements, slices.Repeat([]int64{userID}, len(otherIDs)), otherIDs)
	now := postgres.QueueClock(&statements)
	if err := tx.Send(ctx, &statements); err != nil {
		return err
	}
	row := mutes.Rows[userID]
	for _, otherID := range otherIDs {
		mutes.Put(row, otherID, muted, time.Time{}, *now)
	}
	if row.Count > MaxMuted {
		return problem.In("id", problem.LimitReached.Because("LIST_FULL").Max(MaxMuted),
			"You can mute at most %d users.", MaxMuted)
	}
	note := ""
	if row.Count > 0 {
		note = muting
	}
	own := blocks.Rows[userID]
	if own.Note != note {
		own.Note = note
		own.Move(0)
	}
	blocks.Redeliver(own.Change)
	blocks.Save(tx)
	mutes.Save(tx)
	for _, other := range slices.Concat(row.Removed, row.Added) {
		s.events.Record(tx, subject.Event{
			Verb: subject.Muted, Subject: subject.User.Ref(other.ID), UserID: userID, Undone: !muted,
		})
	}
	return nil
}

// muteErasers take away the mutes by and of a deleted user.
func (s *Store) muteErasers() []feature.Eraser {
	unmute := func(ctx context.Context, userID int64, otherIDs []int64) error {
		return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
			return s.mute(ctx, tx, userID, otherIDs, false)
		})
	}
	return []feature.Eraser{{
		Name: "mutes", Find: `SELECT muted_id FROM mutes WHERE user_id = $user`, Erase: unmute,
	}, {
		Name: "mutes by others", Find: `SELECT user_id FROM mutes WHERE muted_id = $user AND muted_id > 0`,
		Erase: feature.OneByOne(func(ctx context.Context, userID, otherID int64) error {
			return unmute(ctx, otherID, []int64{userID})
		}),
	}}
}
