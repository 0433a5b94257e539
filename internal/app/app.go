// Package app is the wiring: it builds the stores on their connections and puts the server together.
// The binary, the tests and the benchmarks all start a node through it.
package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/deliver/events"
	"github.com/renao-social/renao/internal/lib/calendar"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/resolvers"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/content/wordfilter"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/pubsub"
	"github.com/renao-social/renao/storage/core/redis"
)

// Options say where a node's data is, and how it is to behave.
type Options struct {
	// Settings are a server's. A command sets only those that it needs.
	Settings config.Server

	DatabaseURL, RedisURL string
	Log                   *slog.Logger

	// DataDir holds outgoing mail and texts when no server is set to send them.
	DataDir string

	// Bucket holds the images. Sink, if set, is where events go; the node closes it.
	Bucket blob.Bucket
	Sink   events.Sink

	// EventTypes are those that go out. Nil means all.
	EventTypes []string

	// SearchURL is the search engine's address, if there is one.
	SearchURL string

	// Guest and Cluster are passed to redis.Options.
	Guest, Cluster bool

	// Now, if set, replaces the calendar's clock.
	Now func() time.Time

	// Addr, if set, is where the node listens, while it behaves as it would on Settings.Addr.
	Addr string

	// JobPoolSize, if set, replaces the default number of the job queue's connections.
	JobPoolSize int32

	// Tracer and Hook, if set, see every SQL statement and every Redis pipeline.
	Tracer pgx.QueryTracer
	Hook   goredis.Hook
}

// App is one node. It can be used through its stores without serving.
type App struct {
	*feature.Core
	Features *feature.Set
	Resolver *resolvers.Resolver
	Outbox   *outbox.Dispatcher
	IDs      *publicid.Codec
	Calendar *calendar.Calendar

	// LocalURL is the address of a node that listens, as a browser on this machine can open it.
	LocalURL string

	options  Options
	Hub      *live.Hub
	listener net.Listener // or nil
}

// Open connects and migrates, for a command. PostgreSQL must be there; Redis may come later.
func Open(ctx context.Context, o Options) (*App, error) { return open(ctx, o, false) }

// Listen is Open for a server. It binds its address once the database is ready; Serve starts answering.
func Listen(ctx context.Context, o Options) (*App, error) { return open(ctx, o, true) }

func open(ctx context.Context, o Options, listens bool) (_ *App, err error) {
	paceCollector()
	core, err := connect(ctx, o)
	if err != nil {
		return nil, err
	}
	a := &App{Core: core, Features: feature.NewSet(), options: o}
	defer func() {
		if err != nil {
			a.Close()
		}
	}()
	if a.IDs, err = publicid.NewCodec(a.DB.IDKey); err != nil {
		return nil, err
	}
	words, err := wordfilter.Open(ctx, a.DB)
	if err != nil {
		return nil, err
	}
	emoji, err := reaction.NumberEmoji(ctx, a.DB, o.Settings.Emoji)
	if err != nil {
		return nil, err
	}
	if listens {
		addr := cmp.Or(o.Addr, o.Settings.Addr)
		if a.listener, err = new(net.ListenConfig).Listen(ctx, "tcp", addr); err != nil {
			return nil, fmt.Errorf("%w; choose another address with RENAO_ADDR", err)
		}
		a.LocalURL = localURL(a.listener)
	}
	a.Calendar = &calendar.Calendar{Zone: cmp.Or(o.Settings.Zone, time.UTC), Now: time.Now}
	if o.Now != nil {
		a.Calendar.Now = o.Now
	}
	a.addFeatures(words, emoji)
	a.Outbox = outbox.NewDispatcher(a.DB, a.Features.All().Workers...)
	a.Resolver, a.Hub = resolvers.New(core, a.Features, a.IDs, siteOf(o.Settings))
	return a, nil
}

func siteOf(s config.Server) *graph.Site {
	return &graph.Site{
		IsRegistrationOpen: s.Registration != "closed",
		IsMembersOnly:      s.Reading == "members",
		IsPostingOpen:      s.Posting != "backend",
		HasPlayground:      s.Playground == "on",
		// Whoever tries Renao on their own machine can read the codes in its outbox. A real site's users can't.
		HasPhoneSignIn: s.SMSWebhook != nil || s.PublicURL == "",
	}
}

func connect(ctx context.Context, o Options) (*feature.Core, error) {
	db, err := postgres.Open(ctx, o.DatabaseURL, o.Tracer)
	if err != nil {
		return nil, err
	}
	rdb, err := redis.Open(ctx, db, redis.Options{
		URL: o.RedisURL, Log: o.Log, Hook: o.Hook, Guest: o.Guest, Cluster: o.Cluster,
	})
	if err != nil {
		db.Close()
		return nil, err
	}
	bus := pubsub.NewBus(rdb)
	mirrors := mirror.NewRegistry(db, rdb, bus, o.Log)
	return &feature.Core{DB: db, Redis: rdb, Bus: bus, Mirrors: mirrors, Log: o.Log}, nil
}

func localURL(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}

// Port returns the port on which the node listens.
func (a *App) Port() int { return a.listener.Addr().(*net.TCPAddr).Port }

// Close closes the listener, the event sink and the connections.
func (a *App) Close() {
	if a.listener != nil {
		_ = a.listener.Close() // a server has done so already
	}
	if a.options.Sink != nil {
		a.options.Sink.Close()
	}
	a.Mirrors.Close()
	a.Redis.Close()
	a.DB.Close()
}

// Checks returns the audit's checks.
func (a *App) Checks() []audit.Check {
	unusedRedis := a.options.Guest && !a.Redis.Up() // nobody reads from it, and the log has said so
	return slices.DeleteFunc(a.Features.All().Checks, func(c audit.Check) bool { return c.OfRedis && unusedRedis })
}
