package cache

import (
	"context"
	"errors"
	"slices"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/redis"
)

// invalidations holds Redis keys that are to be deleted once more.
const invalidations outbox.Queue[string] = "cache"

func (c *layers[K, V]) Invalidate(tx *postgres.Tx, keys ...K) {
	invalidations.Add(tx, xslices.Map(keys, c.key)...)
	tx.AfterCommit(func(ctx context.Context) { _ = c.Forget(ctx, keys...) }) // the task tries again
}

func (c *layers[K, V]) Forget(ctx context.Context, keys ...K) error {
	err := c.redis.Discard(ctx, xslices.Map(keys, c.key)...)
	for i := 0; c.local != nil && i < len(keys); i++ {
		c.local.Invalidate(keys[i]) // second, or it could be refilled from Redis
	}
	return err
}

// Invalidator returns the consumer that repeats invalidations, which covers a crash after the commit.
func Invalidator(rdb *redis.Client) outbox.Consumer[string] {
	return Repairer(rdb, invalidations, func(ctx context.Context, keys []string) error {
		return rdb.Discard(ctx, keys...)
	})
}

// Repairer returns a consumer that brings Redis up to date. Where repair fails, it must have passed the
// keys that it could not write to Discard.
func Repairer(
	rdb *redis.Client, queue outbox.Queue[string], repair func(ctx context.Context, tasks []string) error,
) outbox.Consumer[string] {
	const perPipeline = 500 // so that the requests that share it do not wait long
	return outbox.Consumer[string]{
		Queue:  queue,
		Urgent: true,
		Budget: 10 * perPipeline,
		Ready:  func(context.Context) bool { return !rdb.DeferToOtherNodes() },
		Work: func(ctx context.Context, _ *postgres.Tx, tasks []string, budget int) (outbox.Left[string], error) {
			tasks, left := outbox.Take(tasks, budget)
			for some := range slices.Chunk(tasks, perPipeline) {
				if repair(ctx, some) == nil {
					continue
				}
				if err := rdb.HandOver(ctx); err != nil {
					return left, errors.Join(outbox.ErrLater, err)
				}
			}
			return left, nil
		},
	}
}
