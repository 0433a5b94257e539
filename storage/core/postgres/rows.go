package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/memory"
)

// Querier is what a read needs: the pool, or a transaction.
type Querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, statements *pgx.Batch) pgx.BatchResults
}

// Collect runs a query and scans each row into a T by position: a struct's exported fields. The rows'
// bytes are charged to the context's lease as they arrive.
func Collect[T any](ctx context.Context, q Querier, sql string, args ...any) ([]*T, error) {
	rows, _ := q.Query(ctx, sql, args...) // the rows carry the error
	lease := memory.From(ctx)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*T, error) {
		bytes := 0
		for _, value := range row.RawValues() {
			bytes += len(value)
		}
		if err := lease.Charge(bytes); err != nil {
			return nil, err
		}
		return pgx.RowToAddrOfStructByPos[T](row)
	})
}

// IDs runs a query that selects one number from each row.
func IDs(ctx context.Context, q Querier, sql string, args ...any) ([]int64, error) {
	rows, _ := q.Query(ctx, sql, args...)
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}

// OrNull is the argument for a time that may be zero.
func OrNull(at time.Time) *time.Time {
	if at.IsZero() {
		return nil
	}
	return &at
}
