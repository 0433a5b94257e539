// Package jobs runs, on River, the work that needs its own retries or runs on a schedule: mail, sweeps and
// purges. A job runs at least once, on any node and in any order. Its kind and its arguments are stored
// data, which later releases must read.
package jobs

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/renao-social/renao/internal/lib/metrics"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// Timeout bounds one run of a job. It is short because a job whose node was killed is handed to
	// another only once it has certainly timed out. Longer work enqueues its own remainder.
	Timeout = 10 * time.Second

	defaultPoolSize = 4
	workers         = 200

	outwardQueue   = "outward"
	outwardWorkers = 20
)

// Outward is embedded in a job that waits for another server. Such jobs have workers of their own, so
// that a slow server holds up no other work, and are given up after about an hour and a quarter.
type Outward struct{}

// InsertOpts implements river.JobArgsWithInsertOpts.
func (Outward) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: outwardQueue, MaxAttempts: 8}
}

// Repeat runs a job's steps until there are no more. If that takes long it snoozes the job, which
// then continues with a fresh Timeout.
func Repeat(step func() (more bool, err error)) error {
	for began := time.Now(); time.Since(began) < Timeout/5; {
		if more, err := step(); err != nil || !more {
			return err
		}
	}
	return river.JobSnooze(0)
}

// Handler works one kind of job.
type Handler struct {
	register func(*river.Workers)
	schedule *river.PeriodicJob // or nil
}

// Handle returns the handler of the jobs whose arguments are a T.
func Handle[T river.JobArgs](work func(ctx context.Context, job *river.Job[T]) error) Handler {
	return Handler{register: func(all *river.Workers) { river.AddWorker(all, river.WorkFunc(work)) }}
}

// Periodic is Handle for a job that the leader enqueues at an interval. Runs may overlap.
// T only gives the job its kind.
func Periodic[T river.JobArgs](interval time.Duration, work func(ctx context.Context) error) Handler {
	h := Handle(func(ctx context.Context, _ *river.Job[T]) error { return work(ctx) })
	h.schedule = river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return *new(T), &river.InsertOpts{MaxAttempts: 1} },
		&river.PeriodicJobOpts{RunOnStart: true})
	return h
}

// Purge returns a periodic job that deletes the rows of a table whose expires_at has passed, up to 100,000 a minute.
func Purge[T river.JobArgs](db *postgres.DB, table string) Handler {
	return Periodic[T](time.Minute, func(ctx context.Context) error {
		_, err := db.Exec(ctx, fmt.Sprintf(`
			DELETE FROM %[1]s
			WHERE ctid = ANY (ARRAY(SELECT ctid FROM %[1]s
			                        WHERE expires_at < now() LIMIT 100000 FOR UPDATE SKIP LOCKED))`,
			pgx.Identifier{table}.Sanitize()))
		return err
	})
}

// Start runs jobs until ctx ends; wait then blocks until the running ones have finished. The queue has
// connections of its own, so that it keeps moving when requests hold all of the others. A poolSize of 0
// gives it the default number.
func Start(
	ctx context.Context, db *postgres.DB, log *slog.Logger, handlers []Handler, poolSize int32,
) (wait func(), err error) {
	config := &river.Config{
		Workers: river.NewWorkers(),
		Queues: map[string]river.QueueConfig{
			river.QueueDefault: {MaxWorkers: workers},
			outwardQueue:       {MaxWorkers: outwardWorkers},
		},
		FetchCooldown:               10 * time.Millisecond,
		FetchPollInterval:           250 * time.Millisecond,
		FetchOnlyKnownKinds:         true, // during an upgrade, a newer node's jobs wait for a newer node
		JobTimeout:                  Timeout,
		RescueStuckJobsAfter:        Timeout + 5*time.Second,
		SoftStopTimeout:             2 * time.Second,
		CompletedJobRetentionPeriod: time.Minute,
		Logger:                      slog.New(riverLog{log.Handler(), new(sync.Map)}),
	}
	for _, h := range handlers {
		h.register(config.Workers)
		if h.schedule != nil {
			config.PeriodicJobs = append(config.PeriodicJobs, h.schedule)
		}
	}
	connections := db.Config()
	connections.MaxConns = cmp.Or(poolSize, defaultPoolSize)
	connections.AfterConnect = nil
	connections.ConnConfig.Tracer = nil
	pool, err := pgxpool.NewWithConfig(ctx, connections)
	if err != nil {
		return nil, err
	}
	client, err := river.NewClient(riverpgxv5.New(pool), config)
	if err == nil {
		err = client.Start(ctx)
	}
	if err != nil {
		pool.Close()
		return nil, fmt.Errorf("start the job queue: %w", err)
	}
	return func() {
		<-client.Stopped()
		pool.Close()
	}, nil
}

// Measure updates the job lag metric.
func Measure(ctx context.Context, db *postgres.DB) {
	type lag struct {
		Queue   string
		Seconds float64
	}
	lags, _ := postgres.Collect[lag](ctx, db, `
		SELECT name, coalesce((
			SELECT greatest(extract(epoch FROM now() - scheduled_at), 0) FROM river_job
			WHERE state = 'available' AND queue = name AND priority = 1 ORDER BY scheduled_at LIMIT 1), 0)
		FROM unnest($1::text[]) AS name`, []string{river.QueueDefault, outwardQueue})
	metrics.JobLag.Reset() // if the query failed, report nothing rather than stale values
	for _, l := range lags {
		metrics.JobLag.WithLabelValues(l.Queue).Set(l.Seconds)
	}
}
