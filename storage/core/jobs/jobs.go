// Package jobs runs the work that transactions leave behind, on River. A job runs at least once, on
// any node and in any order. Its kind and arguments are stored data: later releases must read them.
package jobs

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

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

	poolSize = 4
	workers  = 200

	outwardQueue, outwardWorkers = "outward", 20
)

// Outward is embedded in a job that waits for another server. Such jobs have workers of their own, so
// that a slow server holds up no other work, and are given up after about an hour and a quarter.
type Outward struct{}

// InsertOpts is River's.
func (Outward) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: outwardQueue, MaxAttempts: 8}
}

// Repeat is for a job's work that comes in steps. It runs them while there are more, and asks for
// the job to be run again if that takes long.
func Repeat(step func() (more bool, err error)) error {
	for began := time.Now(); time.Since(began) < Timeout/5; {
		if more, err := step(); err != nil || !more {
			return err
		}
	}
	return river.JobSnooze(0)
}

// Registry collects the handlers of all features.
type Registry struct {
	workers  *river.Workers
	periodic []*river.PeriodicJob
	loops    []func(ctx context.Context)
}

// NewRegistry returns an empty registry.
func NewRegistry() *Registry { return &Registry{workers: river.NewWorkers()} }

// Handle registers the handler of one kind of job.
func Handle[T river.JobArgs](r *Registry, work func(ctx context.Context, job *river.Job[T]) error) {
	river.AddWorker(r.workers, river.WorkFunc(work))
}

// Periodic has the leader enqueue work at that interval. Runs may overlap. T only names it.
func Periodic[T river.JobArgs](r *Registry, interval time.Duration, work func(ctx context.Context) error) {
	Handle(r, func(ctx context.Context, _ *river.Job[T]) error { return work(ctx) })
	r.periodic = append(r.periodic, river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return *new(T), &river.InsertOpts{MaxAttempts: 1} },
		&river.PeriodicJobOpts{RunOnStart: true}))
}

// Loop has run called on every node, until its context ends. It is for work with a deadline that
// the election of a new leader would miss.
func (r *Registry) Loop(run func(ctx context.Context)) { r.loops = append(r.loops, run) }

// Start works jobs until stop is called, which waits for those that are running. The queue has
// connections of its own, so that it keeps moving when requests hold all of the others.
//
// It also has the database watched, until the queue has stopped: in an outage, only the breaker can
// end a fetch.
func (r *Registry) Start(ctx context.Context, db *postgres.DB, log *slog.Logger) (stop func(), err error) {
	config := db.Config()
	config.MaxConns, config.AfterConnect, config.ConnConfig.Tracer = poolSize, nil, nil
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return nil, err
	}
	client, err := river.NewClient(riverpgxv5.New(pool), &river.Config{
		Workers:                     r.workers,
		PeriodicJobs:                r.periodic,
		Queues:                      map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}, outwardQueue: {MaxWorkers: outwardWorkers}},
		FetchCooldown:               100 * time.Millisecond,
		FetchPollInterval:           250 * time.Millisecond,
		FetchOnlyKnownKinds:         true, // during an upgrade, a newer node's jobs wait for a newer node
		JobTimeout:                  Timeout,
		RescueStuckJobsAfter:        Timeout + 5*time.Second,
		SoftStopTimeout:             2 * time.Second,
		CompletedJobRetentionPeriod: time.Minute,
		Logger:                      slog.New(riverLog{log.Handler(), new(sync.Map)}),
	})
	running, cancel := context.WithCancel(context.WithoutCancel(ctx))
	if err == nil {
		err = client.Start(running)
	}
	if err != nil {
		cancel()
		pool.Close()
		return nil, fmt.Errorf("start the job queue: %w", err)
	}
	var loops sync.WaitGroup
	for _, run := range r.loops {
		loops.Go(func() { run(running) })
	}
	watching, stopWatching := context.WithCancel(context.WithoutCancel(ctx))
	loops.Go(func() { db.Watch(watching, log) })
	return func() {
		cancel()
		<-client.Stopped()
		stopWatching()
		loops.Wait()
		pool.Close()
	}, nil
}

// Measure brings the metric of job lag up to date.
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
	metrics.JobLag.Reset() // without an answer, no figure is better than an old one
	for _, l := range lags {
		metrics.JobLag.WithLabelValues(l.Queue).Set(l.Seconds)
	}
}
