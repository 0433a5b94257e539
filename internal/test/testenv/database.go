package testenv

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/localdb"
	"github.com/renao-social/renao/migrations"
)

const templateName = "migrated"

var (
	postgresURL string        // of the package's PostgreSQL
	admin       *pgxpool.Pool // creates and drops its databases
	databases   atomic.Int64
)

// withPostgres runs the tests beside a PostgreSQL that has a migrated template. It never waits for a disk,
// so a test of durability starts a server of its own.
func withPostgres(tests func()) (err error) {
	ctx := context.Background()
	dir, err := os.MkdirTemp(memoryDir(), "renao-test")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	server, err := localdb.StartPostgres(ctx, dir, localdb.Options{Log: discard, Disposable: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Stop()) }()
	postgresURL = server.URL
	if admin, err = pgxpool.New(ctx, postgresURL); err != nil {
		return err
	}
	defer admin.Close()
	if err := createTemplate(ctx); err != nil {
		return err
	}
	tests()
	return nil
}

func createTemplate(ctx context.Context) error {
	if _, err := admin.Exec(ctx, "CREATE DATABASE "+templateName); err != nil {
		return err
	}
	config, err := pgxpool.ParseConfig(urlOf(templateName))
	if err != nil {
		return err
	}
	return migrations.Apply(ctx, config)
}

func urlOf(database string) string {
	return strings.Replace(postgresURL, "/postgres?", "/"+database+"?", 1)
}

// Database returns the URL of a new, migrated database.
func Database(t testing.TB) string { return createDatabase(t, templateName) }

// EmptyDatabase returns the URL of a new database without tables.
func EmptyDatabase(t testing.TB) string { return createDatabase(t, "template0") }

func createDatabase(t testing.TB, template string) string {
	ctx, name := context.Background(), fmt.Sprintf("test%d", databases.Add(1))
	// Copying files costs two checkpoints, which without fsync is less than logging every page.
	_, err := admin.Exec(ctx, "CREATE DATABASE "+name+" TEMPLATE "+template+" STRATEGY FILE_COPY")
	require.NoError(t, err)
	t.Cleanup(func() {
		_, err := admin.Exec(ctx, "DROP DATABASE "+name+" WITH (FORCE)")
		require.NoError(t, err)
	})
	return urlOf(name)
}

// SQL connects to a database, past the server.
func SQL(t testing.TB, url string) *pgxpool.Pool {
	pool, err := pgxpool.New(context.Background(), url)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	return pool
}

// Lock runs SQL that takes locks, as someone in psql would, and holds them until unlock or the end of the test.
func Lock(t testing.TB, pool *pgxpool.Pool, sql string) (unlock func()) {
	held, err := pool.Begin(context.Background())
	require.NoError(t, err)
	unlock = func() { _ = held.Rollback(context.Background()) } // which may be the second time
	t.Cleanup(unlock)
	_, err = held.Exec(context.Background(), sql)
	require.NoError(t, err)
	return unlock
}
