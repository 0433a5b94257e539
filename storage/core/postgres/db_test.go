package postgres_test

import (
	"context"
	"fmt"
	"net/url"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/postgres"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestNoPlanStartsWorkersWhateverTheServerSays(t *testing.T) {
	t.Parallel()
	eager := "&max_parallel_workers_per_gather=2&parallel_setup_cost=0&parallel_tuple_cost=0&min_parallel_table_scan_size=0"
	db, err := postgres.Open(t.Context(), testenv.Database(t)+eager, nil)
	require.NoError(t, err)
	defer db.Close()
	var plan string
	require.NoError(t, db.QueryRow(t.Context(), `EXPLAIN (FORMAT JSON) SELECT count(*) FROM pg_attribute WHERE attname <> ''`).Scan(&plan))
	require.NotContains(t, plan, "Gather")
}

func TestCommitsWaitForTheStandbyWhateverTheServerSays(t *testing.T) {
	t.Parallel()
	database := testenv.Database(t)
	for configured, want := range map[string]string{"off": "on", "local": "on", "remote_write": "on", "on": "on", "remote_apply": "remote_apply"} {
		db, err := postgres.Open(t.Context(), database+"&synchronous_commit="+configured, nil)
		require.NoError(t, err)
		var got string
		require.NoError(t, db.Write(t.Context(), func(ctx context.Context, tx *postgres.Tx) error {
			return tx.QueryRow(ctx, `SHOW synchronous_commit`).Scan(&got)
		}))
		db.Close()
		require.Equal(t, want, got, configured)
	}
}

func TestADeadlineIsNotTakenForAnOutage(t *testing.T) {
	t.Parallel()
	db, err := postgres.Open(t.Context(), testenv.Database(t), nil)
	require.NoError(t, err)
	defer db.Close()
	short, cancel := context.WithTimeout(t.Context(), postgres.Timeout/20)
	defer cancel()
	_, ours := db.Exec(short, `SELECT pg_sleep(60)`)
	_, servers := db.Exec(t.Context(), `SET LOCAL statement_timeout = 1; SELECT pg_sleep(60)`)
	for _, err := range []error{ours, servers} {
		require.Equal(t, []bool{true, false}, []bool{postgres.TimedOut(err), postgres.Unavailable(err)}, err)
	}
	_, killed := db.Exec(t.Context(), `SELECT pg_terminate_backend(pg_backend_pid())`)
	_, refused := pgconn.Connect(t.Context(), "postgres://127.0.0.1:"+testenv.FreePort(t))
	for _, err := range []error{killed, refused} {
		require.Equal(t, []bool{false, true}, []bool{postgres.TimedOut(err), postgres.Unavailable(err)}, err)
	}
}

func TestARoleThatOwnsNoTableCanServe(t *testing.T) {
	t.Parallel()
	database, err := url.Parse(testenv.Database(t))
	require.NoError(t, err)
	role := "serving_" + database.Path[1:]
	_, err = testenv.SQL(t, database.String()).Exec(t.Context(), fmt.Sprintf(`
		CREATE ROLE %[1]s LOGIN PASSWORD 'private';
		GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO %[1]s;
		GRANT USAGE, SELECT, UPDATE ON ALL SEQUENCES IN SCHEMA public TO %[1]s`, role))
	require.NoError(t, err)
	database.User = url.UserPassword(role, "private")

	s := testenv.SiteOn(t, database.String(), testenv.Warm)
	alice := s.User("alice")
	alice.Do("like", alice.Post("soup"))
	s.AwaitJobs()
	require.Equal(t, "soup", s.Anon.Get(`{ searchPosts(query: "soup") { nodes { body } } }`, nil).Get("searchPosts.nodes.0.body").Str)
	require.Empty(t, s.Audit(false))
}
