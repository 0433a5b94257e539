package counted

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/user"
)

const sweepSize = 2000

// Retire closes subjects as they are deleted. Their rows stop counting for their owners at once. It
// returns those that have any, for a job to Sweep, since there may be millions.
func (r *Roster) Retire(ctx context.Context, tx *postgres.Tx, subjectIDs ...int64) (unswept []int64, err error) {
	var statements pgx.Batch
	locked := r.lock(&statements, subjectIDs)
	statements.Queue(`UPDATE `+r.kind.Subjects+` SET retired = true WHERE id = ANY ($1)`, subjectIDs)
	if err := tx.Send(ctx, &statements); err != nil {
		return nil, err
	}
	gains := make(map[int64]int64)
	for id, s := range locked.subjects {
		if !s.Retired && s.Count > 0 {
			unswept, gains[s.OwnerID] = append(unswept, id), gains[s.OwnerID]-s.Count
		}
	}
	if changes := locked.tally(tx, gains); len(changes) > 0 {
		r.mirrors.Deliver(tx, changes...)
	}
	return unswept, nil
}

// Sweep is a job's work: it takes some rows of a retired subject away, and asks to be run again if
// there may be more.
func (r *Roster) Sweep(ctx context.Context, subjectID int64) error {
	users, err := postgres.IDs(ctx, r.db, `SELECT user_id FROM `+r.kind.Rows+` WHERE subject_id = $1 LIMIT $2`, subjectID, sweepSize)
	if err != nil || len(users) == 0 {
		return err
	}
	_, err = r.writes.Apply(ctx, xslices.Map(users, func(userID int64) request {
		return request{subjectID: subjectID, userID: userID, sweeping: true}
	}))
	if err == nil && len(users) == sweepSize {
		return river.JobSnooze(0)
	}
	return err
}

// Trace is a deleted user's places on the rosters.
func (r *Roster) Trace() user.Trace {
	return user.Trace{
		Name: r.kind.Noun + "s",
		Find: `SELECT subject_id FROM ` + r.kind.Rows + ` WHERE user_id = gone.id AND ` + r.kind.At + ` > '-infinity' ORDER BY ` + r.kind.At,
		Erase: func(ctx context.Context, userID int64, subjectIDs []int64) error {
			_, err := r.writes.Apply(ctx, xslices.Map(subjectIDs, func(id int64) request { return request{subjectID: id, userID: userID, sweeping: true} }))
			return err
		},
	}
}
