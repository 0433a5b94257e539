package postgres

import (
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// idle is the status of a connection that is in no transaction.
const idle = 'I'

// Tx is a write in progress.
//
// Every transaction takes its locks in the one order that docs/architecture.md gives. It locks each class
// of rows by one statement, ORDER BY their key and FOR NO KEY UPDATE. It reads other tables in a later
// statement, whose snapshot includes whatever the previous holder of the lock committed.
//
// A group commit finds rows by key = ANY (array), or by a subquery for each key, which LIMIT 1 keeps from
// becoming a join. A join that was planned while the table had a few rows reads all of it.
//
// Round trips bound how many batches a second a hot row can take, so BEGIN travels with the first
// statements that are sent, and the outbox's row travels with COMMIT.
type Tx struct {
	conn   *pgx.Conn
	begun  bool
	last   pgx.Batch
	before []func(ctx context.Context) error
	after  []func(ctx context.Context)
	locals []any

	settings string            // a statement that travels with BEGIN
	callers  []context.Context // of a group commit's requests
}

// Send runs the statements in one round trip.
func (tx *Tx) Send(ctx context.Context, statements *pgx.Batch) error {
	if !tx.begun {
		tx.begun = true
		begin := []*pgx.QueuedQuery{{SQL: `BEGIN`}}
		if tx.settings != "" {
			begin = append(begin, &pgx.QueuedQuery{SQL: tx.settings})
		}
		statements.QueuedQueries = slices.Concat(begin, statements.QueuedQueries)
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

// SendBatch is Send for a caller that reads the results itself.
func (tx *Tx) SendBatch(ctx context.Context, statements *pgx.Batch) pgx.BatchResults {
	return tx.open(ctx).SendBatch(ctx, statements)
}

// Last returns the statements that travel with COMMIT. It suits writes whose results nothing needs.
func (tx *Tx) Last() *pgx.Batch { return &tx.last }

// BeforeCommit runs f once the write has returned without an error. F may still add to Last,
// but must not add tasks or jobs, whose own hooks may have run by then.
func (tx *Tx) BeforeCommit(f func(ctx context.Context) error) {
	tx.before = append(tx.before, f)
}

// Local returns the transaction's one value of type T, and whether this call has made it. With it a
// mechanism gathers what many stores hand it, and acts on all of that once.
func Local[T any](tx *Tx) (value *T, isNew bool) {
	for _, local := range tx.locals {
		if value, ok := local.(*T); ok {
			return value, false
		}
	}
	value = new(T)
	tx.locals = append(tx.locals, value)
	return value, true
}

// Borrow returns the transaction as another library takes it. That must neither commit it nor roll it back.
func (tx *Tx) Borrow(ctx context.Context) (pgx.Tx, error) {
	begin := `BEGIN`
	if tx.begun {
		begin = `SELECT`
	}
	tx.begun = true
	return tx.conn.BeginTx(ctx, pgx.TxOptions{BeginQuery: begin})
}

// AfterCommit runs f between the commit and the reply. A crash can skip it, so whatever must happen
// needs a task in the outbox as well.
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
	for _, f := range tx.before {
		if err := f(ctx); err != nil {
			return err
		}
	}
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
