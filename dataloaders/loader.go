package dataloaders

import (
	"context"
	"sync"
	"time"

	"github.com/graph-gophers/dataloader/v7"

	"github.com/renao-social/renao/storage/cache"
)

// gatherWait is how long the first of many parallel resolvers waits for the others.
const gatherWait = time.Millisecond

// Fetch is a store's batch read: one value for each key, by position.
type Fetch[K comparable, V any] func(ctx context.Context, keys []K) ([]V, error)

// Loader is a graph-gophers loader that is made on first use, since a request needs only a few.
type Loader[K comparable, V any] struct {
	fetch Fetch[K, V]

	once   sync.Once
	memory *dataloader.InMemoryCache[K, V]
	loader *dataloader.Loader[K, V]
}

func (l *Loader[K, V]) get() *dataloader.Loader[K, V] {
	l.once.Do(func() {
		l.memory = dataloader.NewCache[K, V]()
		l.loader = dataloader.NewBatchedLoader(l.batch, dataloader.WithCache[K, V](l.memory), dataloader.WithWait[K, V](gatherWait))
	})
	return l.loader
}

func (l *Loader[K, V]) batch(ctx context.Context, keys []K) []*dataloader.Result[V] {
	values, err := l.fetch(ctx, keys)
	results := make([]*dataloader.Result[V], len(keys))
	for i := range results {
		if results[i] = (&dataloader.Result[V]{Error: err}); err == nil {
			results[i].Data = values[i]
		}
	}
	return results
}

// Now is for a resolver that knows all the keys there are, such as a list's. It fetches at once
// those that are not yet known and primes the loader with them, so that nothing waits on a timer.
func (l *Loader[K, V]) Now(ctx context.Context, keys []K) ([]V, error) {
	loader := l.get()
	return cache.ReadThrough(keys, func(i int) (value V, known bool) {
		if thunk, ok := l.memory.Get(ctx, keys[i]); ok {
			value, err := thunk()
			return value, err == nil
		}
		return value, false
	}, func(missing []K) ([]V, error) {
		values, err := l.fetch(ctx, missing)
		for i := 0; err == nil && i < len(missing); i++ {
			loader.Prime(ctx, missing[i], values[i])
		}
		return values, err
	})
}

// Gather is for a resolver that runs beside others of its kind, one for each row of a list. Their
// keys are fetched together.
func (l *Loader[K, V]) Gather(ctx context.Context, keys []K) (values []V, err error) {
	thunks := make([]dataloader.Thunk[V], len(keys))
	for i, key := range keys {
		thunks[i] = l.get().Load(ctx, key)
	}
	values = make([]V, len(keys))
	for i, thunk := range thunks {
		if values[i], err = thunk(); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// Prime tells the loader what a write or an event has just established.
func (l *Loader[K, V]) Prime(ctx context.Context, key K, value V) { l.get().Prime(ctx, key, value) }
