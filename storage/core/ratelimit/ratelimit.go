// Package ratelimit limits how often a caller may do something. Nodes share the count through Redis, and
// while that is down or full each keeps its own. Counts that guard a secret are in PostgreSQL instead.
//
// A caller's state is one time: when their allowance will be full again (the generic cell rate
// algorithm). Each token that is taken moves it on, and one that would move it more than the
// allowance's period ahead is refused.
package ratelimit

import (
	"context"
	"sync"
	"time"

	"github.com/renao-social/renao/internal/lib/lru"
	"github.com/renao-social/renao/storage/core/redis"
)

// A node's own counts are bounded, and forgotten this long after a caller's last request.
const (
	localCallers  = 100_000
	localLifetime = 15 * time.Minute
)

// KEYS: the caller. ARGV: the tokens' cost and the period (µs). Returns how long to wait (µs), or 0.
// The clock is Redis's, because the nodes' may differ.
var takeScript = redis.Script(`
	local time = redis.call('TIME')
	local now = time[1] * 1e6 + time[2]
	local ahead = math.max(tonumber(redis.call('GET', KEYS[1]) or 0) - now, 0) + tonumber(ARGV[1])
	if ahead > tonumber(ARGV[2]) then return ahead - tonumber(ARGV[2]) end
	redis.call('SET', KEYS[1], string.format('%.0f', now + ahead), 'PX', math.floor(ahead / 1000) + 1)
	return 0`)

// Allowance is N tokens in each period, all of which may be spent at once.
type Allowance struct {
	Key string
	N   int
	Per time.Duration
}

func (a Allowance) cost(n int) time.Duration { return a.Per * time.Duration(n) / time.Duration(a.N) }

// Limiter holds all allowances.
type Limiter struct {
	redis *redis.Client

	mu    sync.Mutex
	local lru.Table[string, time.Time]
}

// NewLimiter returns the limiter.
func NewLimiter(r *redis.Client) *Limiter {
	return &Limiter{redis: r, local: lru.New[string, time.Time](localCallers, localLifetime)}
}

// Take spends n tokens. If there are not that many left it spends none, and returns how long to wait.
func (l *Limiter) Take(ctx context.Context, a Allowance, n int) time.Duration {
	reply, _, err := l.redis.Eval(ctx, takeScript, []string{l.redis.Key("rate:" + a.Key)}, func(redis.Epoch) []any {
		return []any{a.cost(n).Microseconds(), a.Per.Microseconds()}
	})
	if err != nil {
		return l.TakeLocally(a, n)
	}
	wait, _ := reply.Int64()
	return time.Duration(wait) * time.Microsecond
}

// TakeLocally is Take for a count that only this node keeps.
func (l *Limiter) TakeLocally(a Allowance, n int) time.Duration {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	fullAt, _ := l.local.Get(a.Key)
	ahead := max(fullAt.Sub(now), 0) + a.cost(n)
	if ahead > a.Per {
		return ahead - a.Per
	}
	l.local.Set(a.Key, now.Add(ahead))
	return 0
}
