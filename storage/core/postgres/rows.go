package storage

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/memory"
)

// Querier is what a read needs: the pool, or a transaction.
type Querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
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

// Index keys objects, as for a cache's loader.
func Index[K comparable, T any](objects []*T, key func(*T) K) map[K]*T {
	index := make(map[K]*T, len(objects))
	for _, object := range objects {
		index[key(object)] = object
	}
	return index
}

// Align returns the object for each key, or nil, as a loader wants them.
func Align[K comparable, T any](keys []K, objects []*T, key func(*T) K) []*T {
	index := Index(objects, key)
	return Column(keys, func(k K) *T { return index[k] })
}

// Distinct returns each value once, in rising order.
func Distinct[T cmp.Ordered](values []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

// Column picks one field from each row, to be sent as an array and unnested.
func Column[T, F any](rows []T, field func(T) F) []F {
	column := make([]F, len(rows))
	for i, row := range rows {
		column[i] = field(row)
	}
	return column
}

// OrNull is the argument for a time that may be zero.
func OrNull(at time.Time) *time.Time {
	if at.IsZero() {
		return nil
	}
	return &at
}
