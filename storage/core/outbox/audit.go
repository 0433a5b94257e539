package outbox

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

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

func (d Derived) find(ctx context.Context, tx pgx.Tx, from, to int64) (wrong []*audit.Row, _ error) {
	ids, err := d.Stale(ctx, tx, from, to)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	waiting, err := d.Queue.Waiting(ctx, tx)
	waiting = slices.DeleteFunc(waiting, func(id int64) bool { return id < from || id > to })
	for _, id := range ids {
		if !slices.Contains(waiting, id) {
			wrong = append(wrong, &audit.Row{Key: id, Detail: d.Detail})
		}
	}
	return wrong, err
}
