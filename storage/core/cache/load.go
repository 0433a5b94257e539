package cache

import (
	"context"
	"math/rand/v2"
	"slices"

	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/memory"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/redis"
)

// KEYS: the object. ARGV: a new lease, and the lifetime of a key that holds nothing else (ms).
// Returns the lease and the value, if any. Nodes share a lease, or each could keep undoing the other's.
var leaseScript = redis.Script(`
	if redis.call('HSETNX', KEYS[1], 'lease', ARGV[1]) == 1 then
		redis.call('PEXPIRE', KEYS[1], ARGV[2])
	end
	return redis.call('HMGET', KEYS[1], 'lease', 'value')`)

// KEYS: the object. ARGV: the lease, the value, its lifetime (ms).
var storeScript = redis.Script(`
	if redis.call('HGET', KEYS[1], 'lease') == ARGV[1] then
		redis.call('HSET', KEYS[1], 'value', ARGV[2])
		redis.call('PEXPIRE', KEYS[1], ARGV[3])
	end
	return 0`)

// sharedLoadBytes bounds the rows of a load that no reader has been charged for yet.
const sharedLoadBytes = 4 << 20

// loadAll answers all the requests that missed Redis with one query.
func (c *layers[K, V]) loadAll(ctx context.Context, requests [][]K) ([]map[K]sized[V], error) {
	ctx, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	ctx, _ = memory.NewBudget(sharedLoadBytes).Lease(fair.WithKey(ctx, c), nil) // the budget goes with the lease
	values, err := c.load(ctx, distinct(requests))
	return slices.Repeat([]map[K]sized[V]{values}, len(requests)), err
}

// load looks in Redis again first, because the load before it may have stored what is wanted.
func (c *layers[K, V]) load(ctx context.Context, keys []K) (map[K]sized[V], error) {
	values := make(map[K]sized[V])
	missing, leases, epoch := c.lease(ctx, keys, values)
	if len(missing) == 0 {
		return values, nil
	}
	loaded, err := c.config.Load(ctx, missing)
	if err != nil {
		return nil, err
	}
	var commands [][]any
	for _, key := range missing {
		stored, lifetime, err := c.encode(loaded[key], epoch) // the epoch in which the load began
		values[key] = sized[V]{loaded[key], len(stored)}
		if lease, ok := leases[key]; ok && err == nil && len(stored) <= maxStoredBytes {
			command := []any{"evalsha", storeScript.Hash(), 1, c.key(key), lease, stored, lifetime.Milliseconds()}
			commands = append(commands, command)
		}
	}
	c.store(ctx, commands)
	return values, nil
}

// lease puts what Redis holds into values, and returns the other keys, with the leases that it got.
func (c *layers[K, V]) lease(ctx context.Context, keys []K, values map[K]sized[V]) ([]K, map[K]string, redis.Epoch) {
	leaseMS := postgres.Timeout.Milliseconds()
	replies := make([]*goredis.Cmd, len(keys))
	epoch, err := c.redis.Pipe(ctx, func(p redis.Pipeline, _ redis.Epoch) {
		for i, key := range keys {
			replies[i] = leaseScript.EvalSha(ctx, p, []string{c.key(key)}, rand.Int64(), leaseMS)
		}
	})
	if err != nil {
		return keys, nil, 0
	}
	var missing []K
	leases := make(map[K]string)
	for i, key := range keys {
		if reply, err := replies[i].Slice(); err == nil {
			stored, _ := reply[1].(string)
			if held, ok := decode[V](stored, epoch); ok && !held.due() {
				values[key] = sized[V]{held.Value, len(stored)}
				continue
			}
			leases[key], _ = reply[0].(string)
		}
		missing = append(missing, key)
	}
	return missing, leases, epoch
}

// store ignores a failure, which only means another load later.
func (c *layers[K, V]) store(ctx context.Context, commands [][]any) {
	if len(commands) == 0 {
		return
	}
	_, _ = c.redis.Pipe(ctx, func(p redis.Pipeline, _ redis.Epoch) {
		for _, command := range commands {
			p.Do(ctx, command...)
		}
	})
}
