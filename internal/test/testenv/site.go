package testenv

import (
	"bytes"
	"cmp"
	"context"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/alecthomas/kong"
	"github.com/jackc/pgx/v5/pgxpool"
	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/blob/file"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/deliver/events"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/redis"
	"github.com/renao-social/renao/storage/derived/trending"
)

// AdminToken is that of every node in a test.
const AdminToken = "the-admin-token-of-the-tests"

// Mode is the state in which Redis meets each request.
type Mode string

// The modes.
const (
	// Warm sends each query twice, the second time once its mirrors are filled, and compares the answers.
	Warm    Mode = "warm"
	Flushed Mode = "flushed"
	Absent  Mode = "absent"
)

// onCluster gives every site a Redis Cluster in place of a single server.
var onCluster = os.Getenv("TEST_ON_REDIS_CLUSTER") != ""

// Site is one installation: a database, a Redis, and a first node.
type Site struct {
	*Node
	Mode                          Mode
	DatabaseURL, RedisURL         string
	DataDir, SearchURL, EventsURL string
	Bucket                        blob.Bucket

	// OpenSink opens EventsURL for a node. It begins as the driver for Redis Streams.
	OpenSink func(*url.URL) (events.Sink, error)

	SQL      *pgxpool.Pool
	RawRedis goredis.UniversalClient // nil in mode Absent

	t     testing.TB
	clock atomic.Pointer[time.Time]
}

// EachMode runs a test in all three modes, in which the answers must be the same.
func EachMode(t *testing.T, test func(t *testing.T, s *Site), flags ...string) {
	t.Parallel()
	modes := []Mode{Warm, Flushed, Absent}
	if onCluster {
		modes = modes[:2] // no Redis is no cluster
	}
	for _, mode := range modes {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			test(t, NewSite(t, mode, flags...))
		})
	}
}

// NewSite starts an installation. The flags are those of `renao serve`.
func NewSite(t testing.TB, mode Mode, flags ...string) *Site {
	return SiteOn(t, Database(t), mode, flags...)
}

// SiteOn starts an installation on a database that the test has prepared.
func SiteOn(t testing.TB, databaseURL string, mode Mode, flags ...string) *Site {
	s := &Site{Mode: mode, DatabaseURL: databaseURL, DataDir: t.TempDir(), t: t}
	s.Bucket, s.OpenSink = file.Bucket(filepath.Join(s.DataDir, "images")), events.OpenStream
	s.SQL = SQL(t, s.DatabaseURL)
	if mode == Absent {
		s.RedisURL = "unix://" + filepath.Join(scratch, "nobody-listens-here")
	} else if onCluster {
		cluster := lendCluster(t)
		s.RedisURL, s.RawRedis = cluster.URL, cluster.Client
	} else {
		server, client := Redis(t, t.TempDir())
		s.RedisURL, s.RawRedis = server.URL, client
	}
	s.Node = s.AddNode(flags...)
	return s
}

// SetClock stops the clock by which the nodes' days begin, at an RFC 3339 time.
func (s *Site) SetClock(at string) {
	parsed, err := time.Parse(time.RFC3339, at)
	require.NoError(s.t, err)
	s.clock.Store(&parsed)
}

func (s *Site) now() time.Time { return *cmp.Or(s.clock.Load(), new(time.Now())) }

// FlushRedis empties it.
func (s *Site) FlushRedis() { require.NoError(s.t, flush(s.RawRedis)) }

func flush(client goredis.UniversalClient) error {
	masters, err := redis.Masters(context.Background(), client)
	for _, master := range masters {
		err = cmp.Or(err, master.FlushAll(context.Background()).Err())
	}
	return err
}

// RedisKeys returns the installation's that match a pattern.
func (s *Site) RedisKeys(pattern string) (keys []string) {
	masters, err := redis.Masters(context.Background(), s.RawRedis)
	require.NoError(s.t, err)
	for _, master := range masters {
		keys = append(keys, master.Keys(context.Background(), s.App.Redis.Key(pattern)).Val()...)
	}
	return keys
}

// Exec runs SQL past the server.
func (s *Site) Exec(sql string, args ...any) {
	s.t.Helper()
	_, err := s.SQL.Exec(context.Background(), sql, args...)
	require.NoError(s.t, err)
}

// Count runs SQL that selects one number.
func (s *Site) Count(sql string, args ...any) (n int64) {
	s.t.Helper()
	require.NoError(s.t, s.SQL.QueryRow(context.Background(), sql, args...).Scan(&n))
	return n
}

// AwaitJobs waits until no job or task is left. That includes the reconciler's first run, which would
// otherwise mend what a test is about to plant. Jobs that were set for later run after the others.
func (s *Site) AwaitJobs() {
	s.t.Helper()
	const later = `attempt = 0 AND scheduled_at > now() + interval '10 seconds'`
	Await(s.t, "the jobs to finish", func() bool {
		s.App.Outbox.Wake()
		_, _ = feature.Get[trending.Store](s.App.Features).Rescore(context.Background()) // if it fails, its tasks are left
		return s.Count(`SELECT count(*) FROM river_job WHERE kind = 'mirror.reconcile'`) > 0 &&
			s.Count(`SELECT (SELECT count(*) FROM river_job WHERE finalized_at IS NULL AND NOT (`+later+`)) + (SELECT count(*) FROM act_tasks) + (SELECT count(*) FROM outbox)`) == 0 &&
			s.Count(`WITH hastened AS (UPDATE river_job SET scheduled_at = now(), state = 'available' WHERE `+later+` RETURNING id)
				SELECT count(*) FROM river_job WHERE finalized_at IS NULL`) == 0
	})
}

// IndexPosts has search and the hot list take in the posts that a test has written in SQL.
func (s *Site) IndexPosts() {
	s.t.Helper()
	s.Exec(`
		INSERT INTO act_tasks SELECT consumer, nextval('act_task_ids'), convert_to(json_agg(id)::text, 'UTF8'), count(*)
		FROM posts, unnest('{search, hot}'::text[]) AS consumer GROUP BY consumer`)
	s.AwaitJobs()
}

// Audit returns the differences that the audit finds, as "check: subject".
func (s *Site) Audit(repair bool) (differences []string) {
	s.t.Helper()
	report := audit.Run(context.Background(), s.App.Checks(), repair, func(int, audit.Outcome) {})
	for _, check := range report.Checks {
		if s.Mode != Absent || check.Name != "mirrors" && check.Name != "inboxes" {
			require.Empty(s.t, check.Error, check.Name)
		}
	}
	for _, d := range report.Differences {
		differences = append(differences, d.Check+": "+d.Subject)
	}
	return differences
}

// Await polls until done reports true, and fails the test after a minute.
func Await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline, pause := time.Now().Add(time.Minute), time.Millisecond; !done(); pause = min(2*pause, 100*time.Millisecond) {
		require.True(t, time.Now().Before(deadline), "gave up waiting for %s", what)
		time.Sleep(pause)
	}
}

// Node is a server in this process, wired as the binary wires it.
type Node struct {
	*Endpoint
	App   *app.App
	Trips *Trips
	Log   *Log

	// Stop drains the node. The end of the test does so too.
	Stop func()
}

// AddNode starts another node of the installation. An error in its log fails the test.
func (s *Site) AddNode(flags ...string) *Node {
	t, ctx := s.t, context.Background()
	n := &Node{Trips: new(Trips), Log: new(Log)}
	var err error
	n.App, err = app.Listen(ctx, app.Options{
		Settings:    Settings(t, flags...),
		DatabaseURL: s.DatabaseURL, RedisURL: s.RedisURL, Log: slog.New(slog.NewTextHandler(n.Log, nil)), Tracer: n.Trips, Hook: n.Trips,
		DataDir: s.DataDir, Bucket: s.Bucket, SearchURL: s.SearchURL, Sink: s.sink(), Cluster: onCluster && s.Mode != Absent, Now: s.now,
	})
	require.NoError(t, err)
	server, err := n.App.Serve(ctx, n.App.Resolver)
	require.NoError(t, err)
	n.Stop = sync.OnceFunc(func() {
		server.Stop()
		n.App.Close()
	})
	t.Cleanup(func() {
		logged := n.Log.String()
		if n.Stop(); t.Failed() && logged != "" {
			t.Log(logged)
		}
		n.App = nil // a finished test keeps its cleanups, and each cache that they reach keeps a goroutine
		require.NotContains(t, logged, "level=ERROR")
	})

	n.Endpoint = NewEndpoint(t, n.App.LocalURL)
	switch s.Mode {
	case Flushed:
		n.before = func() { _ = flush(s.RawRedis) }
	case Warm:
		n.warmUp = n.AwaitFills
	}
	return n
}

func (s *Site) sink() events.Sink {
	if s.EventsURL == "" {
		return nil
	}
	address, err := url.Parse(s.EventsURL)
	require.NoError(s.t, err)
	sink, err := s.OpenSink(address)
	require.NoError(s.t, err)
	return sink
}

// AwaitFills waits until the node has filled the mirrors that it wanted.
func (n *Node) AwaitFills() {
	Await(n.t, "the mirrors to fill", func() bool { return n.App.Mirrors.Filling() == 0 })
}

// Settings returns the defaults of `renao serve` changed by flags. There are no rate limits, and
// the hot list moves only in AwaitJobs.
func Settings(t testing.TB, flags ...string) (settings config.Server) {
	parser, err := kong.New(&settings)
	require.NoError(t, err)
	_, err = parser.Parse(append([]string{"--addr=127.0.0.1:0", "--admin-token", AdminToken, "--rate-limits=off", "--hot-interval=1h"}, flags...))
	require.NoError(t, err)
	return settings
}

// Log is what a server has written, which may be read while it runs.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Take returns the log and empties it, for a test that expects an error there.
func (l *Log) Take() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.text.Reset()
	return l.text.String()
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
