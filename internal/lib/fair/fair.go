// Package fair divides a resource among callers, so that none of them can take all of it.
package fair

import (
	"context"
	"math"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Unlimited is the total of a semaphore that bounds only each key's share.
const Unlimited = math.MaxInt64

// Semaphore is a weighted semaphore of which one key may hold only a share. A key's further requests
// wait in a queue of its own, so they don't stand in front of other keys'.
type Semaphore struct {
	total *semaphore.Weighted
	share int64

	mu     sync.Mutex
	shares map[any]*keyShare
}

type keyShare struct {
	*semaphore.Weighted
	wanted int64 // held or waited for; the entry goes when this is zero
}

// NewSemaphore returns a semaphore with nothing taken.
func NewSemaphore(total, share int64) *Semaphore {
	return &Semaphore{total: semaphore.NewWeighted(total), share: share, shares: make(map[any]*keyShare)}
}

// Share returns the most that one key can hold.
func (s *Semaphore) Share() int64 { return s.share }

// Acquire waits until n units are free for the key, or ctx ends.
func (s *Semaphore) Acquire(ctx context.Context, key any, n int64) error {
	own := s.want(key, n)
	err := own.Acquire(ctx, n)
	if err == nil {
		if err = s.total.Acquire(ctx, n); err != nil {
			own.Release(n)
		}
	}
	if err != nil {
		s.want(key, -n)
	}
	return err
}

// TryAcquire takes n units if they are free now.
func (s *Semaphore) TryAcquire(key any, n int64) bool {
	if own := s.want(key, n); own.TryAcquire(n) {
		if s.total.TryAcquire(n) {
			return true
		}
		own.Release(n)
	}
	s.want(key, -n)
	return false
}

// Release gives back n units that the key holds.
func (s *Semaphore) Release(key any, n int64) {
	if n > 0 {
		s.total.Release(n)
		s.want(key, -n).Release(n)
	}
}

func (s *Semaphore) want(key any, n int64) *keyShare {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := s.shares[key]
	if own == nil {
		own = &keyShare{Weighted: semaphore.NewWeighted(s.share)}
		s.shares[key] = own
	}
	own.wanted += n
	if own.wanted == 0 {
		delete(s.shares, key)
	}
	return own
}

type contextKey struct{}

// WithKey returns a context whose use of connections and queues counts against key, which must be comparable.
func WithKey(ctx context.Context, key any) context.Context {
	return context.WithValue(ctx, contextKey{}, key)
}

// Key returns the context's key. All background work shares the key nil.
func Key(ctx context.Context) any { return ctx.Value(contextKey{}) }
