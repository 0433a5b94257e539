package outbox

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Derived is the audit's check on data that is derived from a table's rows, by a consumer whose tasks
// are their ids. A row that has a task waiting is skipped. The repair adds a task for the row.
type Derived struct {
	Name, Noun, Table string
	Queue             Queue[int64]

	// Stale finds the rows in a range of ids whose derived data is out of date. Detail is reported for each.
	Stale  func(ctx context.Context, q postgres.Querier, from, to int64) ([]int64, error)
	Detail string
}

// On returns the check for a database.
func (d Derived) On(db *postgres.DB) audit.Check {
	return audit.Rows{
		Name: d.Name, Noun: d.Noun, Table: d.Table, Key: "id", Find: d.find,
		Repair: func(ctx context.Context, id int64) error {
			return db.Write(ctx, func(_ context.Context, tx *postgres.Tx) error {
				d.Queue.Add(tx, id)
				return nil
			})
		},
	}.On(db)
}

func (d Derived) find(ctx context.Context, tx pgx.Tx, from, to int64) ([]*audit.Row, error) {
	ids, err := d.Stale(ctx, tx, from, to)
	if err != nil {
		return nil, err
	}
	ids, err = UnqueuedIDs(ctx, tx, d.Queue, ids)
	return xslices.Map(ids, func(id int64) *audit.Row { return &audit.Row{Key: id, Detail: d.Detail} }), err
}

// Unqueued returns the suspects that share their id with no waiting task, so that an audit does not report work as
// missing that is yet to be done. Its memory does not grow with the queue.
func Unqueued[S, T any](
	ctx context.Context, db postgres.Querier, q Queue[T], suspects []S, suspectID func(S) int64, taskID func(T) int64,
) ([]S, error) {
	if len(suspects) == 0 {
		return nil, nil
	}
	unqueued := make(map[int64]bool, len(suspects))
	for _, suspect := range suspects {
		unqueued[suspectID(suspect)] = true
	}
	if err := q.eachWaiting(ctx, db, func(task T) { delete(unqueued, taskID(task)) }); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(suspects, func(suspect S) bool { return !unqueued[suspectID(suspect)] }), nil
}

// UnqueuedIDs is Unqueued for a queue whose tasks are ids.
func UnqueuedIDs(ctx context.Context, db postgres.Querier, q Queue[int64], ids []int64) ([]int64, error) {
	itself := func(id int64) int64 { return id }
	return Unqueued(ctx, db, q, ids, itself, itself)
}
