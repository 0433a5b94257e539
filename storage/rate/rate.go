// Package rate limits how often a caller may do something. Nodes share the count through Redis, and
// while that is away each keeps its own.
//
// A caller's state is one time: when their allowance will be whole again (the generic cell rate
// algorithm). Each act moves it on, and an act that would move it more than a minute ahead is refused.
package rate

import (
	"context"
	"sync"
	"time"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/memo"
)

const (
	window       = time.Minute
	localCallers = 200_000
)

// KEYS: the caller. ARGV: the acts' cost and the window (µs). Returns how long to wait (µs), or 0.
// The clock is Redis's, because the nodes' may differ.
var takeScript = storage.Script(`
	local time = redis.call('TIME')
	local now = time[1] * 1e6 + time[2]
	local ahead = math.max(tonumber(redis.call('GET', KEYS[1]) or 0) - now, 0) + tonumber(ARGV[1])
	if ahead > tonumber(ARGV[2]) then return ahead - tonumber(ARGV[2]) end
	redis.call('SET', KEYS[1], string.format('%.0f', now + ahead), 'PX', math.floor(ahead / 1000) + 1)
	return 0`)

// Limiter holds all allowances.
type Limiter struct {
	redis *storage.Redis

	mu    sync.Mutex
	local memo.Table[string, time.Time]
}

// NewLimiter returns the limiter.
func NewLimiter(r *storage.Redis) *Limiter {
	return &Limiter{redis: r, local: memo.New[string, time.Time](localCallers, window)}
}

// Take spends n acts of an allowance of perMinute, all of which may be spent at once. If there are
// not that many left it spends none, and returns how long to wait.
func (l *Limiter) Take(ctx context.Context, key string, perMinute, n int) time.Duration {
	cost := window * time.Duration(n) / time.Duration(perMinute)
	reply, _, err := l.redis.Eval(ctx, takeScript, []string{l.redis.Key("rate:" + key)}, func(storage.Epoch) []any {
		return []any{cost.Microseconds(), window.Microseconds()}
	})
	if err == nil {
		wait, _ := reply.Int64()
		return time.Duration(wait) * time.Microsecond
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	whole, _ := l.local.Get(key)
	ahead := max(whole.Sub(now), 0) + cost
	if ahead > window {
		return ahead - window
	}
	l.local.Set(key, now.Add(ahead))
	return 0
}
