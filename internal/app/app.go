// Package app is the wiring: it builds the stores on their connections and puts the server together.
// The binary, the tests and the benchmarks all start a node through it.
package app

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/deliver/events"
	"github.com/renao-social/renao/internal/lib/calendar"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/resolvers"
	"github.com/renao-social/renao/storage/commerce/redpacket"
	"github.com/renao-social/renao/storage/commerce/voucher"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/content/checkin"
	"github.com/renao-social/renao/storage/content/comment"
	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/content/message"
	"github.com/renao-social/renao/storage/content/modlog"
	"github.com/renao-social/renao/storage/content/place"
	"github.com/renao-social/renao/storage/content/post"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/content/wordfilter"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/idempotency"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/pubsub"
	"github.com/renao-social/renao/storage/core/redis"
	"github.com/renao-social/renao/storage/derived/analytics"
	"github.com/renao-social/renao/storage/derived/feed"
	"github.com/renao-social/renao/storage/derived/notification"
	"github.com/renao-social/renao/storage/derived/search"
	"github.com/renao-social/renao/storage/derived/trending"
	"github.com/renao-social/renao/storage/identity/captcha"
	"github.com/renao-social/renao/storage/identity/otp"
	"github.com/renao-social/renao/storage/identity/session"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/block"
	"github.com/renao-social/renao/storage/social/follow"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/workflow/account"
	"github.com/renao-social/renao/storage/workflow/importer"
)

// Options say where a node's data is.
type Options struct {
	DatabaseURL, RedisURL string
	Log                   *slog.Logger

	// DataDir holds the messages that have no server to go to.
	DataDir string

	// Bucket holds the images. Sink, if set, is where events go; the node closes it.
	Bucket blob.Bucket
	Sink   events.Sink

	// SearchURL is that of a search engine, if there is one.
	SearchURL string

	// These are as in storage.RedisOptions.
	Guest, Cluster bool

	// Now, if set, is the clock by which days begin.
	Now func() time.Time

	// Tracer and Hook, if set, see every SQL statement and every Redis pipeline.
	Tracer pgx.QueryTracer
	Hook   goredis.Hook
}

// App is one node. It can be used through its stores without serving.
type App struct {
	*resolvers.Resolver
	DB       *postgres.DB
	Redis    *redis.Client
	Mirrors  *mirror.Registry
	Calendar *calendar.Calendar
	Acts     *outbox.Log

	sink    events.Sink // or nil
	hub     *live.Hub
	guest   bool
	dataDir string
}

// Open connects and migrates. PostgreSQL must be there; Redis may come later.
func Open(ctx context.Context, o Options) (*App, error) {
	bucket, sink := o.Bucket, o.Sink
	db, err := postgres.Open(ctx, o.DatabaseURL, o.Tracer)
	if err != nil {
		return nil, err
	}
	ids, err := publicid.NewCodec(db.IDKey)
	var list *wordfilter.List
	if err == nil {
		list, err = wordfilter.Open(ctx, db, o.Log)
	}
	var r *redis.Client
	if err == nil {
		r, err = redis.Open(ctx, db, redis.Options{URL: o.RedisURL, Log: o.Log, Hook: o.Hook, Guest: o.Guest, Cluster: o.Cluster})
	}
	if err != nil {
		db.Close()
		return nil, err
	}

	bus, acts := pubsub.NewBus(r), outbox.NewLog(db, o.Log)
	if sink != nil {
		events.Publish(db, acts, ids, sink, o.Log)
	}
	hub, mirrors := live.NewHub(bus), mirror.NewRegistry(db, r, bus, o.Log)
	s := dataloaders.Sources{
		Users: user.NewStore(db, r, list.Mask), Blocks: block.NewStore(db, mirrors, acts), Follows: follow.NewStore(db, mirrors, acts),
		Likes: reaction.NewStore(db, mirrors, acts), Wallets: wallet.NewStore(db, bus),
		Images: image.NewStore(db, r, bucket), Notifications: notification.NewStore(db, bus, acts),
	}
	s.Rules = policy.NewRules(db, s.Users, s.Follows, s.Blocks)
	s.Messages = message.NewStore(db, bus, s.Rules, list)
	s.Posts = post.NewStore(db, r, mirrors, acts, s.Rules, s.Likes, list)
	s.Comments = comment.NewStore(db, r, mirrors, acts, s.Rules, s.Likes, list)
	s.Packets = redpacket.NewStore(db, r, mirrors, acts, s.Rules, s.Wallets, list, o.Log)
	secrets, days := otp.NewStore(db), &calendar.Calendar{Zone: time.UTC, Now: time.Now}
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
		Hot:              trending.NewStore(db, r, acts),
		Visits:           analytics.NewStore(db, days),
		Words:            list,
		Moderation:       modlog.Log{DB: db},
		IDs:              ids,
		Log:              o.Log,
		LikeFeed:         hub.Feed(reaction.Topic, s.Likes.States),
		PacketFeed:       hub.Feed(redpacket.Topic, s.Packets.States),
		VoucherFeed:      hub.Feed(voucher.Topic, s.Vouchers.States),
		MessageFeed:      hub.Feed(message.Topic, s.Messages.Mailboxes),
		NotificationFeed: hub.Feed(notification.Topic, s.Notifications.Heads),
		ViewerFeed:       hub.Feed(pubsub.ViewerTopic, resolvers.ViewerHeads(&s)),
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
