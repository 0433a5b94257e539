// Package lru is a bounded in-process cache, on otter.
//
// It instantiates otter once, behind an interface. Each further instantiation would be compiled anew
// in every package that can see it, which doubles the time that a build takes.
package lru

import (
	"time"

	"github.com/maypok86/otter/v2"
)

type untyped interface {
	GetIfPresent(key any) (any, bool)
	Set(key, value any) (any, bool)
	Invalidate(key any) (any, bool)
}

//go:noinline
func newUntyped(capacity int, lifetime time.Duration, weigh func(key, value any) uint32) untyped {
	return otter.Must(&otter.Options[any, any]{
		MaximumWeight: uint64(capacity), Weigher: weigh,
		ExpiryCalculator: otter.ExpiryWriting[any, any](lifetime),
	})
}

// Table is safe for concurrent use. When it is full, it evicts what is used least.
type Table[K comparable, V any] struct{ entries untyped }

// New returns a table of at most size entries, each of which lasts for lifetime after it is set.
func New[K comparable, V any](size int, lifetime time.Duration) Table[K, V] {
	return NewWeighed[K, V](size, lifetime, func(K, V) int { return 1 })
}

// NewWeighed returns a table whose entries' weights add up to at most capacity.
func NewWeighed[K comparable, V any](capacity int, lifetime time.Duration, weigh func(K, V) int) Table[K, V] {
	return Table[K, V]{newUntyped(capacity, lifetime, func(key, held any) uint32 {
		value, _ := held.(V)
		return uint32(weigh(key.(K), value))
	})}
}

// Get returns the key's value if it is there.
func (t Table[K, V]) Get(key K) (V, bool) {
	held, found := t.entries.GetIfPresent(key)
	value, _ := held.(V)
	return value, found
}

// Set stores a value.
func (t Table[K, V]) Set(key K, value V) { t.entries.Set(key, value) }

// Delete forgets a key.
func (t Table[K, V]) Delete(key K) { t.entries.Invalidate(key) }
