// Package memory bounds the bytes that requests hold on a node.
//
// A request takes a lease, and whatever reads or writes data for it charges the lease as it goes. A
// charge never waits, since requests that each hold a part would wait for each other. It is refused,
// and the request fails.
package memory

import (
	"context"
	"sync"

	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/problem"
)

const (
	// freeBytes of each lease count as part of its socket, so a small request is never refused.
	freeBytes = 16 << 10

	// smallBytes of each lease come from a reserve that large requests can't use up.
	smallBytes = 512 << 10
)

// ErrTooLarge refuses a request that would not fit on an idle node either.
var ErrTooLarge = problem.New(problem.TooComplex,
	"The operation reads or returns more bytes than the server allows. "+
		"Ask for fewer fields, or use a smaller `first`.")

// Budget is the memory of one node's requests.
type Budget struct {
	small, large *fair.Semaphore
}

// NewBudget returns a budget of which one key may hold that many bytes, and all keys together a little
// over twice as many.
func NewBudget(share int64) *Budget {
	reserve := max(share/5, smallBytes)
	return &Budget{small: fair.NewSemaphore(4*reserve, reserve), large: fair.NewSemaphore(share*3/2, share)}
}

// NewKeyBudget returns a budget that bounds only what one key may hold.
func NewKeyBudget(share int64) *Budget {
	return &Budget{small: fair.NewSemaphore(fair.Unlimited, share/2), large: fair.NewSemaphore(fair.Unlimited, share/2)}
}

// Lease is the memory of one request. Its methods are safe for concurrent use, and do nothing on nil.
type Lease struct {
	budget *Budget
	key    any

	mu           sync.Mutex
	used         int64
	small, large int64 // taken from the budget
	refusal      error
	closed       bool
}

type contextKey struct{}

// LazyKey is a key that is costly to find. It is called only once the lease outgrows its free bytes.
type LazyKey func() any

// Lease returns an empty lease that counts against key, and a context that carries it.
func (b *Budget) Lease(ctx context.Context, key any) (context.Context, *Lease) {
	lease := &Lease{budget: b, key: key}
	return With(ctx, lease), lease
}

// With returns a context that carries the lease.
func With(ctx context.Context, lease *Lease) context.Context {
	return context.WithValue(ctx, contextKey{}, lease)
}

// From returns the context's lease, or nil.
func From(ctx context.Context) *Lease {
	lease, _ := ctx.Value(contextKey{}).(*Lease)
	return lease
}

// Charge adds bytes to the lease. After one refusal, every charge gets the same.
func (l *Lease) Charge(bytes int) error {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.refusal == nil && !l.closed {
		l.used += int64(bytes)
		l.refusal = l.cover()
	}
	return l.refusal
}

// cover takes from the budget what is used and not yet held, in steps of freeBytes.
func (l *Lease) cover() error {
	needed := max(l.used-1, 0) / freeBytes * freeBytes
	small := min(needed, smallBytes)
	large := needed - small
	if large > l.budget.large.Share() {
		return ErrTooLarge
	}
	if find, lazy := l.key.(LazyKey); lazy && needed > 0 {
		l.key = find()
	}
	if !l.grow(l.budget.small, &l.small, small) || !l.grow(l.budget.large, &l.large, large) {
		return problem.Busy
	}
	return nil
}

func (l *Lease) grow(from *fair.Semaphore, held *int64, to int64) bool {
	if to > *held && !from.TryAcquire(l.key, to-*held) {
		return false
	}
	*held = max(*held, to)
	return true
}

// Used returns the bytes that have been charged.
func (l *Lease) Used() int {
	if l == nil {
		return 0
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return int(l.used)
}

// Err returns the refusal that a charge has met, if one has.
func (l *Lease) Err() error { return l.Charge(0) }

// Release empties the lease, which can then be used again.
func (l *Lease) Release() {
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.budget.small.Release(l.key, l.small)
	l.budget.large.Release(l.key, l.large)
	l.used, l.small, l.large, l.refusal = 0, 0, 0, nil
}

// Close releases the lease for good. A goroutine that has outlived the request can then take nothing.
func (l *Lease) Close() {
	if l == nil {
		return
	}
	l.mu.Lock()
	l.closed = true
	l.mu.Unlock()
	l.Release()
}
