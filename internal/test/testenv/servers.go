// Package testenv gives tests real servers: one PostgreSQL for each package, in which every test has
// a migrated database of its own, a Redis for each test, and Renao nodes, in process or as processes.
package testenv

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/localdb"
	"github.com/renao-social/renao/migrations"
)

const templateName = "migrated"

var (
	scratch   string // a directory that lasts as long as the package's tests
	cluster   string // the URL of the package's PostgreSQL
	databases atomic.Int64
	quiet     = localdb.Options{Log: slog.New(slog.DiscardHandler)}
)

// Main is the TestMain of a package that needs PostgreSQL.
func Main(m *testing.M) {
	code, err := run(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func run(m *testing.M) (code int, err error) {
	ctx := context.Background()
	if scratch, err = os.MkdirTemp("", "renao-test"); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	defer stopClusters()
	postgres, err := localdb.StartPostgres(ctx, scratch, quiet)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, postgres.Stop()) }()
	cluster = postgres.URL

	if err := administer("CREATE DATABASE " + templateName); err != nil {
		return 0, err
	}
	config, err := pgxpool.ParseConfig(urlOf(templateName))
	if err == nil {
		err = migrations.Apply(ctx, config)
	}
	if err != nil {
		return 0, err
	}
	return m.Run(), nil
}

func urlOf(database string) string {
	return strings.Replace(cluster, "/postgres?", "/"+database+"?", 1)
}

func administer(sql string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, cluster)
	if err != nil {
		return err
	}
	_, err = conn.Exec(ctx, sql)
	return errors.Join(err, conn.Close(ctx))
}

// Database returns the URL of a new, migrated database.
func Database(t testing.TB) string { return createDatabase(t, templateName) }

// EmptyDatabase returns the URL of a new database without tables.
func EmptyDatabase(t testing.TB) string { return createDatabase(t, "template0") }

func createDatabase(t testing.TB, template string) string {
	name := fmt.Sprintf("test%d", databases.Add(1))
	require.NoError(t, administer("CREATE DATABASE "+name+" TEMPLATE "+template))
	t.Cleanup(func() { require.NoError(t, administer("DROP DATABASE "+name+" WITH (FORCE)")) })
	return urlOf(name)
}

// SQL connects to a database, past the server.
func SQL(t testing.TB, url string) *pgxpool.Pool {
	pool, err := pgxpool.New(context.Background(), url)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	return pool
}

// Redis starts a real Redis in dir, and returns it with a client that goes past the server.
func Redis(t testing.TB, dir string) (*localdb.Server, *goredis.Client) {
	server, err := localdb.StartRedis(context.Background(), dir, quiet)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Stop()) })
	require.NotZero(t, server.PID(), "the tests need a real Redis: `make test` installs one")
	options, err := goredis.ParseURL(server.URL)
	require.NoError(t, err)
	client := goredis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return server, client
}
