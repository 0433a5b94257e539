package storage

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/renao-social/renao/storage/fair"
)

// lockTimeout is how long a write keeps its connection while it waits for a lock. It is then rolled
// back, and tries again on one of the few connections that are set aside for such waiting.
const lockTimeout = 100 * time.Millisecond

// WriteFunc is the body of a transaction. It runs again after waiting in vain for a lock, so it must
// set its results anew each time.
type WriteFunc func(ctx context.Context, tx *Tx) error

// Write runs a transaction, and commits it unless write returns an error or the caller has gone. So
// a write that was abandoned can't overtake the next one. What follows a commit outlives the caller.
func (db *DB) Write(ctx context.Context, write WriteFunc) error {
	waiting, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	tx, err := db.persist(waiting, write)
	if err == nil {
		tx.finish(context.WithoutCancel(ctx))
	}
	return err
}

// Row names one that many callers may write at once.
type Row struct {
	Table string
	ID    int64
}

// WriteTo is Write for a transaction that locks that row. A node's writers of one row take turns before
// they take a connection, so a crowd that waits for it holds only one.
func (db *DB) WriteTo(ctx context.Context, row Row, write WriteFunc) error {
	waiting, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	if err := db.rowWriters.Acquire(waiting, row, 1); err != nil {
		return err
	}
	tx, err := func() (*Tx, error) {
		defer db.rowWriters.Release(row, 1)
		return db.persist(waiting, write)
	}()
	if err == nil {
		tx.finish(context.WithoutCancel(ctx))
	}
	return err
}

// TryWrite is Write for background work that has something better to do than to wait for a lock.
func (db *DB) TryWrite(ctx context.Context, write WriteFunc) error {
	tx, err := db.transactWithin(ctx, db.writers, fair.Key(ctx), write)
	if err == nil {
		tx.finish(context.WithoutCancel(ctx))
	}
	return err
}

// persist tries a transaction until it gets its locks, or ctx ends.
func (db *DB) persist(ctx context.Context, write WriteFunc) (*Tx, error) {
	key := fair.Key(ctx)
	tx, err := db.transactWithin(ctx, db.writers, key, write)
	for Locked(err) {
		tx, err = db.transactWithin(ctx, db.lockWaiters, key, write)
	}
	return tx, err
}

func (db *DB) transactWithin(ctx context.Context, limit *fair.Semaphore, key any, write WriteFunc) (*Tx, error) {
	if err := limit.Acquire(ctx, key, 1); err != nil {
		return nil, err
	}
	defer limit.Release(key, 1)
	return db.transact(ctx, write)
}

// transact makes one attempt. The end of ctx does not interrupt a statement, which would cost the
// connection and leave a commit's outcome unknown.
func (db *DB) transact(ctx context.Context, write WriteFunc) (*Tx, error) {
	limited, cancel := context.WithTimeout(context.WithoutCancel(ctx), Timeout)
	defer cancel()
	tx := new(Tx)
	return tx, db.writes.AcquireFunc(limited, func(conn *pgxpool.Conn) error { // which closes one that is left in a transaction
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
