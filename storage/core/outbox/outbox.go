// Package outbox records the work that must follow a commit, and runs it.
//
// A transaction adds tasks to named queues, and all of them commit with it as one row of the table outbox.
// A relay moves such rows to the queues, merging many into one for each. There a worker takes all that is
// waiting at once, so that a burst of writes is little work. A task is done at least once. A queue's tasks
// run in commit order if their transactions held the same lock, except that a task which has to wait for a
// lock goes to the back. A task that keeps failing becomes a dead letter.
//
// A Consumer does its tasks in a transaction. A Sender is for tasks that wait longer for another server
// than a transaction may last.
package outbox

import (
	"context"
	"encoding/json"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Queue is the name of a queue of tasks. The name and the JSON of T are stored data.
type Queue[T any] string

// Add adds tasks that exist if, and only if, the transaction commits.
func (q Queue[T]) Add(tx *postgres.Tx, tasks ...T) {
	if len(tasks) == 0 {
		return
	}
	r, isNew := postgres.Local[record](tx)
	if isNew {
		tx.BeforeCommit(func(context.Context) error {
			tx.Last().Queue(`INSERT INTO outbox (consumers, tasks, sizes, bytes) VALUES ($1, $2, $3, $4)`,
				r.queues, r.tasks, r.sizes, r.bytes)
			return nil
		})
	}
	encoded := encode(tasks)
	r.queues = append(r.queues, string(q))
	r.tasks = append(r.tasks, encoded)
	r.sizes = append(r.sizes, int32(len(tasks)))
	r.bytes += len(encoded)
}

// record is a transaction's outbox row: for each Add, the queue, a JSON array of tasks and their number.
type record struct {
	queues []string
	tasks  [][]byte
	sizes  []int32
	bytes  int
}

// waitingSQL selects every row of tasks that is yet to be done, whether or not it has been relayed.
const waitingSQL = `
	SELECT consumer, id, tasks, size FROM act_tasks
	UNION ALL
	SELECT consumer, id, tasks, size FROM outbox_batches
	UNION ALL
	SELECT part.consumer, id, part.tasks, part.size
	FROM outbox, unnest(consumers, outbox.tasks, sizes) AS part (consumer, tasks, size)`

// eachWaiting visits the tasks that are yet to be done. It holds one row of them at a time.
func (q Queue[T]) eachWaiting(ctx context.Context, db postgres.Querier, visit func(T)) error {
	rows, _ := db.Query(ctx, `SELECT tasks FROM (`+waitingSQL+`) AS waiting WHERE consumer = $1`, string(q))
	var r row
	_, err := pgx.ForEachRow(rows, []any{&r.Tasks}, func() error {
		tasks, _ := decode[T]([]*row{&r}) // the worker deals with what can't be read
		for _, task := range tasks {
			visit(task)
		}
		return nil
	})
	return err
}

// row is a JSON array of one queue's tasks.
type row struct {
	ID    int64
	Tasks []byte
}

func encode[T any](tasks []T) []byte {
	encoded, _ := json.Marshal(tasks) // numbers and strings can't fail
	return encoded
}

// decode returns the rows' tasks, and a dead letter for each task, or row, that can't be read.
func decode[T any](rows []*row) (all []T, unreadable []DeadLetter) {
	for _, r := range rows {
		var tasks []T
		err := json.Unmarshal(r.Tasks, &tasks)
		if err == nil {
			all = append(all, tasks...)
			continue
		}
		var each []json.RawMessage
		if json.Unmarshal(r.Tasks, &each) != nil || len(each) == 1 {
			unreadable = append(unreadable, DeadLetter{Tasks: r.Tasks, Error: err.Error()})
			continue
		}
		tasks, letters := decode[T](xslices.Map(each, func(task json.RawMessage) *row {
			return &row{Tasks: encode([]json.RawMessage{task})}
		}))
		all = append(all, tasks...)
		unreadable = append(unreadable, letters...)
	}
	return all, unreadable
}
