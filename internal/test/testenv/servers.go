// Package testenv gives tests real servers: one PostgreSQL for each package, in which every test has
// a migrated database of its own, a Redis for each test, and Renao nodes, in process or as processes.
package testenv

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"testing"

	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/localdb"
)

var (
	scratch string // a directory that lasts as long as the package's tests
	discard = slog.New(slog.DiscardHandler)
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
	if scratch, err = os.MkdirTemp("", "renao-test"); err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	defer stopClusters()
	err = withPostgres(func() { code = m.Run() })
	return code, err
}

// Redis starts a real Redis in dir, and returns it with a client that goes past the server.
func Redis(t testing.TB, dir string) (*localdb.Server, *goredis.Client) {
	server, err := localdb.StartRedis(context.Background(), dir, localdb.Options{Log: discard})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, server.Stop()) })
	require.NotZero(t, server.PID(), "the tests need a real Redis: `make test` installs one")
	options, err := goredis.ParseURL(server.URL)
	require.NoError(t, err)
	client := goredis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return server, client
}
