// Package postgres owns the connections to PostgreSQL, which holds the truth. A write returns only once
// it is committed, and no caller or locked row can take all the connections.
package postgres

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/migrations"
)

const (
	defaultPoolSize = 16
	connectTimeout  = 2 * time.Second

	// Timeout bounds a transaction, or a query that no caller's deadline covers.
	Timeout = 5 * time.Second
)

// sessionSettings make three things independent of the server's configuration. A commit is on disk,
// and on any synchronous standby's, before it is reported. A node that is cut off mid-transaction lets
// go of its locks. And no plan is compiled to machine code or starts parallel workers. Either takes
// longer than a request may, and a search would start workers anew for each of its segments.
const sessionSettings = `
	SELECT set_config('synchronous_commit',
	    CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false);
	SET default_transaction_isolation = 'read committed';
	SET idle_in_transaction_session_timeout = '10s';
	SET jit = off;
	SET max_parallel_workers_per_gather = 0`

// DB is a migrated database. Its connections are in three pools, so that no kind of work can starve
// another. The embedded one is for reads.
type DB struct {
	crowdedAt atomic.Int64 // when a group commit last had a crowd, in Unix nanoseconds

	*pgxpool.Pool

	// IDKey is the installation's key for public ids.
	IDKey       []byte
	redisPrefix string
	breaker     *breaker
	clock       atomic.Pointer[clockReading]

	writes  *pgxpool.Pool
	control *pgxpool.Pool // for readiness and the cache's epoch

	readers, writers *fair.Semaphore // each caller's share of a pool
	rowWriters       *fair.Semaphore // one writer at a time for each Row
	lockWaiters      *fair.Semaphore // the connections on which writes wait for a held lock
}

// Open connects and migrates. The tracer, if any, sees every statement of the pools.
func Open(ctx context.Context, url string, tracer pgx.QueryTracer) (*DB, error) {
	config, err := pgxpool.ParseConfig(url)
	if err != nil {
		return nil, fmt.Errorf("DATABASE_URL: %w", err)
	}
	if !strings.Contains(url, "pool_max_conns") {
		config.MaxConns = defaultPoolSize
	}
	if config.ConnConfig.ConnectTimeout == 0 {
		config.ConnConfig.ConnectTimeout = connectTimeout
	}
	if config.ConnConfig.ValidateConnect == nil { // of several hosts, the one that takes writes
		config.ConnConfig.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	}
	if err := migrations.Apply(ctx, config); err != nil {
		return nil, err
	}

	config.ConnConfig.Tracer = tracer
	db := &DB{breaker: newBreaker(&config.ConnConfig.Config)}
	if err := db.openPools(ctx, config); err != nil {
		return nil, err
	}
	err = db.QueryRow(ctx, `SELECT id_key, redis_prefix FROM installation`).Scan(&db.IDKey, &db.redisPrefix)
	if err == nil {
		err = db.ReadClock(ctx)
	}
	if err != nil {
		db.Close()
		return nil, fmt.Errorf("read the installation: %w", err)
	}
	return db, nil
}

// Name identifies the installation in a server that others share.
func (db *DB) Name() string { return db.redisPrefix }

// Snapshot runs reads that must all see the same moment.
func (db *DB) Snapshot(ctx context.Context, read func(tx pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, read)
}

// AwaitStandbys returns once every commit that has been visible so far is on the synchronous standbys.
// As a rule a commit is there before anyone sees it, but not one whose wait was cut short by a timeout
// or a restart. Standbys take commits in order, so this makes one of its own.
func (db *DB) AwaitStandbys(ctx context.Context) error {
	_, err := db.Exec(ctx, `
		UPDATE installation SET singleton = true WHERE current_setting('synchronous_standby_names') <> ''`)
	return err
}
