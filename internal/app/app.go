// Package app is the wiring: it builds the stores on their connections and puts the server together.
// The binary, the tests and the benchmarks all start a node through it.
package app

import (
	"context"
	"log/slog"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/resolvers"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/account"
	"github.com/renao-social/renao/storage/audit"
	"github.com/renao-social/renao/storage/cache"
	"github.com/renao-social/renao/storage/event"
	"github.com/renao-social/renao/storage/follow"
	"github.com/renao-social/renao/storage/idempotency"
	"github.com/renao-social/renao/storage/jobs"
	"github.com/renao-social/renao/storage/like"
	"github.com/renao-social/renao/storage/mirror"
	"github.com/renao-social/renao/storage/post"
	"github.com/renao-social/renao/storage/redpacket"
	"github.com/renao-social/renao/storage/session"
	"github.com/renao-social/renao/storage/user"
	"github.com/renao-social/renao/storage/wallet"
)

// Options say where a node's data is.
type Options struct {
	DatabaseURL, RedisURL string
	Log                   *slog.Logger

	// Guest is storage.RedisOptions.Guest.
	Guest bool

	// Tracer and Hook, if set, see every SQL statement and every Redis pipeline.
	Tracer pgx.QueryTracer
	Hook   redis.Hook
}

// App is one node. It can be used through its stores without serving.
type App struct {
	*resolvers.Resolver
	DB      *storage.DB
	Redis   *storage.Redis
	Mirrors *mirror.Registry

	hub   *live.Hub
	guest bool
}

// Open connects and migrates. PostgreSQL must be there; Redis may come later.
func Open(ctx context.Context, o Options) (*App, error) {
	db, err := storage.Open(ctx, o.DatabaseURL, o.Tracer)
	if err != nil {
		return nil, err
	}
	ids, err := gid.NewCodec(db.IDKey)
	var r *storage.Redis
	if err == nil {
		r, err = storage.OpenRedis(ctx, db, storage.RedisOptions{URL: o.RedisURL, Log: o.Log, Hook: o.Hook, Guest: o.Guest})
	}
	if err != nil {
		db.Close()
		return nil, err
	}

	bus := event.NewBus(r)
	hub, mirrors := live.NewHub(bus), mirror.NewRegistry(db, r, bus, o.Log)
	users, follows, likes := user.NewStore(db, r), follow.NewStore(db, mirrors), like.NewStore(db, mirrors)
	packets := redpacket.NewStore(db, r, mirrors, access.NewRules(follows), o.Log)
	return &App{DB: db, Redis: r, Mirrors: mirrors, hub: hub, guest: o.Guest, Resolver: &resolvers.Resolver{
		Sources: dataloaders.Sources{
			Users: users, Follows: follows, Likes: likes, Packets: packets,
			Posts: post.NewStore(db, r, likes, o.Log), Wallets: wallet.NewStore(db),
		},
		Accounts:   &account.Store{DB: db, Users: users, Sessions: session.NewStore(db, r, bus)},
		IDs:        ids,
		Log:        o.Log,
		LikeFeed:   hub.Feed(like.Topic, likes.States),
		PacketFeed: hub.Feed(redpacket.Topic, packets.States),
	}}, nil
}

// Close lets go of the connections.
func (a *App) Close() {
	a.Mirrors.Close()
	a.Redis.Close()
	a.DB.Close()
}

func (a *App) jobs() *jobs.Registry {
	registry := jobs.NewRegistry()
	cache.RegisterJobs(registry, a.Redis)
	idempotency.RegisterJobs(registry, a.DB)
	a.Mirrors.RegisterJobs(registry)
	a.Accounts.Sessions.RegisterJobs(registry)
	a.Likes.RegisterJobs(registry)
	a.Packets.RegisterJobs(registry)
	registry.Loop(a.hub.Run)
	return registry
}

// Checks returns the audit's checks. Mirrors come last, so that they are held to repaired counts.
func (a *App) Checks() []audit.Check {
	checks := slices.Concat(a.Posts.Checks(), a.Likes.Checks(), a.Follows.Checks(), a.Wallets.Checks(), a.Packets.Checks())
	if a.guest && !a.Redis.Up() { // nobody reads from this Redis, and the log has said so
		return checks
	}
	return append(checks, a.Mirrors.Check())
}
