package ratelimit

import (
	"context"
	"time"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Durable holds allowances in PostgreSQL, where no loss of Redis refills them. Each token costs
// a commit, so it suits rare actions.
type Durable struct {
	DB *postgres.DB
}

// Take spends one token of each allowance that has one left. A caller who hangs up is counted all the same.
func (d Durable) Take(ctx context.Context, allowances ...Allowance) error {
	return d.DB.Write(context.WithoutCancel(ctx), func(ctx context.Context, tx *postgres.Tx) error {
		for _, a := range allowances {
			if _, err := TakeIn(ctx, tx, a); err != nil {
				return err
			}
		}
		return nil
	})
}

// TakeIn spends one token of a durable allowance if tx commits. If none is left it returns how long to wait.
func TakeIn(ctx context.Context, tx *postgres.Tx, a Allowance) (wait time.Duration, _ error) {
	var ahead time.Duration
	err := tx.QueryRow(ctx, `
		INSERT INTO rate_limits AS r VALUES ($1, clock_timestamp())
		ON CONFLICT (key) DO UPDATE SET expires_at = greatest(r.expires_at, clock_timestamp())
		RETURNING expires_at - clock_timestamp()`, a.Key).Scan(&ahead)
	wait = max(ahead+a.cost(1)-a.Per, 0)
	if err == nil && wait == 0 {
		tx.Last().Queue(`UPDATE rate_limits SET expires_at = expires_at + $2 WHERE key = $1`, a.Key, a.cost(1))
	}
	return wait, err
}

// Usage is how much of an allowance is spent.
type Usage struct {
	Any, All bool
}

// Usages returns that of each allowance.
func (d Durable) Usages(ctx context.Context, allowances ...Allowance) ([]Usage, error) {
	rows, err := postgres.Collect[struct{ Ahead time.Duration }](ctx, d.DB, `
		SELECT coalesce((SELECT expires_at - now() FROM rate_limits WHERE key = ask.key), '0')
		FROM unnest($1::text[]) WITH ORDINALITY AS ask (key, place) ORDER BY place`,
		xslices.Map(allowances, func(a Allowance) string { return a.Key }))
	usages := make([]Usage, len(rows))
	for i, row := range rows {
		usages[i] = Usage{Any: row.Ahead > 0, All: row.Ahead+allowances[i].cost(1) > allowances[i].Per}
	}
	return usages, err
}

type purgeJob struct{}

func (purgeJob) Kind() string { return "rate.purge" }

// Purge returns the job that deletes the allowances that are full again.
func Purge(db *postgres.DB) jobs.Handler { return jobs.Purge[purgeJob](db, "rate_limits") }
