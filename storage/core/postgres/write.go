package postgres

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/renao-social/renao/internal/lib/fair"
)

// lockTimeout is how long a write keeps its connection while it waits for a lock. It is then rolled
// back, and tries again on one of the few connections that are set aside for such waiting.
const lockTimeout = 100 * time.Millisecond

// WriteFunc is the body of a transaction. It runs again after a lock timeout, so it must
// set its results anew each time.
type WriteFunc func(ctx context.Context, tx *Tx) error

// Write runs a transaction, and commits it unless write returns an error or the caller has gone. So
// a write that was abandoned can't overtake the next one. What follows a commit outlives the caller.
func (db *DB) Write(ctx context.Context, write WriteFunc) error {
	return db.WriteTo(ctx, Row{}, write)
}

// Row names one that many callers may write at once.
type Row struct {
	Table string
	ID    int64
}

// WriteTo is Write for a transaction that locks that row. A node's writers of one row make their
// first attempts one at a time, so a crowd that finds it locked holds only one connection.
func (db *DB) WriteTo(ctx context.Context, row Row, write WriteFunc) error {
	waiting, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var tx *Tx
	attempt := func() (err error) {
		tx, err = db.transact(waiting, write)
		return err
	}
	key := fair.Key(ctx)
	err := within(waiting, db.writers, key, func() error {
		if row == (Row{}) {
			return attempt()
		}
		return within(waiting, db.rowWriters, row, attempt)
	})
	for Locked(err) {
		err = within(waiting, db.lockWaiters, key, attempt)
	}
	if err == nil {
		tx.finish(context.WithoutCancel(ctx))
	}
	return err
}

// TryWrite is Write for background work that has something better to do than to wait for a lock.
func (db *DB) TryWrite(ctx context.Context, write WriteFunc) error {
	var tx *Tx
	err := within(ctx, db.writers, fair.Key(ctx), func() (err error) {
		tx, err = db.transact(ctx, write)
		return err
	})
	if err == nil {
		tx.finish(context.WithoutCancel(ctx))
	}
	return err
}

// within runs f while it holds one unit of a semaphore.
func within(ctx context.Context, limit *fair.Semaphore, key any, f func() error) error {
	if err := limit.Acquire(ctx, key, 1); err != nil {
		return err
	}
	defer limit.Release(key, 1)
	return f()
}

// transact makes one attempt. The end of ctx does not interrupt a statement, which would cost the
// connection and leave a commit's outcome unknown.
func (db *DB) transact(ctx context.Context, write WriteFunc) (*Tx, error) {
	limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), Timeout)
	defer cancel()
	tx := new(Tx)
	// AcquireFunc closes a connection that is left in a transaction.
	return tx, db.writes.AcquireFunc(limited, func(conn *pgxpool.Conn) error {
		tx.conn = conn.Conn()
		err := write(limited, tx)
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			err = tx.commit(limited)
		}
		if err != nil && tx.conn.PgConn().TxStatus() != idle {
			_, _ = tx.conn.Exec(limited, `ROLLBACK`)
		}
		return err
	})
}
