//go:build slow

package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
)

// fault breaks something while the workers write, shows that this took effect, and mends it.
type fault struct {
	name     string
	inject   func(r *round)
	endsLoad bool
}

var lateJobs = fault{name: "jobs-repeated-late", inject: repeatOldJobs, endsLoad: true}

var faults = []fault{
	{name: "kill-server", inject: killServer},
	{name: "kill-redis", inject: killRedis},
	{name: "kill-postgres", inject: killPostgres},
	{name: "kill-all", inject: killAll},
	{name: "redis-flushed", inject: flushRedis},
	{name: "redis-evicting", inject: evictFromRedis},
	{name: "redis-full", inject: fillRedis},
	{name: "redis-old-snapshot", inject: restoreRedis},
	{name: "redis-frozen", inject: freezeRedis},
	{name: "redis-link-cut", inject: sever("Redis", condition{cut: true})},
	{name: "redis-link-stalled", inject: sever("Redis", condition{stall: true})},
	{name: "postgres-link-cut", inject: sever("PostgreSQL", condition{cut: true})},
	{name: "postgres-link-stalled", inject: sever("PostgreSQL", condition{stall: true})},
	{name: "links-slow", inject: slowLinks},
	{name: "commit-reply-lost", inject: loseReplies(func(n *node) *link { return n.toPostgres }, "COMMIT\x00")},
	{name: "client-reply-lost", inject: loseReplies(func(n *node) *link { return n.fromClients }, `"userErrors":[]`)},
	{name: "row-locked", inject: lockPost},
	{name: "task-poisoned", inject: poisonTask},
	{name: "one-node-without-redis", inject: cutOneFromRedis},
	{name: "caller-greedy", inject: beGreedy},
	lateJobs,
}

func (r *round) anyNode() *node { return pick(r.dice, r.nodes[:]) }

// awaitRetries waits until the fault has failed some writes since the count was before.
func (r *round) awaitRetries(before int64) {
	r.t.Helper()
	r.await("writes to fail", func() bool { return r.retries.Load() > before })
}

func killServer(r *round) {
	n, before := r.anyNode(), r.retries.Load()
	n.kill()
	r.awaitRetries(before)
	r.advance()
	n.start()
}

func killRedis(r *round) {
	r.killRedis()
	r.awaitMissed("Redis")
	r.advance()
	r.startRedis()
}

func killPostgres(r *round) {
	before := r.retries.Load()
	r.killPostgres()
	r.awaitRetries(before)
	r.recoverPostgres()
}

func killAll(r *round) {
	before := r.retries.Load()
	kills := []func(){r.killPostgres, r.killRedis, r.nodes[0].kill, r.nodes[1].kill}
	for _, i := range r.dice.Perm(len(kills)) {
		kills[i]()
	}
	r.awaitRetries(before)
	r.recoverPostgres()
	r.startRedis()
	for _, n := range r.nodes {
		n.start()
	}
}

func flushRedis(r *round) {
	for range 3 {
		r.await("Redis to hold mirrors", func() bool { return len(r.rawRedis.Keys(r.t.Context(), "*:m:*").Val()) > 0 })
		r.tellRedis("FLUSHALL")
		r.advance()
	}
}

// evictFromRedis pushes ballast into a small Redis, which makes room by evicting keys one at a time.
// A limit alone would not do: the server's keys weigh less than the swings of its client buffers.
func evictFromRedis(r *round) {
	const evictions = 150 // of the server's own keys
	ctx, before := r.t.Context(), r.redisFigure("stats", "evicted_keys")
	r.tellRedis("CONFIG", "SET", "maxmemory-policy", "allkeys-random", "maxmemory", r.redisFigure("memory", "used_memory")+256<<10)
	var ballast []string
	r.await("Redis to evict the server's keys", func() bool {
		for range 5 {
			key := fmt.Sprint("ballast:", len(ballast))
			if r.rawRedis.Set(ctx, key, strings.Repeat("x", 8<<10), 0).Err() == nil {
				ballast = append(ballast, key)
			}
		}
		evicted := r.redisFigure("stats", "evicted_keys") - before
		return evicted-(int64(len(ballast))-r.rawRedis.Exists(ctx, ballast...).Val()) >= evictions
	})
	r.tellRedis("CONFIG", "SET", "maxmemory", 0)
	require.NoError(r.t, r.rawRedis.Del(ctx, ballast...).Err())
}

func fillRedis(r *round) {
	before := r.redisFigure("errorstats", "errorstat_OOM")
	r.tellRedis("CONFIG", "SET", "maxmemory-policy", "noeviction", "maxmemory", 1)
	r.advance()
	r.await("Redis to refuse writes", func() bool { return r.redisFigure("errorstats", "errorstat_OOM") > before })
	r.tellRedis("CONFIG", "SET", "maxmemory", 0)
}

// restoreRedis holds the workers up while Redis is away. A write in that time would have its keys
// deleted afterwards, and it is the epoch alone that should disown the old data.
func restoreRedis(r *round) {
	r.tellRedis("SET", "snapshot", "old")
	r.tellRedis("SAVE")
	r.tellRedis("SET", "snapshot", "new")
	r.advance()
	r.turnstile.Lock()
	defer r.turnstile.Unlock()
	r.awaitJobs()
	r.killRedis()
	r.awaitMissed("Redis")
	r.startRedis()
	require.Equal(r.t, "old", r.rawRedis.Get(r.t.Context(), "snapshot").Val(), "Redis did not load the snapshot")
	require.NoError(r.t, os.Remove(filepath.Join(r.dir, "dump.rdb")))
	r.awaitRecovery()

	// Checked here as well, since the next write to an old mirror would expose its gap and so mend it.
	mirrored := []string{"isLiked", "likeCount", "likesReceived", "isFollowing", "followers", "followingCount", "followerCount"}
	for _, n := range r.nodes {
		r.report(n.name, r.history.outcome().only(mirrored...).differences(r.served(n, nil).only(mirrored...)))
	}
}

// linger ends some outages within the three seconds for which jobs wait for Redis, and some after.
func (r *round) linger() {
	r.advance()
	if r.dice.IntN(3) == 0 {
		time.Sleep(3500 * time.Millisecond)
	}
}

func freezeRedis(r *round) {
	defer r.freezeRedis()()
	r.awaitMissed("Redis")
	r.linger()
}

// sever parts one node from a server, while the other node goes on using it.
func sever(server string, c condition) func(*round) {
	return func(r *round) {
		n := r.anyNode()
		l := map[string]*link{"Redis": n.toRedis, "PostgreSQL": n.toPostgres}[server]
		l.set(c)
		defer l.heal()
		r.await(n.name+" to miss "+server, func() bool { return n.misses(server) })
		// Without PostgreSQL, the other node may have to wait for the locks of the one that was cut off.
		if server == "Redis" {
			r.linger()
		}
	}
}

// slowLinks delays one node's deliveries, so that they arrive after later ones, and the other's commits.
func slowLinks(r *round) {
	first := r.dice.IntN(2)
	toRedis, toPostgres := r.nodes[first].toRedis, r.nodes[1-first].toPostgres
	defer toRedis.heal()
	defer toPostgres.heal()
	late := toRedis.set(condition{delay: time.Duration(10+r.dice.IntN(30)) * time.Millisecond})
	slow := toPostgres.set(condition{delay: time.Duration(2+r.dice.IntN(8)) * time.Millisecond})
	r.advance()
	r.await("traffic to be delayed", func() bool { return late.hits.Load() > 0 && slow.hits.Load() > 0 })
}

// loseReplies goes on until money has moved several times for a client who was not told so.
func loseReplies(of func(*node) *link, reply string) func(*round) {
	return func(r *round) {
		r.losingReplies.Store(true)
		defer r.conditionLinks(of, condition{lose: reply})()
		r.advance()
		r.await("commits to go unacknowledged", func() bool { return r.committedUnheard.Load() >= 3 })
	}
}

// repeatOldJobs runs the round's first deliveries again after its last, as a retry of dead letters would.
func repeatOldJobs(r *round) {
	last := r.count(`SELECT max(id) FROM kept_deliveries`)
	r.advance()
	r.stopWorkers()
	r.awaitJobs()
	require.NotZero(r.t, r.exec(`
		INSERT INTO act_tasks SELECT 'mirror', nextval('act_task_ids'), tasks, size FROM kept_deliveries
		WHERE id BETWEEN $1::bigint - $2 AND $1`, last, stride), "no delivery was repeated")
}
