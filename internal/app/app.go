// Package app is the wiring: it builds the stores on their connections and puts the server together.
// The binary, the tests and the benchmarks all start a node through it.
package app

import (
	"context"
	"log/slog"
	"path/filepath"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/internal/outbound"
	"github.com/renao-social/renao/resolvers"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/account"
	"github.com/renao-social/renao/storage/act"
	"github.com/renao-social/renao/storage/audit"
	"github.com/renao-social/renao/storage/block"
	"github.com/renao-social/renao/storage/cache"
	"github.com/renao-social/renao/storage/calendar"
	"github.com/renao-social/renao/storage/captcha"
	"github.com/renao-social/renao/storage/checkin"
	"github.com/renao-social/renao/storage/comment"
	"github.com/renao-social/renao/storage/event"
	"github.com/renao-social/renao/storage/feed"
	"github.com/renao-social/renao/storage/follow"
	"github.com/renao-social/renao/storage/hot"
	"github.com/renao-social/renao/storage/idempotency"
	"github.com/renao-social/renao/storage/image"
	"github.com/renao-social/renao/storage/importer"
	"github.com/renao-social/renao/storage/jobs"
	"github.com/renao-social/renao/storage/like"
	"github.com/renao-social/renao/storage/message"
	"github.com/renao-social/renao/storage/mirror"
	"github.com/renao-social/renao/storage/moderation"
	"github.com/renao-social/renao/storage/notification"
	"github.com/renao-social/renao/storage/once"
	"github.com/renao-social/renao/storage/place"
	"github.com/renao-social/renao/storage/post"
	"github.com/renao-social/renao/storage/redpacket"
	"github.com/renao-social/renao/storage/search"
	"github.com/renao-social/renao/storage/session"
	"github.com/renao-social/renao/storage/traffic"
	"github.com/renao-social/renao/storage/user"
	"github.com/renao-social/renao/storage/voucher"
	"github.com/renao-social/renao/storage/wallet"
	"github.com/renao-social/renao/storage/words"
)

// Options say where a node's data is.
type Options struct {
	DatabaseURL, RedisURL string
	Log                   *slog.Logger

	// DataDir holds unsent mail, and the images unless ImageBucket is set.
	DataDir, ImageBucket string

	// SearchURL is that of a search engine, and EventsURL where events go. Either may be empty.
	SearchURL, EventsURL string

	// These are as in storage.RedisOptions.
	Guest, Cluster bool

	// Now, if set, is the clock by which days begin.
	Now func() time.Time

	// Tracer and Hook, if set, see every SQL statement and every Redis pipeline.
	Tracer pgx.QueryTracer
	Hook   redis.Hook
}

// App is one node. It can be used through its stores without serving.
type App struct {
	*resolvers.Resolver
	DB       *storage.DB
	Redis    *storage.Redis
	Mirrors  *mirror.Registry
	Calendar *calendar.Calendar
	Acts     *act.Log

	sink    outbound.Sink // or nil
	hub     *live.Hub
	guest   bool
	dataDir string
}

// Open connects and migrates. PostgreSQL must be there; Redis may come later.
func Open(ctx context.Context, o Options) (*App, error) {
	bucket, err := image.OpenBucket(ctx, o.ImageBucket, filepath.Join(o.DataDir, "images"))
	if err != nil {
		return nil, err
	}
	var sink outbound.Sink
	if o.EventsURL != "" {
		if sink, err = outbound.Open(o.EventsURL); err != nil {
			return nil, err
		}
	}
	db, err := storage.Open(ctx, o.DatabaseURL, o.Tracer)
	if err != nil {
		return nil, err
	}
	ids, err := gid.NewCodec(db.IDKey)
	var list *words.List
	if err == nil {
		list, err = words.Open(ctx, db, o.Log)
	}
	var r *storage.Redis
	if err == nil {
		r, err = storage.OpenRedis(ctx, db, storage.RedisOptions{URL: o.RedisURL, Log: o.Log, Hook: o.Hook, Guest: o.Guest, Cluster: o.Cluster})
	}
	if err != nil {
		db.Close()
		return nil, err
	}

	bus, acts := event.NewBus(r), act.NewLog(db, o.Log)
	if sink != nil {
		outbound.Publish(db, acts, ids, sink, o.Log)
	}
	hub, mirrors := live.NewHub(bus), mirror.NewRegistry(db, r, bus, o.Log)
	s := dataloaders.Sources{
		Users: user.NewStore(db, r, list.Mask), Blocks: block.NewStore(db, mirrors, acts), Follows: follow.NewStore(db, mirrors, acts),
		Likes: like.NewStore(db, mirrors, acts), Wallets: wallet.NewStore(db, bus),
		Images: image.NewStore(db, r, bucket), Notifications: notification.NewStore(db, bus, acts),
	}
	s.Rules = access.NewRules(db, s.Users, s.Follows, s.Blocks)
	s.Messages = message.NewStore(db, bus, s.Rules, list)
	s.Posts = post.NewStore(db, r, mirrors, acts, s.Rules, s.Likes, list)
	s.Comments = comment.NewStore(db, r, mirrors, acts, s.Rules, s.Likes, list)
	s.Packets = redpacket.NewStore(db, r, mirrors, acts, s.Rules, s.Wallets, list, o.Log)
	secrets, days := once.NewStore(db), &calendar.Calendar{Zone: time.UTC, Now: time.Now}
	if o.Now != nil {
		days.Now = o.Now
	}
	s.Places, s.Vouchers, s.CheckIns = place.NewStore(db, r), voucher.NewStore(db, r, mirrors, acts, s.Wallets), checkin.NewStore(db, r, days)
	return &App{DB: db, Redis: r, Mirrors: mirrors, Calendar: days, sink: sink, Acts: acts, hub: hub, guest: o.Guest, dataDir: o.DataDir, Resolver: &resolvers.Resolver{
		Sources: s,
		Accounts: &account.Store{
			DB: db, Log: o.Log, Users: s.Users, Sessions: session.NewStore(db, r, bus), Follows: s.Follows, Blocks: s.Blocks, Wallets: s.Wallets,
			Secrets: secrets, Captchas: &captcha.Gate{Secrets: secrets},
			// Blocks go last, so that those whom they shield see nothing meanwhile.
			Traces: slices.Concat(s.Follows.Traces(), []user.Trace{s.Likes.Trace(), s.CheckIns.Trace(), secrets.Trace(), s.Users.Trace()}, s.Posts.Traces(), s.Comments.Traces(), s.Messages.Traces(),
				s.Packets.Traces(), s.Images.Traces(), s.Notifications.Traces(), importer.Traces(db), s.Blocks.Traces()),
		},
		Feeds:            feed.NewStore(db, r, acts, s.Follows),
		Search:           search.NewStore(db, acts, o.SearchURL, o.Log),
		Hot:              hot.NewStore(db, r, acts),
		Visits:           traffic.NewStore(db, days),
		Words:            list,
		Moderation:       moderation.Log{DB: db},
		IDs:              ids,
		Log:              o.Log,
		LikeFeed:         hub.Feed(like.Topic, s.Likes.States),
		PacketFeed:       hub.Feed(redpacket.Topic, s.Packets.States),
		VoucherFeed:      hub.Feed(voucher.Topic, s.Vouchers.States),
		MessageFeed:      hub.Feed(message.Topic, s.Messages.Mailboxes),
		NotificationFeed: hub.Feed(notification.Topic, s.Notifications.Heads),
		ViewerFeed:       hub.Feed(event.ViewerTopic, resolvers.ViewerHeads(&s)),
	}}, nil
}

// Close lets go of the connections.
func (a *App) Close() {
	if a.sink != nil {
		a.sink.Close()
	}
	a.Mirrors.Close()
	a.Redis.Close()
	a.DB.Close()
}

func (a *App) jobs(settings config.Server) *jobs.Registry {
	registry := jobs.NewRegistry()
	cache.RegisterJobs(registry, a.Redis)
	idempotency.RegisterJobs(registry, a.DB)
	a.Mirrors.RegisterJobs(registry)
	a.Accounts.RegisterJobs(registry)
	a.Accounts.Sessions.RegisterJobs(registry)
	a.Users.RegisterJobs(registry)
	a.Images.RegisterJobs(registry)
	a.Likes.RegisterJobs(registry)
	a.Posts.RegisterJobs(registry)
	a.Packets.RegisterJobs(registry)
	a.Words.RegisterJobs(registry)
	a.Search.RegisterJobs(registry)
	a.Hot.RegisterJobs(registry, settings.HotInterval)
	a.Visits.RegisterJobs(registry)
	a.Acts.RegisterJobs(registry)
	registry.Loop(a.hub.Run)
	return registry
}

// Checks returns the audit's checks. Redis comes last, so that it is held to repaired counts.
func (a *App) Checks() []audit.Check {
	checks := slices.Concat(a.Posts.Checks(), a.Comments.Checks(), a.Likes.Checks(), a.Follows.Checks(), a.Blocks.Checks(),
		a.Messages.Checks(), a.Notifications.Checks(), a.Words.Checks(), a.Wallets.Checks(), a.Packets.Checks(), a.Vouchers.Checks(),
		a.Users.Checks(), a.Images.Checks(), a.Accounts.Checks(), []audit.Check{a.Search.Check(), a.Hot.Check(), a.Acts.Check()})
	if a.guest && !a.Redis.Up() { // nobody reads from this Redis, and the log has said so
		return checks
	}
	return append(checks, a.Feeds.Check(), a.Mirrors.Check())
}

// ImportStores returns the writes that an import goes through.
func (a *App) ImportStores() importer.Stores {
	return importer.Stores{
		Users: a.Accounts.Import, Posts: a.Posts.Import, Likes: a.Likes.Import, Follows: a.Follows.Import,
		CheckUsername: a.Accounts.CheckNotPhone,
	}
}
