// Package batch lets concurrent requests share one round trip: a query or a Redis pipeline.
//
// One batch runs at a time, of all that is waiting, in arrival order. There is no timer, so a lone
// request goes at once, and a batch never starts before its requests arrived, so it never answers with
// older data than they could have read alone. A caller who hangs up cancels nothing.
package batch

import (
	"context"
	"sync"

	"github.com/renao-social/renao/internal/lib/problem"
)

// Limits bound a batcher: it holds at most Waiting batches behind the one that runs, and then answers
// UNAVAILABLE. The weights of a batch's requests add up to at most Size, unless it has only one.
type Limits struct {
	Size, Waiting int
}

// Func handles one batch, and returns a result for each request, by position. An error fails them
// all, so a refusal of one request belongs in its result. It must bound its own time.
type Func[Q, R any] func(ctx context.Context, requests []Q) ([]R, error)

// Batcher gathers requests of type Q. It has a goroutine only while it has work.
type Batcher[Q, R any] struct {
	limits Limits
	run    Func[Q, R]
	weigh  func(Q) int

	mu      sync.Mutex
	waiting []*batch[Q, R]
	working bool
}

type batch[Q, R any] struct {
	requests []Q
	weight   int
	results  []R
	err      error
	done     chan struct{}
}

// New returns a batcher that hands its batches to run. Each request weighs 1.
func New[Q, R any](limits Limits, run Func[Q, R]) *Batcher[Q, R] {
	return NewWeighed(limits, run, func(Q) int { return 1 })
}

// NewWeighed is New for requests that differ in size.
func NewWeighed[Q, R any](limits Limits, run Func[Q, R], weigh func(Q) int) *Batcher[Q, R] {
	return &Batcher[Q, R]{limits: limits, run: run, weigh: weigh}
}

// Do waits for the request's result.
func (b *Batcher[Q, R]) Do(ctx context.Context, request Q) (R, error) {
	var none R
	joined, position := b.join(request)
	if joined == nil {
		return none, problem.Busy
	}
	select {
	case <-joined.done:
		if joined.err != nil {
			return none, joined.err
		}
		return joined.results[position], nil
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// Send queues a request whose result nobody needs. A full batcher drops it.
func (b *Batcher[Q, R]) Send(request Q) {
	b.join(request)
}

func (b *Batcher[Q, R]) join(request Q) (*batch[Q, R], int) {
	weight := b.weigh(request)
	b.mu.Lock()
	defer b.mu.Unlock()
	if n := len(b.waiting); n == 0 || b.waiting[n-1].weight+weight > b.limits.Size {
		if n == b.limits.Waiting {
			return nil, 0
		}
		b.waiting = append(b.waiting, &batch[Q, R]{done: make(chan struct{})})
	}
	last := b.waiting[len(b.waiting)-1]
	last.requests = append(last.requests, request)
	last.weight += weight
	if !b.working {
		b.working = true
		go b.work()
	}
	return last, len(last.requests) - 1
}

func (b *Batcher[Q, R]) work() {
	for next := b.take(); next != nil; next = b.take() {
		b.finish(next)
	}
}

func (b *Batcher[Q, R]) take() *batch[Q, R] {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.waiting) == 0 {
		b.waiting, b.working = nil, false
		return nil
	}
	next := b.waiting[0]
	b.waiting[0] = nil
	b.waiting = b.waiting[1:]
	return next
}

func (b *Batcher[Q, R]) finish(next *batch[Q, R]) {
	defer close(next.done)
	next.err = problem.Recovered(func() (err error) {
		next.results, err = b.run(context.Background(), next.requests)
		return err
	})
}
