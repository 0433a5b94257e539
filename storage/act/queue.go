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
	"github.com/renao-social/renao/storage/metric"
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
	names   []string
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

	// Work does about budget units of the tasks, in the transaction that takes them off the queue. A
	// river.JobSnooze has the round tried again, and is not logged.
	Work   func(ctx context.Context, tx *storage.Tx, tasks []T, budget int) (Left[T], error)
	Budget int

	// Ready, if set, has a round put off while it reports false.
	Ready func(ctx context.Context) bool

	// Yield makes it rest that many times as long as it has worked, so that a burst of writes is
	// served first and its tasks merge. A consumer that has fallen a whole round behind does not rest.
	Yield int
}

// Left is what a round has not done.
type Left[T any] struct {
	// Waiting keeps its place at the front. Later, the rest of a long task, lets the others go first.
	Waiting, Later []T
}

// Consume adds a consumer, before the first request.
func Consume[T any](l *Log, c Consumer[T]) {
	Gather(l, c)
	l.workers = append(l.workers, func(ctx context.Context) { c.run(ctx, l) })
}

// Gather adds a consumer whose tasks wait until a round is called for.
func Gather[T any](l *Log, c Consumer[T]) (round func(ctx context.Context) (more bool, err error)) {
	l.names = append(l.names, c.Name)
	l.plans = append(l.plans, func(tx *storage.Tx, acts []Act) { c.enqueue(tx, c.Plan(tx, acts), 0) })
	return func(ctx context.Context) (bool, error) {
		waiting, err := c.round(ctx, l.db, c.Budget)
		return waiting != none, err
	}
}

// enqueue adds a row under an id that has become free, or with 0 at the back.
func (c Consumer[T]) enqueue(tx *storage.Tx, tasks []T, id int64) {
	if len(tasks) > 0 {
		encoded, _ := json.Marshal(tasks) // numbers and strings can't fail
		tx.Last().Queue(`INSERT INTO act_tasks VALUES ($1, coalesce(nullif($2::bigint, 0), nextval('act_task_ids')), $3, $4)`, c.Name, id, encoded, len(tasks))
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
		backlog, err := c.round(ctx, l.db, budget)
		took := time.Since(began)
		if err == nil && took < storage.Timeout/4 {
			budget = min(2*budget, c.Budget)
		}
		rest = min(time.Duration(c.Yield)*took, time.Second)
		switch _, snoozed := errors.AsType[*river.JobSnoozeError](err); {
		case errors.Is(err, context.DeadlineExceeded): // a round that can't finish in time must not come back the same
			budget, rest = max(budget/2, 1), pollInterval
		case snoozed || err != nil && storage.Away(err):
			rest = pollInterval
		case err != nil:
			l.log.Error("tasks could not be done, and will be tried again", "consumer", c.Name, "error", err)
			rest = storage.Timeout
		case backlog == behind:
			rest = 0
		case backlog == none:
			rest = max(rest, pollInterval)
		}
	}
}

// backlog is how much is waiting after a round.
type backlog int

const (
	none backlog = iota
	some
	behind // more than the round could take
)

func (c Consumer[T]) round(ctx context.Context, db *storage.DB, budget int) (waiting backlog, err error) {
	limited, cancel := context.WithTimeout(ctx, storage.Timeout)
	defer cancel()
	if first, err := storage.IDs(limited, db, `SELECT id FROM act_tasks WHERE consumer = $1 LIMIT 1`, c.Name); len(first) == 0 || c.Ready != nil && !c.Ready(ctx) {
		return none, err
	}
	err = db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		var mine bool
		if err := tx.QueryRow(ctx, `SELECT pg_try_advisory_xact_lock(hashtext('act_tasks'), hashtext($1))`, c.Name).Scan(&mine); !mine {
			return err
		}
		ids, tasks, err := collect[T](tx.Query(ctx, `
			WITH taken AS (
				DELETE FROM act_tasks WHERE consumer = $1 AND id = ANY (ARRAY(
					SELECT id FROM (
						SELECT id, sum(size) OVER (ORDER BY id) - size AS before FROM act_tasks WHERE consumer = $1 ORDER BY id LIMIT $2
					) AS oldest WHERE before < $3))
				RETURNING id, tasks)
			SELECT id, tasks FROM taken ORDER BY id`, c.Name, rowsTaken, tasksTaken))
		if err != nil || len(tasks) == 0 {
			return err
		}
		left, err := c.Work(ctx, tx, tasks, budget)
		c.enqueue(tx, left.Waiting, ids[0])
		c.enqueue(tx, left.Later, 0)
		if len(ids) == rowsTaken || len(tasks) >= tasksTaken {
			waiting = behind
		} else if len(left.Waiting)+len(left.Later) > 0 {
			waiting = some
		}
		return err
	})
	return waiting, err
}

// Waiting returns the tasks of a consumer that are yet to be done, for which an audit must allow.
func Waiting[T any](ctx context.Context, q storage.Querier, consumer string) ([]T, error) {
	_, tasks, err := collect[T](q.Query(ctx, `SELECT id, tasks FROM act_tasks WHERE consumer = $1`, consumer))
	return tasks, err
}

func collect[T any](rows pgx.Rows, _ error) (ids []int64, all []T, err error) { // the rows carry the error
	var id int64
	var encoded []byte
	_, err = pgx.ForEachRow(rows, []any{&id, &encoded}, func() error {
		var tasks []T
		err := json.Unmarshal(encoded, &tasks)
		ids, all = append(ids, id), append(all, tasks...)
		return err
	})
	return ids, all, err
}

// Measure brings the metric of waiting tasks up to date. It counts up to 100,000 rows of each consumer.
func (l *Log) Measure(ctx context.Context) {
	sizes, _ := storage.IDs(ctx, l.db, `
		SELECT (SELECT coalesce(sum(size), 0) FROM (SELECT size FROM act_tasks WHERE consumer = name LIMIT 100000) AS rows) FROM unnest($1::text[]) AS name`, l.names)
	metric.TasksWaiting.Reset() // without an answer, no figure is better than an old one
	for i, size := range sizes {
		metric.TasksWaiting.WithLabelValues(l.names[i]).Set(float64(size))
	}
}
