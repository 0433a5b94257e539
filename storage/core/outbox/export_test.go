package outbox

import (
	"context"

	"github.com/renao-social/renao/storage/core/postgres"
)

// Waiting returns all the tasks that are yet to be done.
func (q Queue[T]) Waiting(ctx context.Context, db postgres.Querier) (tasks []T, _ error) {
	err := q.eachWaiting(ctx, db, func(task T) { tasks = append(tasks, task) })
	return tasks, err
}
