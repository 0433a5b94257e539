// Package baseline holds the usual techniques that Renao is measured against. Each embeds the
// production resolvers and overrides one field, so it runs behind the same handler, sign-in and rate
// limit, on the same tables, and with the same Redis client, whose callers share pipelines.
//
// The plain ones are served by gqlgen's stock handler instead.
//
// A baseline writes every row that Renao writes for the same act, but keeps no mirror, checks no
// block, enqueues no job, makes no notification and tells no subscriber.
package baseline

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/app"
	"github.com/renao-social/renao/storage/core/redis"
)

// Technique names what a server runs.
type Technique string

// The techniques. Renao overrides nothing.
const (
	Renao         Technique = "Renao"
	NoLock        Technique = "No lock"
	ForUpdate     Technique = "SELECT … FOR UPDATE"
	Version       Technique = "Version check, no retry"
	VersionRetry  Technique = "Version check, 5 retries"
	VersionTimed  Technique = "Version check, 100 ms of retries"
	LuaStream     Technique = "Redis Lua and Stream"
	LuaSale       Technique = "Redis Lua and Stream, for a sale"
	Transaction   Technique = "A transaction per request"
	RedisSync     Technique = "Redis set and hash, synced"
	QueryPerField Technique = "A query per field"
	Join          Technique = "One SQL join"
	FullText      Technique = "PostgreSQL's full-text index"
	OneUpdate     Technique = "One conditional UPDATE"
	PlainClaims   Technique = "Plain gqlgen with Redis alone, for claims"
	PlainSale     Technique = "Plain gqlgen with Redis alone, for a sale"
	PlainLikes    Technique = "Plain gqlgen with Redis alone, for likes"
	Centrifuge    Technique = "Centrifuge"
	EmptyResolver Technique = "Our handler, an empty resolver"
	BareHTTP      Technique = "Bare net/http, the same bytes"
)

// Server is a technique, ready to serve.
type Server struct {
	graph.ResolverRoot

	// Save, if set, writes to PostgreSQL some of what only Redis holds, and reports whether there was
	// any. It waits as the technique would, and is to be called in a loop.
	Save func(ctx context.Context) (bool, error)

	// Handler, if set, is the technique's own, for a second port.
	Handler http.Handler

	// SignIn, if set, stores a session where the technique looks for it.
	SignIn func(ctx context.Context, token string, userID int64) error
}

// poolSize is that of all of Renao's pools together.
const poolSize = 16

// site is a node whose baseline has one pool to itself, without the shares that Renao divides its own into.
type site struct {
	*app.App
	DB *pgxpool.Pool

	// eval runs a script in Redis.
	eval func(ctx context.Context, script *goredis.Script, keys []string, args ...any) (*goredis.Cmd, error)
}

// New prepares a technique on a node's data. Its connections last as long as the process.
func New(ctx context.Context, renao *app.App, redisURL string, technique Technique) (Server, error) {
	config := renao.DB.Config()
	config.MaxConns = poolSize
	// A technique's statements all look rows up by key, and are fastest when each is planned once, on its indexes.
	config.PrepareConn, config.ShouldPing = nil, nil
	maps.Copy(config.ConnConfig.RuntimeParams, map[string]string{
		"plan_cache_mode": "force_generic_plan",
		"enable_seqscan":  "off", "enable_bitmapscan": "off", "enable_hashjoin": "off", "enable_mergejoin": "off",
	})
	// Unlike Renao, a technique may use parallel workers, which speed up a full-text search for a common word.
	asRenao := config.AfterConnect
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		if err := asRenao(ctx, conn); err != nil {
			return err
		}
		_, err := conn.Exec(ctx, `RESET max_parallel_workers_per_gather`)
		return err
	}
	pool, err := pgxpool.NewWithConfig(ctx, config)
	if err != nil {
		return Server{}, err
	}
	node := &site{App: renao, DB: pool}
	node.eval = func(ctx context.Context, script *goredis.Script, keys []string, args ...any) (*goredis.Cmd, error) {
		reply, _, err := renao.Redis.Eval(ctx, script, keys, func(redis.Epoch) []any { return args })
		return reply, err
	}
	if inner, plain := plainOf[technique]; plain {
		return node.plain(ctx, redisURL, inner)
	}
	return node.prepare(ctx, technique)
}

func (node *site) prepare(ctx context.Context, technique Technique) (Server, error) {
	c := claims{node.Resolver.Mutation(), node}
	switch technique {
	case Renao:
		return Server{ResolverRoot: node.Resolver}, nil
	case NoLock:
		return c.noLock(ctx)
	case ForUpdate:
		return c.serve(c.forUpdate), nil
	case Version:
		return c.serve(c.versionCheck(func(int, time.Duration) bool { return false })), nil
	case VersionRetry:
		return c.serve(c.versionCheck(func(tries int, _ time.Duration) bool { return tries <= 5 })), nil
	case VersionTimed:
		return c.serve(c.versionCheck(func(_ int, spent time.Duration) bool { return spent < 100*time.Millisecond })), nil
	case OneUpdate:
		return c.serve(c.oneUpdate), nil
	case LuaStream:
		return c.luaStream(ctx)
	case LuaSale:
		return c.saleInRedis(ctx)
	case Transaction:
		likes := serveLikes(node, likeInSQL(node)).Mutation()
		return Server{ResolverRoot: withMutation{node.Resolver, commentInSQL{likes, node}}}, nil
	case Centrifuge:
		return node.centrifuge()
	case EmptyResolver:
		return Server{ResolverRoot: withoutWork(node.Resolver)}, nil
	case BareHTTP:
		return Server{ResolverRoot: node.Resolver, Handler: sameBytes(node.LocalURL)}, nil
	case RedisSync:
		return likesInRedis(ctx, node)
	case Join:
		return Server{ResolverRoot: withViewer{node.Resolver, joinedFeed{node.Resolver.Viewer(), node}}}, nil
	case FullText:
		return Server{ResolverRoot: withQuery{node.Resolver, fullText{node.Resolver.Query(), node}}}, nil
	case QueryPerField:
		return Server{ResolverRoot: withQuery{node.Resolver, queryPerField{node.Resolver.Query(), node}}}, nil
	}
	return Server{}, fmt.Errorf("there is no technique %q", technique)
}

type withMutation struct {
	graph.ResolverRoot
	mutation graph.MutationResolver
}

func (r withMutation) Mutation() graph.MutationResolver { return r.mutation }

type withQuery struct {
	graph.ResolverRoot
	query graph.QueryResolver
}

func (r withQuery) Query() graph.QueryResolver { return r.query }

type withViewer struct {
	graph.ResolverRoot
	viewer graph.ViewerResolver
}

func (r withViewer) Viewer() graph.ViewerResolver { return r.viewer }
