package act_test

import (
	"context"
	"log/slog"
	"sync"
	"testing"

	"github.com/riverqueue/river"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/testenv"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/act"
	"github.com/renao-social/renao/storage/jobs"
)

func TestMain(m *testing.M) { testenv.Main(m) }

type idleJob struct{}

func (idleJob) Kind() string { return "idle" }

func TestTasksAreDoneInOrderThroughTimeoutsAndALongBacklog(t *testing.T) {
	db, err := storage.Open(t.Context(), testenv.Database(t), nil)
	require.NoError(t, err)
	defer db.Close()

	const total, fullBudget = 2500, 400 // more rows than a round takes
	var mu sync.Mutex
	var done []int64
	var budgets []int
	log := act.NewLog(db, slog.Default())
	act.Consume(log, act.Consumer[int64]{
		Name: "test", Budget: fullBudget,
		Plan: func(_ *storage.Tx, acts []act.Act) []int64 { return []int64{acts[0].Subject} },
		Work: func(_ context.Context, _ *storage.Tx, tasks []int64, budget int) (act.Left[int64], error) {
			mu.Lock()
			defer mu.Unlock()
			if budgets = append(budgets, budget); len(budgets) <= 2 {
				return act.Left[int64]{}, context.DeadlineExceeded
			}
			n := min(budget, len(tasks))
			done = append(done, tasks[:n]...)
			return act.Left[int64]{Waiting: tasks[n:]}, nil
		},
	})
	var want []int64
	require.NoError(t, db.Write(t.Context(), func(_ context.Context, tx *storage.Tx) error {
		for subject := range int64(total) {
			log.Record(tx, act.Act{Subject: subject})
			want = append(want, subject)
		}
		return nil
	}))

	registry := jobs.NewRegistry()
	jobs.Handle(registry, func(context.Context, *river.Job[idleJob]) error { return nil }) // River starts only with a worker
	log.RegisterJobs(registry)
	stop, err := registry.Start(t.Context(), db, slog.Default())
	require.NoError(t, err)
	testenv.Await(t, "the queue to empty", func() bool {
		waiting, err := act.Waiting[int64](t.Context(), db, "test")
		return err == nil && len(waiting) == 0
	})
	stop()
	require.Equal(t, want, done)
	require.Equal(t, []int{fullBudget, fullBudget / 2, fullBudget / 4}, budgets[:3])
	require.Contains(t, budgets[3:], fullBudget, "the budget recovers while tasks are still waiting")
}
