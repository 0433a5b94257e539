package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"

	"github.com/renao-social/renao/internal/lib/metrics"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Log hands acts to their consumers. Its queue is a table of its own rather than River's, whose jobs
// run one by one: here a round takes all that is waiting, so a storm of likes is one notification's work.
type Log struct {
	db      *postgres.DB
	log     *slog.Logger
	names   []string
	plans   []func(tx *postgres.Tx, acts []Act)
	workers []func(ctx context.Context)
}

// NewLog returns a log without consumers.
func NewLog(db *postgres.DB, log *slog.Logger) *Log { return &Log{db: db, log: log} }

// Record tells the consumers of acts that happen if, and only if, tx commits.
func (l *Log) Record(tx *postgres.Tx, acts ...Act) {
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
	Plan func(tx *postgres.Tx, acts []Act) []T

	// Work does about budget units of the tasks, in the transaction that takes them off the queue. A task
	// that keeps making it fail becomes a dead letter, unless the error is ErrLater.
	Work   func(ctx context.Context, tx *postgres.Tx, tasks []T, budget int) (Left[T], error)
	Budget int

	// Ready, if set, has a round put off while it reports false.
	Ready func(ctx context.Context) bool

	// Yield makes it rest that many times as long as it has worked, so that a burst of writes is
	// served first and its tasks merge. A consumer that has fallen a whole round behind does not rest.
	Yield int
}

// ErrLater is Work's error where another server is to blame, and not a task. The round is tried again,
// and is not logged. Wrapped together with a timeout, it also makes the next round smaller.
var ErrLater = errors.New("the tasks are put off")

// Left is what a round has not done.
type Left[T any] struct {
	// Waiting keeps its place at the front. Later, the rest of a long task, lets the others go first.
	Waiting, Later []T
}

// Consume adds a consumer, before the first request.
func Consume[T any](l *Log, c Consumer[T]) {
	l.workers = append(l.workers, add(l, c).run)
}

// Gather adds a consumer whose tasks wait until a round is called for.
func Gather[T any](l *Log, c Consumer[T]) (round func(ctx context.Context) (more bool, err error)) {
	w := add(l, c)
	return func(ctx context.Context) (bool, error) {
		waiting, err := w.round(ctx)
		return waiting != none, err
	}
}

func add[T any](l *Log, c Consumer[T]) *worker[T] {
	l.names = append(l.names, c.Name)
	l.plans = append(l.plans, func(tx *postgres.Tx, acts []Act) { c.enqueue(tx, c.Plan(tx, acts), 0) })
	return &worker[T]{Consumer: c, db: l.db, log: l.log, budget: c.Budget, limit: noLimit}
}

// enqueue adds a row under an id that has become free, or with 0 at the back.
func (c Consumer[T]) enqueue(tx *postgres.Tx, tasks []T, id int64) {
	if len(tasks) > 0 {
		encoded, _ := json.Marshal(tasks) // numbers and strings can't fail
		tx.Last().Queue(`INSERT INTO act_tasks VALUES ($1, coalesce(nullif($2::bigint, 0), nextval('act_task_ids')), $3, $4)`, c.Name, id, encoded, len(tasks))
	}
}

// Waiting returns the tasks of a consumer that are yet to be done, for which an audit must allow.
func Waiting[T any](ctx context.Context, q postgres.Querier, consumer string) ([]T, error) {
	rows, err := postgres.Collect[row](ctx, q, `SELECT id, tasks FROM act_tasks WHERE consumer = $1`, consumer)
	tasks, _ := decode[T](rows) // the consumer deals with what can't be read
	return tasks, err
}

// row is one of act_tasks.
type row struct {
	ID    int64
	Tasks []byte
}

// decode returns the rows' tasks, and a dead letter for each row that can't be read.
func decode[T any](rows []*row) (all []T, unreadable []DeadLetter) {
	for _, r := range rows {
		var tasks []T
		if err := json.Unmarshal(r.Tasks, &tasks); err != nil {
			unreadable = append(unreadable, DeadLetter{Tasks: r.Tasks, Error: err.Error()})
		} else {
			all = append(all, tasks...)
		}
	}
	return all, unreadable
}

// Measure brings the metrics of waiting tasks and dead letters up to date. It counts up to 100,000 rows of each consumer.
func (l *Log) Measure(ctx context.Context) {
	type backlog struct {
		Consumer      string
		Waiting, Dead float64
	}
	backlogs, _ := postgres.Collect[backlog](ctx, l.db, `
		SELECT name, (SELECT coalesce(sum(size), 0) FROM (SELECT size FROM act_tasks WHERE consumer = name LIMIT 100000) AS rows),
		       (SELECT count(*) FROM (SELECT FROM dead_letters WHERE consumer = name LIMIT 100000) AS rows)
		FROM unnest($1::text[]) AS name`, l.names)
	metrics.TasksWaiting.Reset() // without an answer, no figure is better than an old one
	metrics.DeadLetters.Reset()
	for _, b := range backlogs {
		metrics.TasksWaiting.WithLabelValues(b.Consumer).Set(b.Waiting)
		metrics.DeadLetters.WithLabelValues(b.Consumer).Set(b.Dead)
	}
}
