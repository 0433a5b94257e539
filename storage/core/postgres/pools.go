package postgres

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/renao-social/renao/internal/lib/fair"
)

// openPools divides the configured connections: half for reads, one for control and the rest for writes.
// One caller may use half of a pool, and the writes that wait for locks a third of theirs.
func (db *DB) openPools(ctx context.Context, config *pgxpool.Config) (err error) {
	open := func(size int64, settings string) (pool *pgxpool.Pool) {
		own := config.Copy()
		own.MaxConns = int32(size)
		own.MinConns, own.MinIdleConns = min(own.MinConns/2, own.MaxConns), min(own.MinIdleConns/2, own.MaxConns)
		own.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
			conn.PgConn().CustomData()[plansSince] = time.Now()
			_, err := conn.Exec(ctx, settings)
			return err
		}
		own.PrepareConn = expirePlans
		own.ShouldPing = func(context.Context, pgxpool.ShouldPingParams) bool { return false }
		if err == nil {
			pool, err = pgxpool.NewWithConfig(ctx, own)
		}
		return pool
	}
	reads := max(int64(config.MaxConns)/2, 1)
	writes := max(int64(config.MaxConns)-reads-1, 1)
	db.Pool = open(reads, sessionSettings)
	db.writes = open(writes, fmt.Sprintf(`%s; SET lock_timeout = %d`, sessionSettings, lockTimeout.Milliseconds()))
	db.control = open(1, sessionSettings)

	db.readers = fair.NewSemaphore(fair.Unlimited, max(reads/2, 1))
	db.writers = fair.NewSemaphore(fair.Unlimited, max(writes/2, 1))
	db.rowWriters = fair.NewSemaphore(fair.Unlimited, 1)
	db.lockWaiters = fair.NewSemaphore(max(writes/3, 1), 1)
	return err
}

func (db *DB) pools() []*pgxpool.Pool { return []*pgxpool.Pool{db.Pool, db.writes, db.control} }

// Close waits for the connections that are in use, and closes all.
func (db *DB) Close() {
	for _, pool := range db.pools() {
		pool.Close()
	}
}

// Control returns the connection that requests never use, for bookkeeping that must not wait behind them.
func (db *DB) Control() *pgxpool.Pool { return db.control }

// Ping reports whether PostgreSQL answers, however busy the node's requests are.
func (db *DB) Ping(ctx context.Context) error { return db.control.Ping(ctx) }

// enter waits for a place in the caller's share of the pool for reads. If ctx ends first, the pool
// reports that in the form that the method needs.
func (db *DB) enter(ctx context.Context) (leave func()) {
	key := fair.Key(ctx)
	if db.readers.Acquire(ctx, key, 1) != nil {
		return func() {}
	}
	return func() { db.readers.Release(key, 1) }
}

// Query runs a query within the caller's share of the pool. The place is free once the first row has arrived.
func (db *DB) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	defer db.enter(ctx)()
	return db.Pool.Query(ctx, sql, args...)
}

// QueryRow is Query for one row.
func (db *DB) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	defer db.enter(ctx)()
	return db.Pool.QueryRow(ctx, sql, args...)
}

// Exec is Query for a statement of background work that needs no transaction.
func (db *DB) Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error) {
	defer db.enter(ctx)()
	return db.Pool.Exec(ctx, sql, args...)
}

// Send is Query for several statements in one round trip.
func (db *DB) Send(ctx context.Context, statements *pgx.Batch) error {
	defer db.enter(ctx)()
	return db.SendBatch(ctx, statements).Close()
}
