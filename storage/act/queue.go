package act

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/jobs"
)

const (
	pollInterval = 250 * time.Millisecond

	// A round takes the oldest rows, up to the one with which it has this many tasks.
	tasksTaken = 20_000
	rowsTaken  = 2000
)

// Log hands acts to their consumers. Its queue is a table of its own rather than River's, whose jobs
// run one by one: here a round takes all that is waiting, so a storm of likes is one notification's work.
type Log struct {
	db      *storage.DB
	log     *slog.Logger
	plans   []func(tx *storage.Tx, acts []Act)
	workers []func(ctx context.Context)
}

// NewLog returns a log without consumers.
func NewLog(db *storage.DB, log *slog.Logger) *Log { return &Log{db: db, log: log} }

// Record tells the consumers of acts that happen if, and only if, tx commits.
func (l *Log) Record(tx *storage.Tx, acts ...Act) {
	for _, plan := range l.plans {
		plan(tx, acts)
	}
}

// RegisterJobs has the consumers' tasks worked, by one node at a time for each.
func (l *Log) RegisterJobs(registry *jobs.Registry) {
	for _, work := range l.workers {
		registry.Loop(work)
	}
}

// Consumer is one that hears of acts. Its name and the JSON of T are stored data.
type Consumer[T any] struct {
	Name string

	// Plan runs in the transaction that records the acts, so it must be quick.
	Plan func(tx *storage.Tx, acts []Act) []T

	// Work does about budget units of the tasks, in the transaction that takes them off the queue, and
	// returns what is left. A river.JobSnooze has the round tried again, and is not logged.
	Work   func(ctx context.Context, tx *storage.Tx, tasks []T, budget int) (left []T, err error)
	Budget int

	// Yield makes it rest that many times as long as it has worked, so that a burst of writes is
	// served first and its tasks merge. A consumer that has fallen a whole round behind does not rest.
	Yield int
}

// Consume adds a consumer, before the first request.
func Consume[T any](l *Log, c Consumer[T]) {
	l.plans = append(l.plans, func(tx *storage.Tx, acts []Act) { c.enqueue(tx, c.Plan(tx, acts)) })
	l.workers = append(l.workers, func(ctx context.Context) { c.run(ctx, l) })
}

func (c Consumer[T]) enqueue(tx *storage.Tx, tasks []T) {
	if len(tasks) > 0 {
		encoded, _ := json.Marshal(tasks) // numbers and strings can't fail
		tx.Last().Queue(`INSERT INTO act_tasks (consumer, tasks, size) VALUES ($1, $2, $3)`, c.Name, encoded, len(tasks))
	}
}

func (c Consumer[T]) run(ctx context.Context, l *Log) {
	for budget, rest := c.Budget, pollInterval; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(rest):
		}
		began := time.Now()
		taken, left, err := c.round(ctx, l.db, budget)
		rest = min(time.Duration(c.Yield)*time.Since(began), time.Second)
		switch _, snoozed := errors.AsType[*river.JobSnoozeError](err); {
		case errors.Is(err, context.DeadlineExceeded): // a round that can't finish in time must not come back the same
			budget, rest = max(budget/2, 1), time.Second
		case snoozed || err != nil && storage.Away(err):
			rest = pollInterval
		case err != nil:
			l.log.Error("tasks could not be done, and will be tried again", "consumer", c.Name, "error", err)
			rest = storage.Timeout
		case taken >= tasksTaken:
			rest = 0
		case left == 0:
			budget, rest = min(2*budget, c.Budget), max(rest, pollInterval)
		}
	}
}

func (c Consumer[T]) round(ctx context.Context, db *storage.DB, budget int) (taken, left int, err error) {
	limited, cancel := context.WithTimeout(ctx, storage.Timeout)
	defer cancel()
	if waiting, err := storage.IDs(limited, db, `SELECT id FROM act_tasks WHERE consumer = $1 LIMIT 1`, c.Name); len(waiting) == 0 {
		return 0, 0, err
	}
	err = db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		var mine bool
		if err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(hashtext('act_tasks'), hashtext($1))`, c.Name).Scan(&mine); !mine {
			return err
		}
		tasks, err := collect[T](tx.Query(ctx, `
			WITH taken AS (
				DELETE FROM act_tasks WHERE consumer = $1 AND id = ANY (ARRAY(
					SELECT id FROM (
						SELECT id, sum(size) OVER (ORDER BY id) - size AS before FROM act_tasks WHERE consumer = $1 ORDER BY id LIMIT $2
					) AS oldest WHERE before < $3))
				RETURNING id, tasks)
			SELECT tasks FROM taken ORDER BY id`, c.Name, rowsTaken, tasksTaken))
		if taken = len(tasks); err != nil || taken == 0 {
			return err
		}
		tasks, err = c.Work(ctx, tx, tasks, budget)
		left = len(tasks)
		c.enqueue(tx, tasks)
		return err
	})
	return taken, left, err
}

// Waiting returns the tasks of a consumer that are yet to be done, for which an audit must allow.
func Waiting[T any](ctx context.Context, q storage.Querier, consumer string) ([]T, error) {
	return collect[T](q.Query(ctx, `SELECT tasks FROM act_tasks WHERE consumer = $1`, consumer))
}

func collect[T any](rows pgx.Rows, _ error) (all []T, err error) { // the rows carry the error
	var encoded []byte
	_, err = pgx.ForEachRow(rows, []any{&encoded}, func() error {
		var tasks []T
		err := json.Unmarshal(encoded, &tasks)
		all = append(all, tasks...)
		return err
	})
	return all, err
}
