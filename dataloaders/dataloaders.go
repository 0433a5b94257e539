// Package dataloaders batches and caches the reads of one query, one mutation field or one
// subscription event. A set of loaders never lives longer than that, so it never serves what a later
// write has changed.
//
// A loader's source is a store's batch read. Behind those of sets, such as Likers and Following, a batch is
// one Redis pipeline over the sets and sorted sets, and then one SQL query for what Redis could not answer.
package dataloaders

import (
	"context"
	"sync"

	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/social/follow"
)

// The sources that many features share. Each feature's resolvers declare its others.
var (
	// Likers answers isLiked, likeCount and likeVersion.
	Likers = NewSource((*reaction.Store).Likers)

	// Following answers isFollowing, isFollower and followingCount.
	Following = NewSource((*follow.Store).FollowingStates)
)

// Source is a kind of loader.
type Source[K comparable, V any] struct {
	fetch func(stores *feature.Set) Fetch[K, V]
}

// Pages is the source of one page from each of many lists of a kind.
type Pages = Source[page.Ask, page.Page[page.Key]]

// States is the source of a set's count and version, and of one member's presence in it.
type States = Source[mirror.Ask, mirror.State]

// NewSource declares a source, in a package-level variable, by the method of its store.
func NewSource[S any, K comparable, V any](read func(store *S, ctx context.Context, keys []K) ([]V, error),
) *Source[K, V] {
	return &Source[K, V]{fetch: func(stores *feature.Set) Fetch[K, V] {
		store := feature.Get[S](stores)
		return func(ctx context.Context, keys []K) ([]V, error) { return read(store, ctx, keys) }
	}}
}

// Set holds a loader for each source that has been used.
type Set struct {
	stores *feature.Set

	mu      sync.Mutex
	loaders map[any]any
}

// NewSet returns a set that has loaded nothing.
func NewSet(stores *feature.Set) *Set { return &Set{stores: stores} }

// In returns the source's loader in a set.
func (s *Source[K, V]) In(set *Set) *Loader[K, V] {
	set.mu.Lock()
	defer set.mu.Unlock()
	if loader, ok := set.loaders[s].(*Loader[K, V]); ok {
		return loader
	}
	if set.loaders == nil {
		set.loaders = make(map[any]any)
	}
	loader := &Loader[K, V]{fetch: s.fetch(set.stores)}
	set.loaders[s] = loader
	return loader
}

type setKey struct{}

// Attach returns a context with a new set.
func Attach(ctx context.Context, stores *feature.Set) context.Context {
	return context.WithValue(ctx, setKey{}, NewSet(stores))
}

// From returns the set that was last attached.
func From(ctx context.Context) *Set { return ctx.Value(setKey{}).(*Set) }
