package mirror

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/renao-social/renao/internal/lib/lru"
	"github.com/renao-social/renao/storage/core/batch"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/redis"
)

const (
	largeFillsAtOnce = 2
	smallFillsAtOnce = 128
	maxFillsWanted   = 1024
	fillTimeout      = 2 * time.Minute

	// A fill that fails after costlyFill is not tried again for backoffFactor times as long as it took, and
	// each further failure doubles that. SQL answers meanwhile.
	costlyFill    = time.Second
	backoffFactor = 30
	maxBackoff    = 24 * time.Hour
)

// filler runs fills in the background. No request waits for one, and when too many are wanted the
// rest are forgotten: the next read asks again.
type filler struct {
	ctx      context.Context
	cancel   context.CancelFunc
	small    *batch.Batcher[collection, error]
	slots    chan struct{} // for the large
	running  sync.WaitGroup
	timeout  time.Duration
	backoffs lru.Table[collection, backoff]

	mu     sync.Mutex
	wanted map[collection]struct{}
}

// backoff is the pause after a collection's fill has failed.
type backoff struct {
	length time.Duration
	until  time.Time
}

type collection struct {
	mirror *Mirror
	id     int64
}

func newFiller(small batch.Func[collection, error]) *filler {
	f := &filler{
		slots: make(chan struct{}, largeFillsAtOnce), wanted: make(map[collection]struct{}),
		timeout: fillTimeout, backoffs: lru.New[collection, backoff](maxFillsWanted, 2*maxBackoff),
	}
	f.ctx, f.cancel = context.WithCancel(context.Background())
	f.small = batch.New(batch.Limits{Size: smallFillsAtOnce, Waiting: maxFillsWanted},
		func(_ context.Context, wanted []collection) ([]error, error) {
			ctx, cancel := context.WithTimeout(f.ctx, f.timeout)
			defer cancel()
			return small(ctx, wanted)
		})
	return f
}

func (f *filler) want(m *Mirror, id int64) {
	c := collection{m, id}
	if r, failed := f.backoffs.Get(c); failed && time.Now().Before(r.until) {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, already := f.wanted[c]; already || len(f.wanted) == maxFillsWanted || f.ctx.Err() != nil {
		return
	}
	f.wanted[c] = struct{}{}
	f.running.Go(func() {
		f.run(c)
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.wanted, c)
	})
}

// run fills a collection together with others, or else alone if it turns out to be large.
func (f *filler) run(c collection) {
	began := time.Now()
	outcome, err := f.small.Do(context.Background(), c) // the batch ends with f.ctx
	if !errors.Is(outcome, errLarge) {
		f.record(c, time.Since(began), errors.Join(outcome, err))
		return
	}
	f.slots <- struct{}{}
	defer func() { <-f.slots }()
	ctx, cancel := context.WithTimeout(f.ctx, f.timeout)
	defer cancel()
	began = time.Now()
	err = c.mirror.fill(ctx, c.id)
	f.record(c, time.Since(began), err)
}

// record decides when a fill that has ended may be tried again.
func (f *filler) record(c collection, took time.Duration, err error) {
	redisDown := errors.Is(err, redis.ErrUnavailable) && took < f.timeout
	switch {
	case err == nil:
		f.backoffs.Delete(c)
	case took < min(costlyFill, f.timeout) || f.ctx.Err() != nil || postgres.Unavailable(err) || redisDown:
		c.mirror.log.Debug("a mirror was not filled", "kind", c.mirror.kind.Name, "id", c.id, "cause", err)
	default:
		earlier, _ := f.backoffs.Get(c)
		length := min(max(backoffFactor*max(took, costlyFill), 2*earlier.length), maxBackoff)
		f.backoffs.Set(c, backoff{length, time.Now().Add(length)})
		c.mirror.log.Warn("a mirror is too large or too busy to fill, so PostgreSQL answers for it",
			"kind", c.mirror.kind.Name, "id", c.id, "for", length.Round(time.Second), "cause", err)
	}
}

func (f *filler) close() {
	f.mu.Lock()
	f.cancel()
	f.mu.Unlock()
	f.running.Wait()
}

// Filling returns the number of fills that are running or waiting on this node.
func (r *Registry) Filling() int {
	r.fills.mu.Lock()
	defer r.fills.mu.Unlock()
	return len(r.fills.wanted)
}
