package storage

import (
	"context"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/riverqueue/river"
)

const (
	// maxDebts bounds the keys that a node remembers through an outage. Past it, it raises the epoch.
	maxDebts = 10_000

	// patience is how long jobs wait for Redis. A shorter outage costs only the keys written in it.
	patience = 3 * time.Second
)

// debts are keys that missed a change while Redis was away. The node deletes them before it reads
// from Redis again, so that it never serves what it knows to be out of date.
type debts struct {
	mu       sync.Mutex
	keys     map[string]struct{}
	overflow bool
}

// Discard deletes keys that are out of date. If it can't, it says so, and this node deletes them
// when Redis is back.
func (r *Redis) Discard(ctx context.Context, keys ...string) error {
	if r.owe(keys, nil) {
		return ErrRedisAway
	}
	replies := make([]*redis.IntCmd, len(keys))
	_, err := r.Pipe(ctx, func(p redis.Pipeliner, _ Epoch) {
		for i, key := range keys {
			replies[i] = p.Unlink(ctx, key)
		}
	})
	for i := 0; err == nil && i < len(keys); i++ {
		err = replies[i].Err()
	}
	if err != nil {
		r.owe(keys, err)
	}
	return err
}

// owe remembers the keys if the breaker is open, or if there is a cause to open it.
func (r *Redis) owe(keys []string, cause error) bool {
	d := &r.debts
	d.mu.Lock()
	defer d.mu.Unlock()
	if cause != nil {
		r.trip(cause)
	} else if r.Up() {
		return false
	}
	if d.overflow = d.overflow || len(d.keys)+len(keys) > maxDebts; d.overflow {
		d.keys = nil
		return true
	}
	if d.keys == nil {
		d.keys = make(map[string]struct{})
	}
	for _, key := range keys {
		d.keys[key] = struct{}{}
	}
	return true
}

// settle pays the debts and closes the breaker. Writers wait meanwhile, so none can add a debt
// between the two.
func (r *Redis) settle(ctx context.Context) error {
	d := &r.debts
	d.mu.Lock()
	defer d.mu.Unlock()
	var err error
	if d.overflow {
		err = r.Reset(ctx)
	} else if len(d.keys) > 0 {
		_, err = r.probe.Pipelined(ctx, func(p redis.Pipeliner) error {
			for key := range d.keys {
				p.Unlink(ctx, key)
			}
			return nil
		})
	}
	if err == nil {
		d.keys, d.overflow = nil, false
		r.up.Store(true)
	}
	return err
}

// Undelivered is the result of a job that could not bring its change to Redis. The job tries again
// during a short outage. In a long one it raises the epoch and is done, so that jobs don't pile up
// on a database that is already answering every read.
func (r *Redis) Undelivered(ctx context.Context, enqueued time.Time) error {
	since := r.awaySince.Load()
	if time.Since(enqueued) < patience && (since == nil || time.Since(*since) < patience) {
		return river.JobSnooze(CheckInterval)
	}
	return r.Reset(ctx)
}
