package storage

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
)

// Tx is a write in progress.
//
// Every transaction takes its locks in one order: an idempotency key, then subject rows (a post, a
// like subject, a packet), then user counters, then accounts. Each class is locked by one statement,
// ORDER BY its key and FOR NO KEY UPDATE. Other tables are read in a later statement, whose snapshot
// includes whatever the previous holder of the lock committed.
//
// Rows are found by key = ANY (array), never by a join with unnest: a join that was planned while the
// table had a few rows reads all of it.
type Tx struct {
	pgx.Tx
	jobs  []river.InsertManyParams
	after []func(ctx context.Context)
}

// Enqueue adds a job that exists if, and only if, the transaction commits.
func (tx *Tx) Enqueue(job river.JobArgs) {
	tx.jobs = append(tx.jobs, river.InsertManyParams{Args: job})
}

// AfterCommit runs f between the commit and the reply. A crash can skip it, so whatever must happen
// needs a job as well.
func (tx *Tx) AfterCommit(f func(ctx context.Context)) {
	tx.after = append(tx.after, f)
}

// Send runs the statements in one round trip.
func (tx *Tx) Send(ctx context.Context, statements *pgx.Batch) error {
	return tx.SendBatch(ctx, statements).Close()
}

// Write runs a transaction, and commits it unless write returns an error. It outlives its caller:
// one who hangs up after the commit must not keep the caches from hearing of it.
func (db *DB) Write(ctx context.Context, write func(ctx context.Context, tx *Tx) error) error {
	ctx = context.WithoutCancel(ctx)
	limited, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()

	var tx Tx
	err := pgx.BeginFunc(limited, db, func(begun pgx.Tx) error {
		tx.Tx = begun
		if err := write(limited, &tx); err != nil || len(tx.jobs) == 0 {
			return err
		}
		if _, err := db.jobs.InsertManyTx(limited, begun, tx.jobs); err != nil {
			return fmt.Errorf("enqueue jobs: %w", err)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, f := range tx.after {
		f(ctx)
	}
	return nil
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
