package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/storage/core/postgres"
)

// CheckInterval is how often a node checks Redis and rereads the epoch.
const CheckInterval = 500 * time.Millisecond

// displacedFor is how long a node does without its Redis after another node has named a different
// one. The two can't both be trusted, since each misses the other's writes. After that time it takes
// over again, in case the other is gone.
const displacedFor = 30 * time.Second

var errDisplaced = errors.New(
	"this database was last served with a different Redis: give all nodes and commands the same REDIS_URL")

var errNoChannels = errors.New(
	"REDIS_URL: its user may not use pub/sub, which live updates need: add '&* +@pubsub' to the user's ACL")

// nextEpoch follows the clock, so that a database restored from a backup never reuses a number.
const nextEpoch = `greatest(cache_epoch + 1, (extract(epoch FROM clock_timestamp()) * 1000)::bigint)`

// databaseID changes with whatever can take the data back: a restore, a restart and a failover.
const databaseID = `concat(extract(epoch FROM pg_postmaster_start_time()), ' ', tableoid)`

// watch is one tick of the watcher.
func (r *Client) watch(ctx context.Context) {
	if r.check(ctx) == nil && r.Up() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	if r.HandOver(ctx) == nil { // otherwise PostgreSQL is down, and the next tick tries again
		_ = r.resetIfUnswept(ctx)
	}
}

// check opens or closes the breaker, and returns why it is open. While PostgreSQL is down it leaves a
// closed breaker closed: nothing is being written, so what Redis holds stays true.
func (r *Client) check(ctx context.Context) (err error) {
	defer func() {
		if err != nil && ctx.Err() == nil {
			r.trip(err)
		}
	}()
	limited, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	id, err := r.identify(limited)
	if err != nil {
		return err
	}
	if id != r.serverID.Load() {
		r.up.Store(false)
	}
	switch unswept, err := r.learnEpoch(limited, id); {
	case errors.Is(err, errDisplaced):
		return err
	case err == nil && !r.Up():
		return r.recover(limited)
	case unswept:
		_ = r.sweep(limited) // the keys stay for the next check
	}
	return nil
}

// identify returns the ids of the masters' histories.
func (r *Client) identify(ctx context.Context) (string, error) {
	masters, err := Masters(ctx, universal(r.probe))
	ids := make([]string, len(masters))
	for i := 0; err == nil && i < len(masters); i++ {
		ids[i], err = history(ctx, masters[i])
	}
	slices.Sort(ids)
	return strings.Join(ids, ","), err
}

// history returns an id that changes when the server restarts or fails over. miniredis has none, and
// always starts empty. A replica shares its master's, so a connection to one would outlast its promotion.
func history(ctx context.Context, server goredis.Cmdable) (string, error) {
	info, err := server.Info(ctx).Result()
	if strings.Contains(info, "role:slave") {
		return "", errors.New("the server is a replica")
	}
	_, rest, _ := strings.Cut(info, "master_replid:")
	id, _, _ := strings.Cut(rest, "\r\n")
	return cmp.Or(id, "none"), err
}

// serverCheck returns a hook that refuses a new connection to a server that the watcher has not yet approved.
func serverCheck(r *Client) func(context.Context, *goredis.Conn) error {
	return func(ctx context.Context, conn *goredis.Conn) error {
		id, err := history(ctx, conn)
		if err == nil && !strings.Contains(r.serverID.Load().(string), id) {
			return errors.New("the server was restarted or replaced")
		}
		return err
	}
}

// learnEpoch raises the epoch if this is not the server that it belongs to: Redis may have come back
// with old data. So may PostgreSQL, so it rises with databaseID too. Either way the node then holds the
// current one. It also reports whether stale keys wait to be swept.
func (r *Client) learnEpoch(ctx context.Context, id string) (unswept bool, _ error) {
	var epoch int64
	var known string
	var sameDatabase bool
	err := r.db.Control().QueryRow(ctx, `
		SELECT cache_epoch, redis_id, database_id = `+databaseID+`, EXISTS (SELECT FROM stale_keys)
		FROM installation`).
		Scan(&epoch, &known, &sameDatabase, &unswept)
	if err == nil && (known != id || !sameDatabase) {
		if known != id && (r.guest || id == r.serverID.Load() && time.Since(r.lastConfirmed) < displacedFor) {
			return false, errDisplaced
		}
		err = r.db.Control().QueryRow(ctx, `
			UPDATE installation
			SET cache_epoch = CASE WHEN (redis_id, database_id) = ($1, `+databaseID+`) THEN cache_epoch
			                       ELSE `+nextEpoch+` END,
			    redis_id = $1, database_id = `+databaseID+`
			RETURNING cache_epoch`, id).Scan(&epoch)
	}
	if err != nil {
		return false, err
	}
	r.advance(epoch)
	r.serverID.Store(id)
	r.lastConfirmed = time.Now()
	return unswept, nil
}

// advance never goes back, although the watcher and a reset may finish in either order.
func (r *Client) advance(epoch int64) {
	for held := r.epoch.Load(); held < epoch && !r.epoch.CompareAndSwap(held, epoch); {
		held = r.epoch.Load()
	}
}

// Reset invalidates everything in Redis: at once on this node, and within CheckInterval on the others.
func (r *Client) Reset(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, postgres.Timeout)
	defer cancel()
	var epoch int64
	err := r.db.Control().QueryRow(ctx, `
		UPDATE installation SET cache_epoch = `+nextEpoch+` RETURNING cache_epoch`).Scan(&epoch)
	if err != nil {
		return fmt.Errorf("raise the cache epoch: %w", err)
	}
	r.advance(epoch)
	return nil
}

func (r *Client) trip(cause error) {
	r.up.Store(false)
	if !r.outageLogged.Swap(true) {
		r.log.Warn("Redis is away; answering from PostgreSQL until it is back", "cause", cause)
	}
}

func (r *Client) recover(ctx context.Context) error {
	masters, err := Masters(ctx, universal(r.probe))
	if err != nil {
		return err
	}
	for _, master := range masters {
		err := master.Ping(ctx).Err() // unlike INFO, it fails while the server loads its data
		for i := 0; err == nil && i < len(scripts); i++ {
			err = scripts[i].Load(ctx, master).Err()
		}
		if err != nil {
			return err
		}
	}
	_, err = Masters(ctx, universal(r.client)) // so that it learns of a failover too
	if err == nil {
		err = r.checkChannel(ctx)
	}
	if err == nil {
		err = r.closeBreaker(ctx)
	}
	if err == nil && r.outageLogged.Swap(false) {
		r.log.Info("Redis is back")
	}
	return err
}

// checkChannel tries both ends of the channel. Since Redis 7, a new ACL user has the right to neither.
func (r *Client) checkChannel(ctx context.Context) error {
	err := universal(r.probe).Publish(ctx, r.channel(), "[]").Err() // no notices
	if err == nil {
		subscription := universal(r.probe).Subscribe(ctx, r.channel())
		_, err = subscription.ReceiveTimeout(ctx, replyTimeout)
		_ = subscription.Close()
	}
	if goredis.IsPermissionError(err) {
		return fmt.Errorf("%w (%w)", errNoChannels, err)
	}
	return err
}
