// Package redis owns the connections to Redis, which holds only copies and may be down, empty or out of
// date at any time. A value there counts only in the epoch that it names, and a key that has missed a
// change is deleted before anyone reads it again.
package redis

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/storage/core/batch"
	"github.com/renao-social/renao/storage/core/postgres"
)

// replyTimeout is the longest that a request waits for a Redis that has stopped answering. Only the
// requests in flight wait at all: the first failure opens the breaker.
const replyTimeout = time.Second

// ErrUnavailable means that Redis gave no answer that counts. Ask PostgreSQL instead.
var ErrUnavailable = errors.New("redis is away")

// Epoch names the period in which Redis has been known to hold every change. Whatever is stored
// there names its epoch, and counts only while that is the current one.
type Epoch int64

// Client is a Redis client with a breaker and an epoch. The commands of concurrent callers share pipelines.
type Client struct {
	db     *postgres.DB
	log    *slog.Logger
	guest  bool
	client opaqueClient // every connection is checked against serverID
	probe  opaqueClient // unchecked: for the watcher and for pub/sub
	pipes  *batch.Batcher[func(Pipeline), struct{}]

	handovers *batch.Batcher[struct{}, struct{}]

	up           atomic.Bool
	outageLogged atomic.Bool
	epoch        atomic.Int64
	serverID     atomic.Value // string
	stale        staleKeys

	lastUnswept atomic.Pointer[time.Time] // when no node last swept the stale keys in time

	lastConfirmed time.Time // when PostgreSQL last named this node's server; only the watcher uses it

	stop    context.CancelFunc
	watcher sync.WaitGroup
}

var scripts []*goredis.Script

// Script declares a Lua script, in a package-level variable. All are loaded before Redis is used,
// because a pipeline can't recover from a missing one. Run it with EvalSha.
func Script(source string) *goredis.Script {
	script := goredis.NewScript(source)
	scripts = append(scripts, script)
	return script
}

func init() {
	logging.Disable() // it would report each failed dial; the breaker reports the outage once
}

// Options say which Redis to use, and how.
type Options struct {
	URL  string
	Log  *slog.Logger
	Hook goredis.Hook // if set, it sees every pipeline

	// Cluster says that the URL is that of a Redis Cluster.
	Cluster bool

	// Guest uses this Redis only if the installation does already. Anyone else makes it the
	// installation's, which takes the servers off theirs if that is another.
	Guest bool
}

// Open returns a client, also while the server is down. It refuses a user who lacks rights that Renao needs.
func Open(ctx context.Context, db *postgres.DB, o Options) (*Client, error) {
	probe, err := newClient(o, nil)
	if err != nil {
		return nil, err
	}
	r := &Client{db: db, log: o.Log, guest: o.Guest, probe: probe}
	if r.client, err = newClient(o, serverCheck(r)); err != nil {
		return nil, err
	}
	if o.Hook != nil {
		universal(r.client).AddHook(o.Hook)
	}
	r.pipes = batch.New(batch.Limits{Size: 256, Waiting: 256}, r.exec)
	r.handovers = batch.New(batch.Limits{Size: 1024, Waiting: 4}, r.handOver)
	r.serverID.Store("")

	if err := r.check(ctx); errors.Is(err, errNoChannels) {
		_, _ = r.client.Close(), r.probe.Close()
		return nil, err
	}
	ctx, r.stop = context.WithCancel(context.WithoutCancel(ctx))
	r.watcher.Go(func() { loop.Every(ctx, CheckInterval, r.watch) })
	return r, nil
}

// Close stops the watcher and closes the connections.
func (r *Client) Close() {
	r.stop()
	r.watcher.Wait()
	r.outageLogged.Store(true) // so that a pipeline cut short here is not logged as an outage
	r.up.Store(false)
	_, _ = r.client.Close(), r.probe.Close()
}

// Key returns the name of a key or channel within this installation.
func (r *Client) Key(name string) string { return r.db.Name() + ":" + name }

// Up reports whether the breaker lets commands through.
func (r *Client) Up() bool { return r.up.Load() }

// Pipe sends the commands that queue adds, in order and in one round trip, and returns the epoch in
// which they were answered. Unless it returns an error, each command holds its own reply or error.
func (r *Client) Pipe(ctx context.Context, queue func(p Pipeline, epoch Epoch)) (Epoch, error) {
	if !r.Up() {
		return 0, ErrUnavailable
	}
	epoch := Epoch(r.epoch.Load())
	_, err := r.pipes.Do(ctx, func(p Pipeline) { queue(p, epoch) })
	if err != nil || epoch != Epoch(r.epoch.Load()) {
		return 0, ErrUnavailable
	}
	return epoch, nil
}

// Eval runs one script.
func (r *Client) Eval(
	ctx context.Context, script *goredis.Script, keys []string, args func(Epoch) []any,
) (*goredis.Cmd, Epoch, error) {
	var reply *goredis.Cmd
	epoch, err := r.Pipe(ctx, func(p Pipeline, epoch Epoch) {
		reply = script.EvalSha(ctx, p, keys, args(epoch)...)
	})
	if err != nil {
		return nil, 0, err
	}
	return reply, epoch, reply.Err()
}

// channel is the installation's one channel.
func (r *Client) channel() string { return r.Key("notices") }

// Publish sends all nodes a message without waiting for it. It may be lost.
func (r *Client) Publish(message []byte) {
	if r.Up() {
		r.pipes.Send(func(p Pipeline) { p.Publish(context.Background(), r.channel(), message) })
	}
}

// Subscribe returns each *goredis.Message, and a *goredis.Subscription whenever it has connected anew.
// The channel is closed when ctx ends.
func (r *Client) Subscribe(ctx context.Context) <-chan any {
	subscription := universal(r.probe).Subscribe(ctx, r.channel())
	context.AfterFunc(ctx, func() { _ = subscription.Close() })
	return subscription.ChannelWithSubscriptions()
}

func (r *Client) exec(ctx context.Context, requests []func(Pipeline)) ([]struct{}, error) {
	if !r.Up() {
		return nil, ErrUnavailable
	}
	p := universal(r.client).Pipeline()
	for _, queue := range requests {
		queue(p)
	}
	commands, _ := p.Exec(ctx) // in a cluster, each has its own fate
	for _, command := range commands {
		err := command.Err()
		if err == nil || err == goredis.Nil { //nolint:errorlint // it is never wrapped, and this is the usual case
			continue
		}
		if _, answered := errors.AsType[goredis.Error](err); !answered {
			r.trip(err)
			return nil, err
		}
		if goredis.HasErrorPrefix(err, "NOSCRIPT") {
			r.trip(err) // recovery loads the scripts again
		}
	}
	return make([]struct{}, len(requests)), nil
}
