// Package storage owns the connections to PostgreSQL and Redis. PostgreSQL holds the truth, and a
// write returns only once it is committed there. Redis holds copies, and may be away, empty or out
// of date at any time.
//
// The packages below it are mechanisms (batch, mirror, cache, page, event, ...), each written once,
// and features (user, post, like, ...), each of which alone writes its tables and keys.
package storage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/renao-social/renao/migrations"
	"github.com/renao-social/renao/storage/problem"
)

const (
	defaultPoolSize = 16
	connectTimeout  = 2 * time.Second

	// Timeout bounds a transaction, or a query that no caller's deadline covers.
	Timeout = 5 * time.Second
)

// sessionSettings make three things independent of the server's configuration. A commit is on disk
// before it is reported. A node that is cut off mid-transaction lets go of its locks. And statements,
// which all look rows up by key, keep to their indexes: a plan that was cached while a table was
// small would otherwise scan it right through the storm that makes it large.
const sessionSettings = `
	SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off';
	SET default_transaction_isolation = 'read committed';
	SET idle_in_transaction_session_timeout = '10s';
	SET plan_cache_mode = force_generic_plan;
	SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
	SET jit = off`

// DB is a migrated database.
type DB struct {
	*pgxpool.Pool

	// IDKey is the installation's key for public ids.
	IDKey       []byte
	redisPrefix string
	breaker     *breaker
}

// Open connects and migrates. The tracer, if any, sees every statement of the pool.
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
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, sessionSettings)
		return err
	}
	db := &DB{breaker: newBreaker(&config.ConnConfig.Config)}
	if db.Pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return nil, err
	}
	if err := db.QueryRow(ctx, `SELECT id_key, redis_prefix FROM installation`).Scan(&db.IDKey, &db.redisPrefix); err != nil {
		db.Close()
		return nil, fmt.Errorf("read the installation: %w", err)
	}
	return db, nil
}

// Name sets the installation apart in a server that others share.
func (db *DB) Name() string { return db.redisPrefix }

// Snapshot runs reads that must all see the same moment.
func (db *DB) Snapshot(ctx context.Context, read func(tx pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}, read)
}

// Away reports whether err means that PostgreSQL could not be reached, is not taking work, or did
// not answer in time, or that a queue for it is full. The write may have happened, and a retry is safe.
func Away(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok || problem.Is(err, problem.Unavailable) {
		return true
	}
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The classes: connection, resources, operator intervention. The codes: a standby, an idle timeout.
		return slices.Contains([]string{"08", "53", "57"}, refused.Code[:2]) || refused.Code == "25006" || refused.Code == "25P03"
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, context.Canceled)
}

// PurgeExpired deletes the rows of a table whose expires_at has passed, up to 100,000 a call.
func (db *DB) PurgeExpired(ctx context.Context, table string) error {
	_, err := db.Exec(ctx, fmt.Sprintf(`
		DELETE FROM %[1]s WHERE ctid = ANY (ARRAY(SELECT ctid FROM %[1]s WHERE expires_at < now() LIMIT 100000))`,
		pgx.Identifier{table}.Sanitize()))
	return err
}
