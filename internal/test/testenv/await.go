package testenv

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/derived/trending"
)

// Await polls until done reports true, and fails the test after a minute.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for pause := time.Millisecond; !done(); pause = min(2*pause, 100*time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s", what)
		time.Sleep(pause)
	}
}

// setForLater selects the rows of river_job that no worker would take within a test's time.
const setForLater = `attempt = 0 AND scheduled_at > now() + interval '10 seconds'`

// AwaitJobs waits until no job or task is left. That includes the reconciler's first run, which would
// otherwise mend what a test is about to plant. Jobs that were set for later run after the others.
func (s *Site) AwaitJobs() {
	s.t.Helper()
	Await(s.t, "the jobs to finish", func() bool {
		var tasksLeft, jobsLeft bool
		require.NoError(s.t, s.SQL.QueryRow(context.Background(), `
			SELECT EXISTS (SELECT FROM outbox) OR EXISTS (SELECT FROM act_tasks),
			       EXISTS (SELECT FROM river_job WHERE finalized_at IS NULL AND NOT (`+setForLater+`))
			       OR NOT EXISTS (SELECT FROM river_job WHERE kind = 'mirror.reconcile')`).Scan(&tasksLeft, &jobsLeft))
		if tasksLeft {
			s.hurryTasks()
		}
		return !tasksLeft && !jobsLeft && s.hurryJobs() == 0
	})
}

// hurryTasks has the node do its tasks now, and not at its next poll.
func (s *Site) hurryTasks() {
	s.App.Outbox.Wake()
	_, _ = feature.Get[trending.Store](s.App.Features).Rescore(context.Background()) // if it fails, its tasks are left
}

// hurryJobs makes the jobs that were set for later due now, and returns the number of all unfinished jobs.
func (s *Site) hurryJobs() int64 {
	return s.Count(`
		WITH hurried AS (UPDATE river_job SET scheduled_at = now(), state = 'available' WHERE ` + setForLater + `)
		SELECT count(*) FROM river_job WHERE finalized_at IS NULL`)
}
