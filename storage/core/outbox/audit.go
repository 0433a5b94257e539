package outbox

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

// CheckPosts is the audit's check for a consumer whose tasks are the ids of changed posts. Stale finds
// those in a stretch that it has out of date. One that is waiting is passed over, and the repair makes it wait.
func (l *Log) CheckPosts(name, consumer, detail string, stale func(ctx context.Context, q postgres.Querier, from, to int64) ([]int64, error)) audit.Check {
	return audit.Rows{
		Name: name, Noun: "post", Table: "posts", Key: "id",
		Find: func(ctx context.Context, tx pgx.Tx, from, to int64) (wrong []*audit.Row, _ error) {
			ids, err := stale(ctx, tx, from, to)
			if err != nil || len(ids) == 0 {
				return nil, err
			}
			waiting, err := Waiting[int64](ctx, tx, consumer)
			waiting = slices.DeleteFunc(waiting, func(id int64) bool { return id < from || id > to })
			for _, id := range ids {
				if !slices.Contains(waiting, id) {
					wrong = append(wrong, &audit.Row{Key: id, Detail: detail})
				}
			}
			return wrong, err
		},
		Repair: func(ctx context.Context, id int64) error {
			return l.db.Write(ctx, func(_ context.Context, tx *postgres.Tx) error {
				Consumer[int64]{Name: consumer}.enqueue(tx, []int64{id}, 0)
				return nil
			})
		},
	}.On(l.db)
}
