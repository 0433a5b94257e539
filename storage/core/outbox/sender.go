package outbox

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// batchesTaken is how many batches leave the queue at once. The rest of a backlog stays there.
	batchesTaken = 20

	// retryInterval is how often a sender looks for a retry that has become due.
	retryInterval = 500 * time.Millisecond

	takeOverInterval = 2 * time.Second

	// stopGrace is how long a node that is stopping waits for an answer, which saves sending the batch again.
	stopGrace = 3 * time.Second
)

// Sender says how a queue's tasks are sent to a server that may be slow, down or refuse some of them.
//
// All nodes together send one batch at a time, and hold no connection and no lock meanwhile. Batches are
// formed just before they are sent, so a slower server gets fuller ones. They go in order until one fails.
type Sender[T any] struct {
	Queue     Queue[T]
	BatchSize int

	// Send returns nil once the server has accepted all of the tasks. Its context ends after Timeout.
	// It may return ErrLater if the server has not seen them, ErrTooLarge, or an error with a RetryAfter.
	Send    func(ctx context.Context, tasks []T) error
	Timeout time.Duration
}

// ErrTooLarge is Send's error for several tasks that don't fit in one request. They are split at once.
var ErrTooLarge = errors.New("the batch is too large")

// NewSender returns a sender's worker, for a Dispatcher.
func NewSender[T any](db *postgres.DB, log *slog.Logger, s Sender[T]) Worker {
	w := &sender[T]{Sender: s}
	w.worker = newWorker(db, log, Consumer[T]{
		Queue: s.Queue, Ready: w.needsBatches, Work: w.formBatches, Budget: batchesTaken * s.BatchSize,
	})
	return w
}

// TakeOver returns a loop that puts a sender's open batches at the back of their queue, for a node that does the
// queue with a Consumer instead. It repeats, since other nodes may still run the sender.
func (q Queue[T]) TakeOver(db *postgres.DB) loop.Loop {
	return loop.Loop{Name: string(q) + " takeover", Interval: takeOverInterval, Step: func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, postgres.Timeout)
		defer cancel()
		_, err := db.Exec(ctx, `
			WITH taken AS (
				DELETE FROM outbox_batches WHERE (consumer, id, start) IN (
					SELECT consumer, id, start FROM outbox_batches WHERE consumer = $1 ORDER BY id, start LIMIT $2)
				RETURNING *)
			INSERT INTO act_tasks (consumer, id, tasks, size)
			SELECT consumer, nextval('act_task_ids'), tasks, size FROM taken ORDER BY taken.id, start`, q, rowsTaken)
		return err
	}}
}

type sender[T any] struct {
	Sender[T]
	worker *worker[T] // moves tasks from the queue to outbox_batches

	// Only the loop uses these.
	lastFailed bool
	warnedAt   time.Time
}

// batch is a row of outbox_batches that this node has claimed.
type batch struct {
	ID           int64
	Start, Size  int
	Tasks        []byte
	Failures     int
	FailedBefore bool          // it, or the batch that it was part of
	FailingFor   time.Duration // since then

	// OthersAccepted says that the server has accepted another batch since this one last failed.
	OthersAccepted bool

	ServerFailures int
	Lease          time.Time
}

func (s *sender[T]) loop() loop.Loop {
	return loop.Loop{Name: string(s.Queue), Interval: retryInterval, Wake: s.worker.wake, Step: s.drain}
}

func (s *sender[T]) drain(ctx context.Context) (err error) {
	for more := true; more && err == nil && ctx.Err() == nil; {
		more, err = s.round(ctx)
	}
	return err
}

func (s *sender[T]) Round(ctx context.Context) (bool, error) {
	if _, err := relay(ctx, s.worker.db); err != nil {
		return false, err
	}
	return s.round(ctx)
}

// round sends one batch, if one is due and no other node is sending.
func (s *sender[T]) round(ctx context.Context) (sent bool, err error) {
	if _, err := s.worker.round(ctx); err != nil {
		return false, err
	}
	b, err := s.claim(ctx)
	if b == nil {
		return false, err
	}
	result := s.send(ctx, b)
	s.lastFailed = result != nil
	s.report(b, result)
	return true, s.worker.db.Write(context.WithoutCancel(ctx), func(ctx context.Context, tx *postgres.Tx) error {
		return s.settle(ctx, tx, b, result)
	})
}

// needsBatches reports whether a request could begin now, and every batch has been tried.
func (s *sender[T]) needsBatches(ctx context.Context) (needs bool) {
	ctx, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	err := s.worker.db.QueryRow(ctx, `
		SELECT EXISTS (SELECT FROM act_tasks WHERE consumer = $1)
		   AND NOT EXISTS (SELECT FROM outbox_senders WHERE consumer = $1 AND resume_at > now())
		   AND NOT EXISTS (SELECT FROM outbox_batches WHERE consumer = $1 AND first_failed_at IS NULL)`,
		s.Queue).Scan(&needs)
	return err == nil && needs
}

func (s *sender[T]) formBatches(_ context.Context, tx *postgres.Tx, tasks []T, budget int) (Left[T], error) {
	tasks, left := Take(tasks, budget)
	tx.Last().Queue(`INSERT INTO outbox_senders (consumer) VALUES ($1) ON CONFLICT DO NOTHING`, s.Queue)
	for chunk := range slices.Chunk(tasks, s.BatchSize) {
		tx.Last().Queue(`
			INSERT INTO outbox_batches (consumer, id, tasks, size) VALUES ($1, nextval('act_task_ids'), $2, $3)`,
			s.Queue, encode(chunk), len(chunk))
	}
	return left, nil
}

// claim takes the lease and returns the oldest batch that is due, or nil.
//
// Two rules keep refused tasks from taking every turn. After a failure, tasks that have failed alone go last.
// And after every second failure in a row, batches that have never failed go first.
func (s *sender[T]) claim(ctx context.Context) (*batch, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), postgres.Timeout) // or a stop may strand the lease
	defer cancel()
	claimed, err := postgres.Collect[batch](ctx, s.worker.db, `
		WITH next AS (
			SELECT b.* FROM outbox_batches b JOIN outbox_senders s USING (consumer)
			WHERE consumer = $1 AND b.due_at <= now() AND s.resume_at <= now()
			ORDER BY $2 AND b.size = 1 AND b.failures > 0,
			         s.failures > 0 AND s.failures % 2 = 0 AND b.first_failed_at IS NOT NULL,
			         b.id, b.start
			LIMIT 1)
		UPDATE outbox_senders s SET resume_at = now() + $3::interval FROM next
		WHERE s.consumer = $1 AND s.resume_at <= now()
		RETURNING next.id, next.start, next.size, next.tasks, next.failures,
		          next.first_failed_at IS NOT NULL, coalesce(now() - next.first_failed_at, '0'),
		          coalesce(s.accepted_at > next.last_failed_at, false), s.failures, s.resume_at`,
		s.Queue, s.lastFailed, s.Timeout+postgres.Timeout)
	if err != nil || len(claimed) == 0 {
		return nil, err
	}
	return claimed[0], nil
}

func (s *sender[T]) send(ctx context.Context, b *batch) error {
	var tasks []T
	if err := json.Unmarshal(b.Tasks, &tasks); err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), s.Timeout)
	defer cancel()
	unwatch := context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })
	defer unwatch()
	err := s.Send(limited, tasks)
	if err != nil && ctx.Err() != nil { // the node is stopping, which is no fault of the tasks
		return errors.Join(ErrLater, err)
	}
	return err
}

// report logs a failure at most once a minute, and the end of an outage.
func (s *sender[T]) report(b *batch, result error) {
	switch {
	case result == nil && b.ServerFailures > failuresWithoutPause:
		s.worker.log.Info("batches are accepted again", "consumer", s.Queue)
	case result == nil || errors.Is(result, ErrTooLarge) || errors.Is(result, context.Canceled):
	case time.Since(s.warnedAt) > time.Minute:
		s.warnedAt = time.Now()
		s.worker.log.Warn("a batch was not accepted, and waits in PostgreSQL for a retry",
			"consumer", s.Queue, "tasks", b.Size, "error", result)
	}
}
