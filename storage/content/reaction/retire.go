package reaction

import (
	"context"

	"github.com/riverqueue/river"

	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Retire closes subjects as they are deleted, and has a job take their likes away.
func (s *Store) Retire(ctx context.Context, tx *postgres.Tx, subjectIDs ...int64) error {
	unswept, err := s.Roster.Retire(ctx, tx, subjectIDs...)
	for _, id := range unswept {
		tx.Enqueue(sweepJob{SubjectID: id})
	}
	return err
}

type sweepJob struct {
	SubjectID int64 `json:"subject_id"`
}

func (sweepJob) Kind() string { return "like.sweep" }

// RegisterJobs has the likes of retired subjects taken away.
func (s *Store) RegisterJobs(registry *jobs.Registry) {
	jobs.Handle(registry, func(ctx context.Context, job *river.Job[sweepJob]) error { return s.Sweep(ctx, job.Args.SubjectID) })
}
