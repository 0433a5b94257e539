package account

import (
	"cmp"
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/content/comment"
	"github.com/renao-social/renao/storage/content/modlog"
	"github.com/renao-social/renao/storage/content/post"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/policy"
)

// Suspension is what a moderator asks for. A nil Until means no end.
type Suspension struct {
	UserID        int64
	Reason        string
	Until         *time.Time
	RemoveContent bool
}

// Suspend ends a user's sessions and refuses new ones. It replaces a suspension that is in force.
func (s *Store) Suspend(ctx context.Context, caller auth.Caller, asked Suspension) error {
	var invalid error
	if asked.Until != nil {
		asked.Until = new(asked.Until.Truncate(time.Microsecond)) // as it is stored, so that a retry is no change
		if time.Until(*asked.Until) <= 0 {
			invalid = problem.In("until", problem.Invalid.Because("IN_THE_PAST"),
				"until must be in the future. Leave it out for no end.")
		}
	}
	suspend := func(ctx context.Context, tx *postgres.Tx, was user.Standing) error {
		if !was.Suspended() {
			was.Suspension = user.Suspension{}
		}
		next := user.Suspension{
			Imposed: true, Until: asked.Until, RemovesContent: was.RemovesContent || asked.RemoveContent,
		}
		s.users.SetStanding(tx, asked.UserID, user.Standing{Role: was.Role, Suspension: next})
		if err := s.Sessions.EndAll(ctx, tx, asked.UserID, 0); err != nil {
			return err
		}
		if !was.Imposed || !sameEnd(was.Until, next.Until) {
			asked.log(tx, caller, modlog.SuspendUser)
		}
		if next.RemovesContent != was.RemovesContent {
			asked.log(tx, caller, modlog.RemoveAllContent)
		}
		if asked.RemoveContent {
			return queueRemoval(ctx, tx, asked.UserID)
		}
		return nil
	}
	return s.onSuspension(ctx, caller, asked, invalid, suspend)
}

func sameEnd(a, b *time.Time) bool { return a == b || a != nil && b != nil && a.Equal(*b) }

func (s Suspension) log(tx *postgres.Tx, caller auth.Caller, action modlog.Action) {
	modlog.Record(tx, caller, modlog.Details{Action: action, UserID: s.UserID, Detail: s.Reason})
}

// Unsuspend lifts a suspension that is in force. That revokes the JWTs that were issued meanwhile.
func (s *Store) Unsuspend(ctx context.Context, caller auth.Caller, asked Suspension) error {
	var invalid error
	if asked.Until != nil {
		invalid = problem.In("until", problem.Invalid.Because("CONFLICTING_INPUT"),
			"until is for suspendUser, which also changes a suspension.")
	} else if asked.RemoveContent {
		invalid = problem.In("removeContent", problem.Invalid.Because("CONFLICTING_INPUT"),
			"removeContent is for suspendUser.")
	}
	lift := func(ctx context.Context, tx *postgres.Tx, was user.Standing) error {
		if !was.Suspended() {
			s.users.SetStanding(tx, asked.UserID, was) // a retry may have to mend the cache
			return nil
		}
		s.users.SetStanding(tx, asked.UserID, user.Standing{Role: was.Role})
		err := s.Sessions.EndAll(ctx, tx, asked.UserID, 0)
		asked.log(tx, caller, modlog.UnsuspendUser)
		return err
	}
	err := s.onSuspension(ctx, caller, asked, invalid, lift)
	if err == nil {
		s.outlastCutoff(ctx)
	}
	return err
}

type standingWrite func(ctx context.Context, tx *postgres.Tx, was user.Standing) error

// onSuspension runs a write under the lock of a user whom the caller outranks. Only a moderator hears of invalid.
func (s *Store) onSuspension(
	ctx context.Context, caller auth.Caller, asked Suspension, invalid error, write standingWrite,
) error {
	invalid = cmp.Or(text.Optional("reason", asked.Reason, modlog.MaxReason), invalid)
	if err := cmp.Or(policy.Require(ctx, s.db, caller, policy.Moderate), invalid); err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		was, err := policy.LockOutranked(ctx, tx, caller, policy.Suspend, "userId", asked.UserID)
		if err != nil {
			return err
		}
		return write(ctx, tx, was)
	})
}

// removeJob takes away a suspended user's posts and comments.
type removeJob struct {
	UserID int64 `json:"user_id"`

	// Before is above the ids of all that they had written. Later ones go only while the suspension lasts: those
	// were under way as it began.
	Before int64 `json:"before"`
}

func (removeJob) Kind() string { return "account.remove_content" }

func queueRemoval(ctx context.Context, tx *postgres.Tx, userID int64) error {
	job := removeJob{UserID: userID}
	if err := tx.QueryRow(ctx, `SELECT nextval('subject_ids')`).Scan(&job.Before); err != nil {
		return err
	}
	jobs.Enqueue(tx, job)
	jobs.EnqueueAfter(tx, lastSweepAfter, job)
	return nil
}

func (s *Store) removeContent(ctx context.Context, job *river.Job[removeJob]) error {
	erasers := []feature.Eraser{
		feature.Get[comment.Store](s.features).Eraser(), feature.Get[post.Store](s.features).Eraser(true),
	}
	for i := range erasers {
		erasers[i].Find = `
			SELECT id FROM (` + erasers[i].Find + `) AS written
			WHERE id < $3 OR (SELECT content_removed AND ` + user.SuspendedSQL + ` FROM users WHERE users.id = $user)`
	}
	return s.runErasers(ctx, erasers, job.Args.UserID, job.Args.Before)
}
