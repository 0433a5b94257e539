package moderation

import (
	"cmp"
	"context"
	"strings"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/content/modlog"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
)

var errNoReport = problem.In("id", problem.NotFound, "There is no report with that id.")

// Resolve closes a report, for a moderator. Upholding one of a post or a comment removes that. Repeating the decision
// changes nothing, and the opposite one is refused.
func (s *Store) Resolve(ctx context.Context, caller auth.Caller, id int64, uphold bool, reason string) error {
	err := cmp.Or(policy.Require(ctx, s.db, caller, policy.Moderate), text.Optional("reason", reason, modlog.MaxReason))
	if err != nil {
		return err
	}
	status, action := Dismissed, modlog.DismissReport
	if uphold {
		status, action = Upheld, modlog.UpholdReport
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		r, err := lock(ctx, tx, caller, id)
		if err != nil {
			return err
		}
		if r.Status != Open && r.Status != status {
			return problem.In("uphold", problem.NotAllowed.Because("ALREADY_RESOLVED"),
				"That report has been %s already.", strings.ToLower(string(r.Status)))
		}
		// A repeat removes it again, since the first may not have reached the caches yet.
		if uphold && isPostOrComment(r.Subject()) {
			err = s.remove(ctx, tx, caller, r.Subject(), reason)
		}
		if err != nil || r.Status == status {
			return err
		}
		tx.Last().Queue(`
			UPDATE reports SET (status, resolver_id, resolved_at) = ($2, $3, clock_timestamp()) WHERE id = $1`,
			id, status, caller.UserID)
		modlog.Record(tx, caller, modlog.Details{Action: action, UserID: r.UserID, SubjectID: id, Detail: reason})
		return nil
	})
}

// lock returns a report that the caller may see.
func lock(ctx context.Context, tx *postgres.Tx, caller auth.Caller, id int64) (*Report, error) {
	found, err := postgres.Collect[Report](ctx, tx, `
		SELECT `+columns+` FROM reports WHERE id = $1 FOR NO KEY UPDATE`, id)
	if err != nil || len(found) == 0 {
		return nil, cmp.Or(err, errNoReport)
	}
	return found[0], policy.OrNotFound(policy.Check(ctx, tx, caller, policy.LookUp, found[0].Facts()), errNoReport)
}
