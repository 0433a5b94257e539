package testenv

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	goredis "github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/blob/file"
	"github.com/renao-social/renao/internal/deliver/events"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/redis"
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

	// RealHashes has the nodes that are added from now on hash passwords at the product's cost.
	RealHashes bool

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
