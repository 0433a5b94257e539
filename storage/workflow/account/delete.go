package account

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/commerce/redpacket"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

const (
	// erasedAtOnce keeps short the time for which others' posts and counters are locked.
	erasedAtOnce = 100

	// lastSweepAfter is well past the end of any write that was under way as the sessions ended.
	lastSweepAfter = 2 * time.Minute
)

// Delete ends an account, and returns its id. Its profile, its sessions and its wallet go as it commits,
// and jobs take the rest away. Deleting it again succeeds.
func (s *Store) Delete(ctx context.Context, caller auth.Caller, named *int64, password string, forfeit bool) (int64, error) {
	userID, err := caller.Account(named)
	if err != nil || userID == 0 {
		return 0, cmp.Or(err, problem.In("userId", problem.NotFound, "There is no user with that id."))
	}
	if err := s.confirm(ctx, caller, password); err != nil {
		return 0, err
	}
	return userID, s.DB.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		tx.Enqueue(eraseJob{UserID: userID})
		tx.EnqueueAfter(lastSweepAfter, eraseJob{UserID: userID})
		if err := cmp.Or(s.Users.Delete(ctx, tx, userID), s.Sessions.EndAll(ctx, tx, userID, 0)); err != nil {
			return err
		}
		kept := s.Wallets.Close(ctx, tx, userID, forfeit)
		if kept != nil && !problem.Is(kept, problem.NotAllowed) {
			return kept
		}
		return cmp.Or(redpacket.CheckNoneOpen(ctx, tx, userID), kept) // the packet first, since no forfeit would help
	})
}

type eraseJob struct {
	UserID int64 `json:"user_id"`
}

func (eraseJob) Kind() string { return "account.erase" }

func (s *Store) erase(ctx context.Context, job *river.Job[eraseJob]) error {
	userID, traces := job.Args.UserID, s.Traces
	var erased []int64
	return jobs.Repeat(func() (more bool, _ error) {
		ids, err := postgres.IDs(ctx, s.DB, `
			SELECT found.* FROM (SELECT $1::bigint AS id) AS gone, LATERAL (`+traces[0].Find+` LIMIT $2) AS found`, userID, erasedAtOnce)
		switch {
		case err != nil:
			return false, err
		case len(ids) == 0:
			traces, erased = traces[1:], nil
			return len(traces) > 0, nil
		case slices.Equal(ids, erased):
			return false, fmt.Errorf("the %s of user %d can't be erased: run renao audit", traces[0].Name, userID)
		}
		erased = ids
		return true, traces[0].Erase(ctx, userID, ids)
	})
}

// Checks returns the audit's check on deleted users. It allows for those whom a job has yet to sweep.
func (s *Store) Checks() []audit.Check {
	left := xslices.Map(s.Traces, func(t user.Trace) string {
		return `(SELECT '` + t.Name + `' FROM (` + t.Find + ` LIMIT 1) AS found)`
	})
	return []audit.Check{audit.Rows{
		Name: "deleted accounts", Noun: "user", Table: "users", Key: "id",
		Wrong: `
			SELECT id, 'it still has ' || traces FROM (
				SELECT id, concat_ws(', ', ` + strings.Join(left, ", ") + `,
					(SELECT 'a session' FROM sessions WHERE user_id = gone.id AND expires_at > 'epoch' LIMIT 1),
					(SELECT 'an open wallet' FROM accounts WHERE kind = 'wallet' AND owner_id = gone.id AND NOT closed)) AS traces
				FROM users gone WHERE id BETWEEN $1 AND $2 AND deleted_at IS NOT NULL AND id <> ALL (ARRAY(
					SELECT (args->>'user_id')::bigint FROM river_job WHERE kind = 'account.erase' AND finalized_at IS NULL))) AS swept
			WHERE traces <> ''`,
		Repair: func(ctx context.Context, userID int64) error {
			_, err := s.Delete(ctx, auth.Caller{Operator: true}, &userID, "", false)
			return err
		},
	}.On(s.DB)}
}
