package testenv

import (
	"context"
	"log/slog"
	"net/url"
	"sync"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/deliver/events"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/identity/user"
)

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
		Addr:        "127.0.0.1:0",
		DatabaseURL: s.DatabaseURL,
		RedisURL:    s.RedisURL,
		Cluster:     onCluster && s.Mode != Absent,
		SearchURL:   s.SearchURL,
		DataDir:     s.DataDir,
		Bucket:      s.Bucket,
		Sink:        s.sink(),
		Log:         slog.New(slog.NewTextHandler(n.Log, nil)),
		Now:         s.now,
		JobPoolSize: 2, // new connections are most of a short test's cost
		Tracer:      n.Trips,
		Hook:        n.Trips,
	})
	require.NoError(t, err)
	if !s.RealHashes {
		feature.Get[user.Store](n.App.Features).WeakenHashesForTest()
	}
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
	defaults := []string{"--addr=127.0.0.1:0", "--admin-token", AdminToken, "--rate-limits=off", "--hot-interval=1h"}
	_, err = parser.Parse(append(defaults, flags...))
	require.NoError(t, err)
	return settings
}
