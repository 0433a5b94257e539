package outbox_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
)

var errRefused = errors.New("refused")

// remote is another server, and a sender to it whose rounds and clock the test drives.
type remote struct {
	t      *testing.T
	db     *postgres.DB
	sender outbox.Worker

	answer   func(tasks []int64) error
	requests [][]int64
	accepted []int64
}

func newRemote(t *testing.T, answer func(tasks []int64) error) *remote {
	t.Parallel()
	db, err := postgres.Open(t.Context(), testenv.Database(t), nil)
	require.NoError(t, err)
	t.Cleanup(db.Close)
	r := &remote{t: t, db: db, answer: answer}
	r.sender = r.newSender()
	return r
}

func (r *remote) newSender() outbox.Worker {
	return outbox.NewSender(r.db, slog.New(slog.DiscardHandler), outbox.Sender[int64]{
		Queue: queue, BatchSize: 100, Timeout: time.Minute,
		Send: func(_ context.Context, tasks []int64) error {
			r.requests = append(r.requests, tasks)
			err := r.answer(tasks)
			if err == nil {
				r.accepted = append(r.accepted, tasks...)
			}
			return err
		},
	})
}

// span returns the numbers from one up to, and without, another.
func span(from, to int64) (tasks []int64) {
	for task := from; task < to; task++ {
		tasks = append(tasks, task)
	}
	return tasks
}

func (r *remote) add(tasks ...int64) {
	require.NoError(r.t, r.db.Write(r.t.Context(), func(_ context.Context, tx *postgres.Tx) error {
		queue.Add(tx, tasks...)
		return nil
	}))
}

// run sends all that is due.
func (r *remote) run() {
	for more := true; more; {
		var err error
		more, err = r.sender.Round(r.t.Context())
		require.NoError(r.t, err)
	}
}

// pass lets time pass in steps, by moving the stored times back, and sends what is due after each.
func (r *remote) pass(steps int, step time.Duration) {
	for range steps {
		_, err := r.db.Exec(r.t.Context(), `
			WITH batches AS (
				UPDATE outbox_batches SET due_at = due_at - $1::interval,
				       first_failed_at = first_failed_at - $1::interval, last_failed_at = last_failed_at - $1::interval)
			UPDATE outbox_senders SET resume_at = resume_at - $1::interval, accepted_at = accepted_at - $1::interval`,
			step)
		require.NoError(r.t, err)
		r.run()
	}
}

func (r *remote) waiting() []int64 {
	tasks, err := queue.Waiting(r.t.Context(), r.db)
	require.NoError(r.t, err)
	return tasks
}

func (r *remote) deadLetters() []*outbox.DeadLetter {
	letters, err := outbox.DeadLetters{DB: r.db}.List(r.t.Context(), 0, 10)
	require.NoError(r.t, err)
	return letters
}

func accept([]int64) error { return nil }

func refuse(refused func(task int64) bool) func([]int64) error {
	return func(tasks []int64) error {
		if slices.ContainsFunc(tasks, refused) {
			return errRefused
		}
		return nil
	}
}

func TestAnAuditAllowsForATaskWhereverItWaits(t *testing.T) {
	r := newRemote(t, func([]int64) error { return outbox.ErrLater })
	r.add(1) // in a batch
	r.run()
	r.add(2) // in its queue
	r.run()
	r.add(3) // not yet relayed
	unqueued, err := outbox.UnqueuedIDs(t.Context(), r.db, queue, []int64{5, 1, 2, 3, 4})
	require.NoError(t, err)
	require.Equal(t, []int64{5, 4}, unqueued)
}

func TestAServerThatWasDownGetsEverythingInOrderAndInFullBatches(t *testing.T) {
	r := newRemote(t, func([]int64) error { return outbox.ErrLater })
	for chunk := range slices.Chunk(span(0, 2500), 50) {
		r.add(chunk...)
		r.pass(1, time.Second)
	}
	require.Less(t, len(r.requests), 15, "the pauses grow")

	r.answer, r.requests = accept, nil
	r.pass(1, 30*time.Second)
	require.Equal(t, span(0, 2500), r.accepted)
	require.Len(t, r.requests, 26)
	require.Empty(t, r.waiting())
}

func TestAServerThatRefusesEverythingForDaysIsSparedAndLosesNothing(t *testing.T) {
	r := newRemote(t, func([]int64) error { return errRefused })
	for chunk := range slices.Chunk(span(0, 3000), 50) {
		r.add(chunk...)
		r.pass(1, time.Minute)
	}
	require.Less(t, len(r.requests), 150)
	r.pass(3, 24*time.Hour)
	require.Len(t, r.waiting(), 3000)

	r.answer = accept
	r.pass(2, 30*time.Second)
	require.ElementsMatch(t, span(0, 3000), r.accepted)
	require.Empty(t, r.deadLetters())
}

func TestARefusedTaskHoldsUpNoOtherAndIsSetAsideAfterADay(t *testing.T) {
	for name, refused := range map[string]int64{"first": 0, "middle": 142, "last": 299} {
		t.Run(name, func(t *testing.T) {
			r := newRemote(t, refuse(func(task int64) bool { return task == refused }))
			r.add(span(0, 300)...)
			r.run()
			r.pass(1, time.Second)
			require.Len(t, r.accepted, 299)

			r.pass(20, time.Minute)
			r.add(300)
			r.run()
			require.Contains(t, r.accepted, int64(300), "its retries have paused nothing")
			require.Equal(t, []int64{refused}, r.waiting())

			r.pass(1, 24*time.Hour)
			require.Empty(t, r.waiting())
			letters := r.deadLetters()
			require.Len(t, letters, 1)
			require.Equal(t, "refused", letters[0].Error)

			r.answer = accept
			_, err := outbox.DeadLetters{DB: r.db}.Retry(t.Context(), nil)
			require.NoError(t, err)
			r.run()
			require.ElementsMatch(t, span(0, 301), r.accepted)
		})
	}
}

func TestManyRefusedTasksLetTheOthersThrough(t *testing.T) {
	r := newRemote(t, refuse(func(task int64) bool { return task < 200 && task%3 == 0 }))
	r.add(span(0, 300)...)
	r.run()
	r.pass(3, time.Second)
	require.Len(t, r.accepted, 300-67)
}

func TestALoneTaskIsRetriedAfterASecondAndThenLessOftenUpToAMinute(t *testing.T) {
	r := newRemote(t, func([]int64) error { return errRefused })
	r.add(1)
	var delays []int
	for range 8 {
		r.pass(1, time.Minute)
		var seconds int
		require.NoError(t, r.db.QueryRow(t.Context(),
			`SELECT extract(epoch FROM due_at - last_failed_at)::int FROM outbox_batches`).Scan(&seconds))
		delays = append(delays, seconds)
	}
	require.Equal(t, []int{1, 2, 4, 8, 16, 32, 60, 60}, delays)
}

type askedToWait time.Duration

func (askedToWait) Error() string               { return "busy" }
func (d askedToWait) RetryAfter() time.Duration { return time.Duration(d) }

func TestRetryAfterPausesEveryNodeForAtMostTenMinutes(t *testing.T) {
	r := newRemote(t, func([]int64) error { return askedToWait(time.Hour) })
	r.add(1)
	r.run()
	r.answer, r.sender = accept, r.newSender()
	r.add(2)
	r.pass(1, 8*time.Minute)
	require.Empty(t, r.accepted)
	r.pass(1, 2*time.Minute)
	require.Equal(t, []int64{1, 2}, r.accepted)
}

func TestARequestHoldsNoLockAndAnotherNodeTakesOverOnlyAfterItsLease(t *testing.T) {
	r := newRemote(t, nil)
	r.answer = func([]int64) error {
		var held int
		require.NoError(t, r.db.QueryRow(t.Context(), `
			SELECT count(*) FROM pg_stat_activity
			WHERE datname = current_database() AND state = 'idle in transaction'`).Scan(&held))
		require.Zero(t, held)

		r.answer, r.sender = accept, r.newSender()
		r.add(2)
		r.run()
		require.Empty(t, r.accepted)
		r.pass(1, 2*time.Minute)
		require.Equal(t, []int64{1, 2}, r.accepted)
		return askedToWait(time.Hour) // which comes too late to count
	}
	r.add(1)
	r.run()
	r.add(3)
	r.run()
	require.Equal(t, []int64{1, 2, 3}, r.accepted)
}

func TestANodeThatStopsDuringARequestHandsItsBatchOn(t *testing.T) {
	r := newRemote(t, accept)
	r.add(1, 2)
	running, stop := context.WithCancel(t.Context())
	stopping := outbox.NewSender(r.db, slog.New(slog.DiscardHandler), outbox.Sender[int64]{
		Queue: queue, BatchSize: 100, Timeout: time.Hour,
		Send: func(ctx context.Context, _ []int64) error {
			stop()
			<-ctx.Done()
			return ctx.Err()
		},
	})
	_, err := stopping.Round(running)
	require.NoError(t, err)
	r.pass(1, time.Second)
	require.Equal(t, [][]int64{{1, 2}}, r.requests)
}
