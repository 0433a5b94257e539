package testenv

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// binary is the renao command. The Makefile builds it once for all packages.
var binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("TEST_BINARY"); path != "" {
		return path, nil
	}
	path := filepath.Join(scratch, "renao")
	return path, Build(path)
})

// Build compiles the renao command, with more flags for `go build` if any are given.
func Build(path string, flags ...string) error {
	args := slices.Concat([]string{"build", "-o", path}, flags, []string{"github.com/renao-social/renao"})
	if output, err := exec.CommandContext(context.Background(), "go", args...).CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return nil
}

// Command returns the renao command, with these settings and none from the environment.
func Command(t testing.TB, env []string, args ...string) *exec.Cmd {
	path, err := binary()
	require.NoError(t, err)
	command := exec.CommandContext(context.Background(), path, args...)
	command.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "RENAO_") || strings.HasPrefix(variable, "DATABASE_URL=") || strings.HasPrefix(variable, "REDIS_URL=")
	})
	command.Env = slices.Concat(command.Env, []string{"RENAO_ADDR=127.0.0.1:0"}, env)
	return command
}

// Process is a server in a process of its own.
type Process struct {
	*Endpoint
	Log *Log

	command *exec.Cmd
	exited  chan struct{}
}

var apiLine = regexp.MustCompile(`API +(http://\S+)/graphql\n`)

// Start runs a command that serves, and waits until it says where. The end of the test stops it.
func Start(t testing.TB, command *exec.Cmd) *Process {
	t.Helper()
	p := &Process{Log: new(Log), command: command, exited: make(chan struct{})}
	command.Stdout, command.Stderr = p.Log, p.Log
	require.NoError(t, command.Start())
	go func() {
		_ = command.Wait()
		close(p.exited)
	}()
	t.Cleanup(func() { p.Signal(os.Interrupt) })
	Await(t, "the server to start", func() bool {
		select {
		case <-p.exited:
			require.FailNow(t, "the server exited", p.Log.String())
		default:
		}
		return apiLine.MatchString(p.Log.String())
	})
	p.Endpoint = NewEndpoint(t, apiLine.FindStringSubmatch(p.Log.String())[1])
	return p
}

// Signal sends the process a signal that ends it, and returns its exit code.
func (p *Process) Signal(signal os.Signal) int {
	_ = p.command.Process.Signal(signal) // it may have exited already
	<-p.exited
	return p.command.ProcessState.ExitCode()
}

// Env returns the settings of a node on these servers.
func Env(databaseURL, redisURL string) []string {
	return []string{"DATABASE_URL=" + databaseURL, "REDIS_URL=" + redisURL, "RENAO_ADMIN_TOKEN=" + AdminToken}
}

// PeakBytes returns the most memory that the process has had, on Linux.
func (p *Process) PeakBytes() int64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid))
	require.NoError(p.t, err)
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	_, err = fmt.Sscan(peak, &kilobytes)
	require.NoError(p.t, err)
	return kilobytes << 10
}
