package postgres

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/riverqueue/river"
)

// idle is the status of a connection that is in no transaction.
const idle = 'I'

// Tx is a write in progress.
//
// Every transaction takes its locks in one order: an idempotency key or a secret, then usernames, then subject rows (a user; a
// post, then its rosters' subjects; a packet), then user counters (likes, follows, blocks, mailboxes),
// then accounts, images, rate limits and last the moderation log. Each class is locked by one statement, ORDER BY its key and
// FOR NO KEY UPDATE. Other tables are read in a later statement, whose snapshot includes whatever the
// previous holder of the lock committed.
//
// Rows are found by key = ANY (array), never by a join with unnest: a join that was planned while the
// table had a few rows reads all of it.
//
// Round trips bound how many batches a second a hot row can take, so BEGIN travels with the first
// statements that are sent, and the jobs travel with COMMIT.
type Tx struct {
	conn  *pgx.Conn
	begun bool
	last  pgx.Batch
	after []func(ctx context.Context)

	callers []context.Context // of a group commit's requests
}

// Send runs the statements in one round trip.
func (tx *Tx) Send(ctx context.Context, statements *pgx.Batch) error {
	if !tx.begun {
		tx.begun, statements.QueuedQueries = true, slices.Insert(statements.QueuedQueries, 0, &pgx.QueuedQuery{SQL: `BEGIN`})
	}
	err := tx.conn.SendBatch(ctx, statements).Close()
	if err != nil && tx.conn.PgConn().TxStatus() == idle { // so that no later statement can commit alone
		_ = tx.conn.Close(ctx)
	}
	return err
}

func (tx *Tx) open(ctx context.Context) *pgx.Conn {
	if !tx.begun {
		_ = tx.Send(ctx, new(pgx.Batch)) // the next statement fails too
	}
	return tx.conn
}

// Exec runs one statement.
func (tx *Tx) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	return tx.open(ctx).Exec(ctx, sql, args...)
}

// Query runs one query.
func (tx *Tx) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	return tx.open(ctx).Query(ctx, sql, args...)
}

// QueryRow runs a query for one row.
func (tx *Tx) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	return tx.open(ctx).QueryRow(ctx, sql, args...)
}

// Last returns the statements that travel with COMMIT. It suits writes whose results nothing needs.
func (tx *Tx) Last() *pgx.Batch { return &tx.last }

// Enqueue adds a job that exists if, and only if, the transaction commits. River's client would take
// two more round trips, so this relies on the table's defaults, and on the workers' polling.
func (tx *Tx) Enqueue(job river.JobArgs) {
	if own, ok := job.(river.JobArgsWithInsertOpts); ok {
		options := own.InsertOpts()
		tx.last.Queue(`INSERT INTO river_job (kind, args, queue, max_attempts) VALUES ($1, $2, $3, $4)`, job.Kind(), job, options.Queue, options.MaxAttempts)
		return
	}
	tx.last.Queue(`INSERT INTO river_job (kind, args) VALUES ($1, $2)`, job.Kind(), job)
}

// EnqueueAfter is Enqueue for a job that is to wait.
func (tx *Tx) EnqueueAfter(delay time.Duration, job river.JobArgs) {
	tx.last.Queue(`INSERT INTO river_job (kind, args, scheduled_at) VALUES ($1, $2, now() + $3)`, job.Kind(), job, delay)
}

// AfterCommit runs f between the commit and the reply. A crash can skip it, so whatever must happen
// needs a job as well.
func (tx *Tx) AfterCommit(f func(ctx context.Context)) {
	tx.after = append(tx.after, f)
}

// Abandoned returns an error if the caller of a group commit's i-th request has gone. Ask once the locks
// are held: a request that is still wanted then commits before anything that its caller sends next.
func (tx *Tx) Abandoned(i int) error {
	if i >= len(tx.callers) {
		return nil
	}
	return tx.callers[i].Err()
}

// finish runs what was to follow the commit.
func (tx *Tx) finish(ctx context.Context) {
	for _, f := range tx.after {
		f(ctx)
	}
}

func (tx *Tx) commit(ctx context.Context) error {
	tx.last.Queue(`COMMIT`).Exec(func(tag pgconn.CommandTag) error {
		if tag.String() == "ROLLBACK" { // a statement failed, and its error was not passed on
			return pgx.ErrTxCommitRollback
		}
		return nil
	})
	return tx.Send(ctx, &tx.last)
}

// QueueEach adds a query to statements, and has each row scanned into a T by position and passed on.
func QueueEach[T any](statements *pgx.Batch, each func(row *T), sql string, args ...any) {
	statements.Queue(sql, args...).Query(func(rows pgx.Rows) error {
		for rows.Next() {
			row, err := pgx.RowToAddrOfStructByPos[T](rows)
			if err != nil {
				return err
			}
			each(row)
		}
		return rows.Err()
	})
}

// QueueClock reads the database's clock after the statements before it, and so under their locks.
func QueueClock(statements *pgx.Batch) *time.Time {
	var now time.Time
	statements.Queue(`SELECT clock_timestamp()`).QueryRow(func(row pgx.Row) error { return row.Scan(&now) })
	return &now
}

// QueueBitmapScans lets the statements after it read a GIN index, which sessionSettings would keep them from.
func QueueBitmapScans(statements *pgx.Batch) {
	statements.Queue(`SELECT set_config('enable_bitmapscan', 'on', true)`)
}
