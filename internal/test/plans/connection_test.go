package plans_test

import (
	"context"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/postgres"
)

// open returns a database with one connection in each pool.
func open(t *testing.T, url string) *postgres.DB {
	db, err := postgres.Open(t.Context(), url+"&pool_max_conns=3", nil)
	require.NoError(t, err)
	t.Cleanup(db.Close)
	return db
}

// eachPool runs a test with a function that reads one value through a pool.
func eachPool(t *testing.T, test func(t *testing.T, url string, read func(sql string) string)) {
	t.Parallel()
	for _, pool := range []string{"reads", "writes", "control"} {
		t.Run(pool, func(t *testing.T) {
			t.Parallel()
			url := testenv.Database(t)
			db := open(t, url)
			test(t, url, func(sql string) (value string) {
				scan := func(q postgres.Querier) error { return q.QueryRow(t.Context(), sql).Scan(&value) }
				switch pool {
				case "reads":
					require.NoError(t, scan(db))
				case "control":
					require.NoError(t, scan(db.Control()))
				default:
					write := func(_ context.Context, tx *postgres.Tx) error { return scan(tx) }
					require.NoError(t, db.Write(t.Context(), write))
				}
				return value
			})
		})
	}
}

const changedSettings = `
	SELECT string_agg(name, ' ' ORDER BY name) FROM pg_settings
	WHERE category LIKE 'Query Tuning%' AND setting <> reset_val OR name = 'jit'`

func TestNoConnectionOverrulesThePlanner(t *testing.T) {
	eachPool(t, func(t *testing.T, _ string, read func(string) string) {
		require.Equal(t, "jit", read(changedSettings))
	})
}

func TestAScanThatWasPlannedForASmallTableDoesNotOutlastItsGrowth(t *testing.T) {
	eachPool(t, func(t *testing.T, url string, read func(string) string) {
		sql := testenv.SQL(t, url)
		exec := func(statements string) {
			_, err := sql.Exec(t.Context(), statements)
			require.NoError(t, err)
		}
		// The function prepares a lookup once for each connection, and returns its cached plan.
		exec(`
			CREATE TABLE growing (id bigint PRIMARY KEY, name text) WITH (autovacuum_enabled = off);
			INSERT INTO growing VALUES (0);
			ANALYZE growing;
			CREATE FUNCTION lookup_plan(OUT plan text) LANGUAGE plpgsql AS $$ BEGIN
				IF NOT EXISTS (SELECT FROM pg_prepared_statements WHERE name = 'lookup') THEN
					PREPARE lookup AS SELECT name FROM growing WHERE id = 0;
				END IF;
				EXECUTE 'EXPLAIN (COSTS off) EXECUTE lookup' INTO plan;
			END $$`)
		require.Equal(t, "Seq Scan on growing", read(`SELECT lookup_plan()`))
		var unexpired string
		held, err := sql.Acquire(t.Context())
		require.NoError(t, err)
		defer held.Release()
		require.NoError(t, held.QueryRow(t.Context(), `SELECT lookup_plan()`).Scan(&unexpired))

		exec(`INSERT INTO growing SELECT generate_series(1, 10000)`)
		testenv.Await(t, "a new plan", func() bool { return read(`SELECT lookup_plan()`) != "Seq Scan on growing" })
		require.NoError(t, held.QueryRow(t.Context(), `SELECT lookup_plan()`).Scan(&unexpired))
		require.Equal(t, "Seq Scan on growing", unexpired, "PostgreSQL alone would have kept the plan")
	})
}

func TestASettingEndsWithItsQueryHoweverThatEnds(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	db := open(t, testenv.Database(t))
	with := postgres.With(db, postgres.GenericPlan, postgres.NoSeqScan)
	var changed string
	require.NoError(t, with.QueryRow(ctx, changedSettings).Scan(&changed))
	require.Equal(t, "enable_seqscan jit plan_cache_mode", changed)

	require.ErrorIs(t, with.QueryRow(ctx, `SELECT WHERE false`).Scan(), pgx.ErrNoRows)
	for sql, cause := range map[string]string{
		`SELECT 1 FROM nowhere`:                              "does not exist",
		`SELECT 1 / (3 - n) FROM generate_series(1, 3) AS n`: "division by zero",
		`SELECT 'one'`:                                       "scan",
	} {
		_, err := postgres.IDs(ctx, with, sql)
		require.ErrorContains(t, err, cause)
		require.Zero(t, db.Stat().AcquiredConns(), sql)
	}
	require.NoError(t, db.QueryRow(ctx, changedSettings).Scan(&changed))
	require.Equal(t, "jit", changed)
}
