// Package modlog owns the log of what moderators and admins have done. An entry commits with the
// action that it records, and is never changed.
package modlog

import (
	"context"
	"time"

	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

// Action is what was done.
type Action string

// The actions.
const (
	PinPost       Action = "PIN_POST"
	UnpinPost     Action = "UNPIN_POST"
	FeaturePost   Action = "FEATURE_POST"
	UnfeaturePost Action = "UNFEATURE_POST"
	RemovePost    Action = "REMOVE_POST"
	RemoveComment Action = "REMOVE_COMMENT"
	SuspendUser   Action = "SUSPEND_USER"
	UnsuspendUser Action = "UNSUSPEND_USER"
	SetRole       Action = "SET_ROLE"
	AddWords      Action = "ADD_SENSITIVE_WORDS"
	RemoveWords   Action = "REMOVE_SENSITIVE_WORDS"
)

// Details is the action that an entry records. UserID is whose account, post or comment it was, and SubjectID that post
// or comment.
type Details struct {
	Action            Action
	UserID, SubjectID int64
	Detail            string
}

// Entry is a line of the log. ActorID is 0 for the admin token and the command line.
type Entry struct {
	ID, ActorID int64
	Details
	CreatedAt time.Time
}

// Subject returns the post or the comment that an entry is about. Its id is 0 if there is none.
func (e *Entry) Subject() subject.Ref {
	if e.Action == RemoveComment {
		return subject.Comment.Ref(e.SubjectID)
	}
	return subject.Post.Ref(e.SubjectID)
}

// Record adds an entry as tx commits. The lock makes ids rise in commit order, so that none falls
// behind a cursor.
func Record(tx *postgres.Tx, caller auth.Caller, d Details) {
	tx.Last().Queue(`SELECT pg_advisory_xact_lock(hashtext('moderation_log'), 0)`)
	tx.Last().Queue(`INSERT INTO moderation_log (actor_id, action, user_id, subject_id, detail)
		VALUES ($1, $2, $3, $4, $5)`,
		caller.UserID, d.Action, d.UserID, d.SubjectID, d.Detail)
}

// Log reads the log.
type Log struct {
	DB *postgres.DB
}

// Parts implements feature.Store.
func (*Log) Parts() feature.Parts { return feature.Parts{} }

// Entries lists the log for a moderator, the latest first. An entry's rank is its id.
func (l *Log) Entries(ctx context.Context, caller auth.Caller, r page.Request) (page.Page[*Entry], error) {
	if err := policy.Require(ctx, l.DB, caller, policy.Moderate); err != nil {
		return page.Page[*Entry]{}, err
	}
	entries, err := postgres.Collect[Entry](ctx, l.DB, `
		SELECT id, actor_id, action, user_id, subject_id, detail, created_at FROM moderation_log
		WHERE id < $1 ORDER BY id DESC LIMIT $2`, r.Down().Rank, r.Limit())
	return page.Of(r, entries), err
}
