package postgres

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/xslices"
)

// PostgreSQL chooses the plans. This file has the exceptions, each of which lasts for one transaction.
// The test in internal/test/plans explains every statement, and fails for an exception that is not needed.

// planLifetime is how long a connection keeps its cached plans. PostgreSQL would keep them until a table is
// next analyzed, so a scan that suited a small table would last right through the storm that makes it large.
// A new plan is made for the table's present size, however old its statistics are.
const planLifetime = time.Second

// plansSince is the key, in a connection's custom data, of the time when it last had no plans.
const plansSince = "plansSince"

// expirePlans discards the plans of a connection that is leaving the pool, if they are too old. That takes the
// place of the pool's ping of a connection that has been idle for a second: a dead one is replaced.
func expirePlans(ctx context.Context, conn *pgx.Conn) (alive bool, _ error) {
	data := conn.PgConn().CustomData()
	if since, _ := data[plansSince].(time.Time); time.Since(since) < planLifetime {
		return true, nil
	}
	data[plansSince] = time.Now()
	return conn.PgConn().Exec(ctx, `DISCARD PLANS`).Close() == nil, nil
}

// Setting overrules the planner until the end of a transaction.
type Setting string

const (
	// GenericPlan has a statement planned once, for any arguments. Left to itself, PostgreSQL plans each
	// execution anew if the arrays are short or the limit is a parameter, and that takes longer than a lookup.
	GenericPlan Setting = `set_config('plan_cache_mode', 'force_generic_plan', true)`

	// NoBitmapScan has a list read in the order of its index. A generic plan is made for the average list, which
	// is short enough to fetch whole and sort. The longest has a million rows.
	NoBitmapScan Setting = `set_config('enable_bitmapscan', 'off', true)`

	// NoSeqScan has a statement use an index even where its table looks cheaper to scan.
	NoSeqScan Setting = `set_config('enable_seqscan', 'off', true)`
)

// groupCommitSettings travel with the BEGIN of every group commit. These make a table grow by thousands of rows a
// second, and look up hundreds of keys while they hold the hottest locks, so they can't scan it for even one
// planLifetime. And only a plain index scan marks the dead index entries that a hot row leaves behind.
var groupCommitSettings = settingsSQL(GenericPlan, NoSeqScan, NoBitmapScan)

func settingsSQL(settings ...Setting) string {
	return `SELECT ` + strings.Join(xslices.Map(settings, func(s Setting) string { return string(s) }), `, `)
}

// With returns q with settings that travel with each query, in the same round trip. If q is a transaction,
// they also hold for its later statements.
func With(q Querier, settings ...Setting) Querier { return withSettings{q, settingsSQL(settings...)} }

type withSettings struct {
	Querier
	settings string
}

func (w withSettings) Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error) {
	if db, ok := w.Querier.(*DB); ok {
		defer db.enter(ctx)()
	}
	var statements pgx.Batch
	statements.Queue(w.settings)
	statements.Queue(sql, args...)
	results := w.SendBatch(ctx, &statements)
	_, _ = results.Exec() // if it fails, the query returns its error
	rows, err := results.Query()
	found := &batchRows{Rows: rows, results: results}
	if err != nil {
		found.Close()
	}
	return found, err
}

func (w withSettings) QueryRow(ctx context.Context, sql string, args ...any) pgx.Row {
	rows, _ := w.Query(ctx, sql, args...) // the rows carry the error
	return firstRow{rows}
}

type firstRow struct{ rows pgx.Rows }

func (r firstRow) Scan(targets ...any) error {
	_, err := pgx.CollectOneRow(r.rows, func(row pgx.CollectableRow) (any, error) { return nil, row.Scan(targets...) })
	return err
}

// batchRows are those of a batch's last query. Closing them, or reading to their end, frees the connection.
type batchRows struct {
	pgx.Rows
	results pgx.BatchResults
	err     error
}

func (r *batchRows) Next() bool {
	more := r.Rows.Next()
	if !more {
		r.Close()
	}
	return more
}

func (r *batchRows) Close() {
	if r.results != nil {
		r.Rows.Close()
		r.err = r.results.Close()
		r.results = nil
	}
}

func (r *batchRows) Err() error {
	if err := r.Rows.Err(); err != nil {
		return err
	}
	return r.err
}
