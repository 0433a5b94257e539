package outbox

import (
	"context"
	"strings"
	"time"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

const maxErrorLength = 2000

// DeadLetter is a task that its consumer has given up on, or a row of tasks that it could not read.
type DeadLetter struct {
	ID       int64
	Consumer string
	Tasks    []byte // a JSON array, unless that is what is wrong with it
	Error    string
	FailedAt time.Time
}

func (w *worker[T]) addDeadLetter(tx *postgres.Tx, letter DeadLetter) {
	cause := strings.ToValidUTF8(strings.ReplaceAll(letter.Error, "\x00", ""), "?") // a text column requires both
	tx.Last().Queue(`INSERT INTO dead_letters (consumer, tasks, error) VALUES ($1, $2, left($3, $4))`,
		w.Queue, letter.Tasks, cause, maxErrorLength)
	tx.AfterCommit(func(context.Context) {
		w.log.Error("a task keeps failing and is set aside: see renao tasks list", "consumer", w.Queue, "error", cause)
	})
}

// DeadLetters manages the dead letters of all queues.
type DeadLetters struct{ DB *postgres.DB }

// List returns up to limit dead letters after an id, oldest first.
func (d DeadLetters) List(ctx context.Context, afterID int64, limit int) ([]*DeadLetter, error) {
	return postgres.Collect[DeadLetter](ctx, d.DB, `
		SELECT id, consumer, tasks, error, failed_at FROM dead_letters WHERE id > $1 ORDER BY id LIMIT $2`,
		afterID, limit)
}

const removeLetters = `DELETE FROM dead_letters WHERE $1::bigint[] IS NULL OR id = ANY ($1)
	RETURNING id, consumer, tasks`

// Retry puts dead letters back in their consumers' queues, and returns how many. Nil ids means all.
func (d DeadLetters) Retry(ctx context.Context, ids []int64) (int64, error) {
	done, err := d.DB.Exec(ctx, `
		WITH removed AS (`+removeLetters+`)
		INSERT INTO act_tasks SELECT consumer, nextval('act_task_ids'), tasks, 1
		FROM (SELECT * FROM removed ORDER BY id) AS oldest_first`, ids)
	return done.RowsAffected(), err
}

// Drop deletes dead letters for good, and returns how many. Nil ids means all.
func (d DeadLetters) Drop(ctx context.Context, ids []int64) (int64, error) {
	done, err := d.DB.Exec(ctx, removeLetters, ids)
	return done.RowsAffected(), err
}

// Check returns the audit's check that no task has been given up on. The repair retries it.
func (d DeadLetters) Check() audit.Check {
	return audit.Rows{
		Name: "dead letters", Noun: "task", Table: "dead_letters", Key: "id",
		Wrong: `SELECT id, format('%s gave up on it: %s', consumer, split_part(error, E'\n', 1))
			FROM dead_letters WHERE id BETWEEN $1 AND $2`,
		Repair: func(ctx context.Context, id int64) error {
			_, err := d.Retry(ctx, []int64{id})
			return err
		},
	}.On(d.DB)
}
