package redis

import (
	"context"
	"io"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// The types in this file keep go-redis's clients out of Client's fields and method signatures. Go compiles 3,000
// wrapper methods, about five seconds' work, in every package that can reach one of those clients through a type that
// it uses. goredis.Pipeliner, PubSub, Conn and ScanCmd all lead to one.

// Pipeline is the part of goredis.Pipeliner that stores use. Add a command when one needs it.
type Pipeline interface {
	goredis.Scripter
	goredis.GeoCmdable

	Do(ctx context.Context, args ...any) *goredis.Cmd
	Get(ctx context.Context, key string) *goredis.StringCmd
	HGet(ctx context.Context, key, field string) *goredis.StringCmd
	HMGet(ctx context.Context, key string, fields ...string) *goredis.SliceCmd
	PExpire(ctx context.Context, key string, lifetime time.Duration) *goredis.BoolCmd
	Publish(ctx context.Context, channel string, message any) *goredis.IntCmd
	Set(ctx context.Context, key string, value any, lifetime time.Duration) *goredis.StatusCmd
	Unlink(ctx context.Context, keys ...string) *goredis.IntCmd
}

// opaqueClient holds a goredis.UniversalClient.
type opaqueClient interface{ io.Closer }

func universal(client opaqueClient) goredis.UniversalClient { return client.(goredis.UniversalClient) }
