//go:build unix

package localdb

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestRedisRefusesAWrongPassword(t *testing.T) {
	t.Parallel()
	s := startServer(t, StartRedis, options(t, false, true))
	require.NotZero(t, s.PID(), "redis-server or valkey-server must be installed")
	require.NoError(t, redisClient(t, s.URL).Ping(t.Context()).Err())
	require.ErrorContains(t, pingRedis(t.Context(), withPassword(t, s.URL, "wrong")), "WRONGPASS")
}

func TestRedisKeepsOnlyWhatAClientSaved(t *testing.T) {
	t.Parallel()
	o := options(t, false, true)
	first := startServer(t, StartRedis, o)
	client := redisClient(t, first.URL)
	require.NoError(t, client.Set(t.Context(), "saved", 1, 0).Err())
	require.NoError(t, client.Save(t.Context()).Err())
	require.NoError(t, client.Set(t.Context(), "unsaved", 1, 0).Err())
	require.NoError(t, first.Stop())

	second := startServer(t, StartRedis, o)
	require.Equal(t, []string{"saved"}, redisClient(t, second.URL).Keys(t.Context(), "*").Val())
}

func TestRestartsGoOnUntilTheSamePortIsFreeAgain(t *testing.T) {
	t.Parallel()
	o := options(t, false, true)
	log := captureLog(&o)
	s := startServer(t, StartRedis, o)

	// Moving the server aside lets the port be taken without racing the restart.
	aside, err := net.Listen("tcp", loopback(0))
	require.NoError(t, err)
	_, asidePort, _ := net.SplitHostPort(aside.Addr().String())
	require.NoError(t, aside.Close())
	client := redisClient(t, s.URL)
	eventually(t, func() bool { return client.ConfigSet(t.Context(), "port", asidePort).Err() == nil })
	var squatter net.Listener
	eventually(t, func() bool {
		squatter, err = net.Listen("tcp", parseURL(t, s.URL).Host)
		return err == nil
	})

	require.NoError(t, syscall.Kill(s.PID(), syscall.SIGKILL))
	eventually(t, func() bool { return log.has("its port is taken") })
	require.NoError(t, squatter.Close())
	eventually(t, func() bool { return log.has("restarted") })
	require.NoError(t, pingRedis(t.Context(), s.URL))
}

func TestServersAreOutOfReachOfCtrlC(t *testing.T) {
	t.Parallel()
	group, err := syscall.Getpgid(startServer(t, StartRedis, options(t, false, true)).PID())
	require.NoError(t, err)
	require.NotEqual(t, syscall.Getpgrp(), group)
}

func TestALostRaceForAPortIsRetriedOnAnother(t *testing.T) {
	t.Parallel()
	path, err := redisBinary()
	require.NoError(t, err)
	p := redisProgram(path, t.TempDir(), "password")
	var squatter net.Listener
	command := p.command
	p.command = func(port int) (*exec.Cmd, error) {
		if squatter == nil {
			eventually(t, func() bool {
				squatter, err = net.Listen("tcp", loopback(port))
				return err == nil
			})
		}
		return command(port)
	}
	s, err := supervise(t.Context(), p, options(t, false, true).Log)
	require.NoError(t, err)
	require.NoError(t, s.Stop())
	require.NotEqual(t, squatter.Addr().String(), parseURL(t, s.URL).Host)
	require.NoError(t, squatter.Close())
}

func TestACancelledStartReleasesTheDirectory(t *testing.T) {
	t.Parallel()
	o := options(t, false, true)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Start(ctx, o)
	require.ErrorIs(t, err, context.Canceled)
	start(t, o)
}

func TestValkeyIsUsedWhenRedisIsMissing(t *testing.T) {
	path, err := redisBinary()
	require.NoError(t, err)
	bin := t.TempDir()
	require.NoError(t, os.Symlink(path, filepath.Join(bin, "valkey-server")))
	t.Setenv("PATH", bin)
	require.NotZero(t, startServer(t, StartRedis, options(t, false, true)).PID())
}

func TestMiniredisStandsInAndExpiresKeys(t *testing.T) {
	t.Setenv("PATH", "")
	o := options(t, false, true)
	log := captureLog(&o)
	s := startServer(t, StartRedis, o)
	require.Zero(t, s.PID())
	require.True(t, log.has("slower") && log.has("apt install redis-server"))
	require.ErrorContains(t, pingRedis(t.Context(), withPassword(t, s.URL, "wrong")), "WRONGPASS")

	client := redisClient(t, s.URL)
	require.NoError(t, client.Set(t.Context(), "lasting", 1, time.Hour).Err())
	require.NoError(t, client.Set(t.Context(), "brief", 1, 50*time.Millisecond).Err())
	eventually(t, func() bool { return len(client.Keys(t.Context(), "*").Val()) == 1 })
	require.NoError(t, client.Get(t.Context(), "lasting").Err())

	require.NoError(t, s.Stop())
	require.Equal(t, s.URL, startServer(t, StartRedis, o).URL)
}
