package like

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/jobs"
)

const sweepSize = 2000

// Retire closes a subject, once, as it is deleted. Its likes stop counting for its owner at once, and
// a job takes the rows away, of which there may be millions.
func (s *Store) Retire(ctx context.Context, tx *storage.Tx, subjectID int64) error {
	var ownerID, count int64
	var statements pgx.Batch
	statements.Queue(`SELECT owner_id, count FROM like_subjects WHERE id = $1 FOR NO KEY UPDATE`, subjectID).
		QueryRow(func(row pgx.Row) error { return row.Scan(&ownerID, &count) })
	totals := s.lockTotals(&statements, []int64{subjectID})
	statements.Queue(`UPDATE like_subjects SET retired = true WHERE id = $1`, subjectID)
	if err := tx.Send(ctx, &statements); err != nil || count == 0 {
		return err
	}
	tx.Enqueue(sweepJob{SubjectID: subjectID})
	totals.add(ownerID, -count)
	s.mirrors.Deliver(tx, totals.save(tx)...)
	return nil
}

type sweepJob struct {
	SubjectID int64 `json:"subject_id"`
}

func (sweepJob) Kind() string { return "like.sweep" }

// RegisterJobs has the likes of retired subjects taken away.
func (s *Store) RegisterJobs(registry *jobs.Registry) {
	jobs.Handle(registry, func(ctx context.Context, job *river.Job[sweepJob]) error {
		subjectID := job.Args.SubjectID
		likers, err := storage.IDs(ctx, s.db, `SELECT user_id FROM likes WHERE subject_id = $1 LIMIT $2`, subjectID, sweepSize)
		if err != nil || len(likers) == 0 {
			return err
		}
		_, err = s.commit(ctx, storage.Column(likers, func(userID int64) request {
			return request{subjectID: subjectID, userID: userID, sweeping: true}
		}))
		if err == nil && len(likers) == sweepSize {
			return river.JobSnooze(0)
		}
		return err
	})
}
