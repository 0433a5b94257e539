//go:build unix

package localdb

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

const (
	ownerEnv  = "RENAO_TEST_OWNER"
	nobodyID  = 65534
	patience  = time.Minute
	closedURL = "http://127.0.0.1:1" // keeps every test away from the default mirror
)

func TestMain(m *testing.M) {
	if config := os.Getenv(ownerEnv); config != "" {
		runOwner(config)
		return
	}
	m.Run()
}

type ownerConfig struct {
	Options      Options
	Unprivileged bool
	NoPostgres   bool // behave as on a machine without PostgreSQL
}

type ownerReport struct{ DatabaseURL, RedisURL, Error string }

// runOwner is the test binary acting as `renao serve` until its input closes.
func runOwner(text string) {
	var config ownerConfig
	must(json.Unmarshal([]byte(text), &config))
	if config.Unprivileged && os.Geteuid() == 0 {
		must(syscall.Setgroups(nil))
		must(syscall.Setgid(nobodyID))
		must(syscall.Setuid(nobodyID))
	}
	if config.NoPostgres {
		installGlobs = nil
		must(os.Setenv("PATH", ""))
	}
	s, err := Start(context.Background(), config.Options)
	if err != nil {
		must(json.NewEncoder(os.Stdout).Encode(ownerReport{Error: err.Error()}))
		return
	}
	must(json.NewEncoder(os.Stdout).Encode(s))
	_, _ = io.Copy(io.Discard, os.Stdin)
	must(s.Stop())
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// owner is another process that holds a data directory.
type owner struct {
	ownerReport
	cmd    *exec.Cmd
	input  io.Closer
	output io.Reader
}

func spawnOwner(t *testing.T, config ownerConfig) *owner {
	t.Helper()
	config.Options.Log = nil
	text, err := json.Marshal(config)
	require.NoError(t, err)
	self, err := os.Executable()
	require.NoError(t, err)
	o := &owner{cmd: exec.Command(self)}
	o.cmd.Dir = "/"
	o.cmd.Env = append(os.Environ(), ownerEnv+"="+string(text), "TMPDIR="+filepath.Dir(config.Options.Dir))
	o.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	o.cmd.Stderr = t.Output()
	o.input, err = o.cmd.StdinPipe()
	require.NoError(t, err)
	o.output, err = o.cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, o.cmd.Start())
	t.Cleanup(func() { _ = o.stop() })
	return o
}

func startOwner(t *testing.T, config ownerConfig) *owner {
	t.Helper()
	o := spawnOwner(t, config)
	require.NoError(t, json.NewDecoder(o.output).Decode(&o.ownerReport))
	return o
}

func (o *owner) stop() error {
	_ = o.input.Close()
	return o.cmd.Wait()
}

func (o *owner) kill(t *testing.T) {
	t.Helper()
	require.NoError(t, o.cmd.Process.Kill())
	require.Error(t, o.cmd.Wait())
}

func options(t *testing.T, postgres, redis bool) Options {
	return Options{
		Dir:            filepath.Join(t.TempDir(), "data"),
		Postgres:       postgres,
		Redis:          redis,
		PostgresMirror: closedURL,
		Log:            slog.New(slog.NewTextHandler(t.Output(), nil)),
	}
}

// unprivilegedDir returns a data directory that an unprivileged owner can make.
func unprivilegedDir(t *testing.T) string {
	t.Helper()
	parent, err := os.MkdirTemp("/tmp", "renao-test-")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(parent)) })
	if os.Geteuid() == 0 {
		require.NoError(t, os.Chown(parent, nobodyID, nobodyID))
	}
	return filepath.Join(parent, "data")
}

func start(t *testing.T, o Options) *Servers {
	t.Helper()
	s, err := Start(t.Context(), o)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Stop()) })
	return s
}

type starter func(context.Context, string, Options) (*Server, error)

func startServer(t *testing.T, start starter, o Options) *Server {
	t.Helper()
	// Ending the context at once shows that it bounds only the start.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s, err := start(ctx, o.Dir, o)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.Stop()) })
	return s
}

func connect(t *testing.T, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func queryText(t *testing.T, url, sql string) (text string) {
	t.Helper()
	require.NoError(t, connect(t, url).QueryRow(t.Context(), sql).Scan(&text))
	return text
}

func writeMark(t *testing.T, url string) {
	t.Helper()
	_, err := connect(t, url).Exec(t.Context(), "CREATE TABLE mark AS SELECT '热闹' AS text")
	require.NoError(t, err)
}

func requireMark(t *testing.T, url string) {
	t.Helper()
	require.Equal(t, "热闹", queryText(t, url, "SELECT text FROM mark"))
}

func redisClient(t *testing.T, url string) *goredis.Client {
	t.Helper()
	config, err := goredis.ParseURL(url)
	require.NoError(t, err)
	client := goredis.NewClient(config)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func parseURL(t *testing.T, raw string) *url.URL {
	t.Helper()
	u, err := url.Parse(raw)
	require.NoError(t, err)
	return u
}

func withPassword(t *testing.T, raw, password string) string {
	u := parseURL(t, raw)
	u.User = url.UserPassword(u.User.Username(), password)
	return u.String()
}

func eventually(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, patience, pollInterval)
}

func requireGone(t *testing.T, raw string) {
	t.Helper()
	address := parseURL(t, raw).Host
	eventually(t, func() bool {
		l, err := net.Listen("tcp", address)
		return err == nil && l.Close() == nil
	})
}

func requireMode(t *testing.T, want os.FileMode, path string) {
	t.Helper()
	info, err := os.Stat(path)
	require.NoError(t, err)
	require.Equal(t, want, info.Mode().Perm(), path)
}

func postmasterPID(t *testing.T, dir string) (pid int) {
	t.Helper()
	f, err := os.Open(filepath.Join(dir, "postgres", "postmaster.pid"))
	require.NoError(t, err)
	defer func() { _ = f.Close() }()
	_, err = fmt.Fscan(f, &pid)
	require.NoError(t, err)
	return pid
}

// logBuffer collects what a logger writes from any goroutine.
type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func captureLog(o *Options) *logBuffer {
	b := &logBuffer{}
	o.Log = slog.New(slog.NewTextHandler(b, nil))
	return b
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *logBuffer) has(text string) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return strings.Contains(b.text.String(), text)
}
