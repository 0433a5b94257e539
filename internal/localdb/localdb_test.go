//go:build unix

package localdb

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gofrs/flock"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

func TestDataAndAddressesSurviveARestartInAnAwkwardDirectory(t *testing.T) {
	t.Parallel()
	o := options(t, true, true)
	home := o.Dir
	require.NoError(t, os.Mkdir(home, 0o700))
	cwd, err := os.Getwd()
	require.NoError(t, err)
	cwd, err = filepath.EvalSymlinks(cwd)
	require.NoError(t, err)
	o.Dir, err = filepath.Rel(cwd, filepath.Join(home, strings.Repeat("long", 40), `it's a "$dir" [*]`))
	require.NoError(t, err)

	first := start(t, o)
	writeMark(t, first.DatabaseURL)
	require.NoError(t, first.Stop())
	require.Error(t, pingPostgres(t.Context(), first.DatabaseURL))
	require.Error(t, pingRedis(t.Context(), first.RedisURL))

	second := start(t, o)
	require.Equal(t, first.DatabaseURL, second.DatabaseURL)
	require.Equal(t, first.RedisURL, second.RedisURL)
	requireMark(t, second.DatabaseURL)
	requireMode(t, 0o700, home)
	requireMode(t, 0o700, o.Dir)
	for _, name := range []string{"postgres.password", "redis.password", addressFile} {
		requireMode(t, 0o600, filepath.Join(o.Dir, name))
	}
}

func TestWantingNeitherServerTouchesNothing(t *testing.T) {
	t.Parallel()
	o := options(t, false, false)
	for _, open := range []func(context.Context, Options) (*Servers, error){Start, Attach} {
		s, err := open(t.Context(), o)
		require.NoError(t, err)
		require.Empty(t, s.DatabaseURL+s.RedisURL)
		require.NoError(t, s.Stop())
	}
	require.NoDirExists(t, o.Dir)
}

func TestSecondInstanceIsRefused(t *testing.T) {
	t.Parallel()
	o := options(t, false, true)
	first := startOwner(t, ownerConfig{Options: o})
	_, err := Start(t.Context(), o)
	require.ErrorContains(t, err, "another renao process is using the data directory "+o.Dir)
	require.NoError(t, pingRedis(t.Context(), first.RedisURL))
}

func TestAttachWaitsForAStartingOwnerAndLeavesItRunning(t *testing.T) {
	t.Parallel()
	o := options(t, true, true)
	spawnOwner(t, ownerConfig{Options: o})
	eventually(t, func() bool { return exists(filepath.Join(o.Dir, "postgres.password")) })

	s, err := Attach(t.Context(), o)
	require.NoError(t, err)
	require.NoError(t, s.Stop())
	require.NoError(t, pingPostgres(t.Context(), s.DatabaseURL))
	require.NoError(t, pingRedis(t.Context(), s.RedisURL))
}

func TestAttachWithoutAnOwnerStartsAndStopsItsOwnServers(t *testing.T) {
	t.Parallel()
	o := options(t, false, true)
	startOwner(t, ownerConfig{Options: o}).kill(t)

	s, err := Attach(t.Context(), o)
	require.NoError(t, err)
	require.NoError(t, pingRedis(t.Context(), s.RedisURL))
	require.NoError(t, s.Stop())
	require.Error(t, pingRedis(t.Context(), s.RedisURL))
	start(t, o)
}

func TestAttachNamesTheSettingForAServerThatTheOwnerLacks(t *testing.T) {
	t.Parallel()
	o := options(t, false, true)
	start(t, o)
	o.Postgres = true
	_, err := Attach(t.Context(), o)
	require.ErrorContains(t, err, "set DATABASE_URL")
}

func TestAttachGivesUpOnAnOwnerThatNeverGetsReady(t *testing.T) {
	t.Parallel()
	o := options(t, false, true)
	require.NoError(t, os.Mkdir(o.Dir, 0o700))
	lock := flock.New(filepath.Join(o.Dir, "lock"))
	require.NoError(t, lock.Lock())
	defer func() { require.NoError(t, lock.Unlock()) }()

	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := Attach(ctx, o)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	require.ErrorContains(t, err, o.Dir)
}

func TestAdminTokenIsMadeOnceEvenByRacingCallers(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	tokens := make([]string, 8)
	var callers errgroup.Group
	for i := range tokens {
		callers.Go(func() (err error) {
			tokens[i], _, err = AdminToken(dir)
			return err
		})
	}
	require.NoError(t, callers.Wait())

	token, path, err := AdminToken(dir)
	require.NoError(t, err)
	require.Equal(t, filepath.Join(dir, "admin-token"), path)
	requireMode(t, 0o600, path)
	for _, other := range tokens {
		require.Equal(t, token, other)
	}
}

func TestAdminTokenMayBeEditedButNotEmptied(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "admin-token")
	require.NoError(t, os.WriteFile(path, []byte("chosen\r\n"), 0o600))
	token, _, err := AdminToken(dir)
	require.NoError(t, err)
	require.Equal(t, "chosen", token)

	require.NoError(t, os.WriteFile(path, []byte("\n"), 0o600))
	_, _, err = AdminToken(dir)
	require.ErrorContains(t, err, path+" is empty")
}
