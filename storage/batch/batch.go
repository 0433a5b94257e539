// Package batch lets concurrent requests share one trip: a commit, a query or a Redis pipeline.
//
// A request's key picks a lane. A lane runs one batch at a time, of all that is waiting, in arrival
// order. There is no timer, so a lone request goes at once, and a batch never starts before its
// requests arrived, so it never answers with older data than they could have read alone. A caller
// who hangs up cancels nothing. A batch may Release its lane before it has ended.
package batch

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/renao-social/renao/storage/metric"
	"github.com/renao-social/renao/storage/problem"
)

// Limits bound a batcher: a lane holds at most Waiting batches of Size requests behind the one that
// runs, and then answers UNAVAILABLE.
type Limits struct {
	Lanes, Size, Waiting int
}

// Commits suits hot writes. One lane commits more than two cores can take in. More lanes would only
// make batches smaller, and each batch costs a commit and a job.
var Commits = Limits{Lanes: min(max(runtime.GOMAXPROCS(0)/2, 1), 4), Size: 512, Waiting: 16}

// Func handles one batch, and returns a result for each request, by position. An error fails them
// all, so a refusal of one request belongs in its result. It must bound its own time.
type Func[Q, R any] func(ctx context.Context, requests []Q) ([]R, error)

// Batcher gathers requests of type Q. A lane has a goroutine only while it has work.
type Batcher[Q, R any] struct {
	limits Limits
	run    Func[Q, R]
	lanes  []lane[Q, R]
}

type lane[Q, R any] struct {
	mu      sync.Mutex
	waiting []*batch[Q, R]
	working bool
}

type batch[Q, R any] struct {
	requests []Q
	results  []R
	err      error
	done     chan struct{}
}

// New returns a batcher that hands its batches to run.
func New[Q, R any](limits Limits, run Func[Q, R]) *Batcher[Q, R] {
	return &Batcher[Q, R]{limits: limits, run: run, lanes: make([]lane[Q, R], limits.Lanes)}
}

// NewCommits returns a batcher of hot writes, whose sizes are measured under that name.
func NewCommits[Q, R any](name string, run Func[Q, R]) *Batcher[Q, R] {
	sizes := metric.BatchSizes.WithLabelValues(name)
	return New(Commits, func(ctx context.Context, requests []Q) ([]R, error) {
		sizes.Observe(float64(len(requests)))
		return run(ctx, requests)
	})
}

// Do waits for the request's result. Requests with the same key take effect in arrival order.
func (b *Batcher[Q, R]) Do(ctx context.Context, key int64, request Q) (R, error) {
	var none R
	joined, position := b.join(key, request)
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

// Send queues a request whose result nobody needs. A full lane drops it.
func (b *Batcher[Q, R]) Send(key int64, request Q) {
	b.join(key, request)
}

func (b *Batcher[Q, R]) join(key int64, request Q) (*batch[Q, R], int) {
	l := &b.lanes[uint64(key)%uint64(len(b.lanes))]
	l.mu.Lock()
	defer l.mu.Unlock()
	if n := len(l.waiting); n == 0 || len(l.waiting[n-1].requests) == b.limits.Size {
		if n == b.limits.Waiting {
			return nil, 0
		}
		l.waiting = append(l.waiting, &batch[Q, R]{done: make(chan struct{})})
	}
	last := l.waiting[len(l.waiting)-1]
	last.requests = append(last.requests, request)
	if !l.working {
		l.working = true
		go b.work(l)
	}
	return last, len(last.requests) - 1
}

type releaseKey struct{}

// Release lets the lane start its next batch while this one finishes. The batch's Func calls it,
// on its own goroutine, once all that must happen in order has. Outside a batch it does nothing.
func Release(ctx context.Context) {
	if release, ok := ctx.Value(releaseKey{}).(func()); ok {
		release()
	}
}

func (b *Batcher[Q, R]) work(l *lane[Q, R]) {
	held := true
	ctx := context.WithValue(context.Background(), releaseKey{}, func() {
		if held {
			held = false
			go b.work(l)
		}
	})
	for held {
		next := l.take()
		if next == nil {
			return
		}
		b.finish(ctx, next)
	}
}

func (l *lane[Q, R]) take() *batch[Q, R] {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 {
		l.waiting, l.working = nil, false
		return nil
	}
	next := l.waiting[0]
	l.waiting = l.waiting[1:]
	return next
}

func (b *Batcher[Q, R]) finish(ctx context.Context, next *batch[Q, R]) {
	defer close(next.done)
	defer func() {
		if cause := recover(); cause != nil {
			next.err = fmt.Errorf("batch panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	next.results, next.err = b.run(ctx, next.requests)
}
