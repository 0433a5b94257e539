package jobs

import (
	"context"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/renao-social/renao/storage/core/postgres"
)

// inserter has no pool, and so can only insert within the transactions that it is given.
var inserter = sync.OnceValues(func() (*river.Client[pgx.Tx], error) {
	return river.NewClient(riverpgxv5.New(nil), &river.Config{FetchCooldown: river.FetchCooldownMin})
})

// pending holds a transaction's jobs, which are inserted together.
type pending []river.InsertManyParams

// Enqueue adds a job that exists if, and only if, the transaction commits.
func Enqueue(tx *postgres.Tx, job river.JobArgs) { enqueue(tx, job, nil) }

// EnqueueAfter is Enqueue for a job that runs after a delay.
func EnqueueAfter(tx *postgres.Tx, delay time.Duration, job river.JobArgs) {
	enqueue(tx, job, &river.InsertOpts{ScheduledAt: time.Now().Add(delay)})
}

func enqueue(tx *postgres.Tx, job river.JobArgs, options *river.InsertOpts) {
	all, isNew := postgres.Local[pending](tx)
	*all = append(*all, river.InsertManyParams{Args: job, InsertOpts: options})
	if isNew {
		tx.BeforeCommit(func(ctx context.Context) error { return all.insert(ctx, tx) })
	}
}

func (p *pending) insert(ctx context.Context, tx *postgres.Tx) error {
	client, err := inserter()
	if err != nil {
		return err
	}
	borrowed, err := tx.Borrow(ctx)
	if err != nil {
		return err
	}
	_, err = client.InsertManyTx(ctx, borrowed, *p)
	return err
}
