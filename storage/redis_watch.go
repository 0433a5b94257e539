package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// CheckInterval is how often a node checks Redis and rereads the epoch.
const CheckInterval = 500 * time.Millisecond

// displacedFor is how long a node does without its Redis after another node has named a different
// one. The two can't both be trusted, since each misses the other's writes. After that time it takes
// over again, in case the other is gone.
const displacedFor = 30 * time.Second

var errDisplaced = errors.New("this database was last served with a different Redis: give all nodes and commands the same REDIS_URL")

// nextEpoch follows the clock, so that a database restored from a backup never reuses a number.
const nextEpoch = `greatest(cache_epoch + 1, (extract(epoch FROM clock_timestamp()) * 1000)::bigint)`

// Every calls f at that interval, until ctx ends.
func Every(ctx context.Context, interval time.Duration, f func(ctx context.Context)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			f(ctx)
		}
	}
}

// check opens or closes the breaker. While PostgreSQL is away it leaves a closed breaker closed:
// nothing is being written, so what Redis holds stays true.
func (r *Redis) check(ctx context.Context) {
	limited, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	id, err := r.identify(limited, r.probe)
	if err == nil && id != r.serverID.Load() {
		r.up.Store(false)
	}
	if err == nil {
		if err = r.learnEpoch(limited, id); err == nil && !r.Up() {
			err = r.recover(limited)
		} else if !errors.Is(err, errDisplaced) {
			return
		}
	}
	if err != nil && ctx.Err() == nil {
		r.trip(err)
	}
}

// identify returns the id of the server's history, which changes when it restarts or fails over.
// miniredis has none, and always starts empty, so its address will do.
func (r *Redis) identify(ctx context.Context, server redis.Cmdable) (string, error) {
	info, err := server.Info(ctx).Result()
	_, rest, _ := strings.Cut(info, "master_replid:")
	id, _, _ := strings.Cut(rest, "\r\n")
	return cmp.Or(id, r.probe.Options().Addr), err
}

// checkServer refuses a new connection to a server that the watcher has not yet approved.
func (r *Redis) checkServer(ctx context.Context, conn *redis.Conn) error {
	id, err := r.identify(ctx, conn)
	if err == nil && id != r.serverID.Load() {
		return errors.New("the server was restarted or replaced")
	}
	return err
}

// learnEpoch raises the epoch if this is not the server that it belongs to: Redis may have come back
// with old data. Either way the node then holds the current one.
func (r *Redis) learnEpoch(ctx context.Context, id string) error {
	var epoch int64
	var known string
	err := r.db.QueryRow(ctx, `SELECT cache_epoch, redis_id FROM installation`).Scan(&epoch, &known)
	if err == nil && known != id {
		if r.guest || id == r.serverID.Load() && time.Since(r.lastAgreed) < displacedFor {
			return errDisplaced
		}
		err = r.db.QueryRow(ctx, `
			UPDATE installation
			SET cache_epoch = CASE WHEN redis_id = $1 THEN cache_epoch ELSE `+nextEpoch+` END, redis_id = $1
			RETURNING cache_epoch`, id).Scan(&epoch)
	}
	if err != nil {
		return err
	}
	r.advance(epoch)
	r.serverID.Store(id)
	r.lastAgreed = time.Now()
	return nil
}

// advance never goes back, although the watcher and a reset may finish in either order.
func (r *Redis) advance(epoch int64) {
	for held := r.epoch.Load(); held < epoch && !r.epoch.CompareAndSwap(held, epoch); {
		held = r.epoch.Load()
	}
}

// Reset disowns everything in Redis: at once on this node, and within CheckInterval on the others.
func (r *Redis) Reset(ctx context.Context) error {
	_, err := r.resets.Do(ctx, 0, struct{}{})
	return err
}

func (r *Redis) raiseEpoch(ctx context.Context, requests []struct{}) ([]struct{}, error) {
	ctx, cancel := context.WithTimeout(ctx, Timeout)
	defer cancel()
	var epoch int64
	err := r.db.QueryRow(ctx, `UPDATE installation SET cache_epoch = `+nextEpoch+` RETURNING cache_epoch`).Scan(&epoch)
	if err != nil {
		return nil, fmt.Errorf("raise the cache epoch: %w", err)
	}
	r.advance(epoch)
	return requests, nil
}

func (r *Redis) trip(cause error) {
	r.up.Store(false)
	if r.awaySince.CompareAndSwap(nil, new(time.Now())) {
		r.log.Warn("Redis is away; answering from PostgreSQL until it is back", "cause", cause)
	}
}

func (r *Redis) recover(ctx context.Context) error {
	err := r.probe.Ping(ctx).Err() // unlike INFO, it fails while the server loads its data
	for _, script := range scripts {
		if err == nil {
			err = script.Load(ctx, r.probe).Err()
		}
	}
	if err == nil {
		err = r.settle(ctx)
	}
	if err == nil && r.awaySince.Swap(nil) != nil {
		r.log.Info("Redis is back")
	}
	return err
}
