// Package stock is what red packets and vouchers have in common: a crowd asks at once for something of
// which each may have one, while it lasts.
//
// Requests share commits, under the lock of the thing that they ask for. Those who have one are its
// mirror, from which a gate refuses the crowd that came too late, without SQL. The gate only repeats
// what PostgreSQL has settled for good, and reserves nothing, so no crash can strand a share.
package stock

import (
	"context"
	"time"

	"github.com/renao-social/renao/internal/lib/lru"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Stock takes requests of type Q. Its embedded mirror holds each thing's takers.
type Stock[Q, R any] struct {
	*mirror.Mirror
	writes postgres.GroupCommit[Q, R]
	over   func(mirror.Head) error

	// seenOver holds the things whose requests try the gate. Before that, asking Redis would only delay them.
	seenOver lru.Table[int64, struct{}]
}

// New returns a stock. Over returns the refusal for a thing that nobody can ever have again, and otherwise nil.
func New[Q, R any](
	db *postgres.DB, takers *mirror.Mirror, over func(mirror.Head) error, apply postgres.BatchFunc[Q, R],
) *Stock[Q, R] {
	return &Stock[Q, R]{
		Mirror: takers, writes: postgres.NewGroupCommit(db, takers.Name(), apply), over: over,
		seenOver: lru.New[int64, struct{}](10_000, 24*time.Hour),
	}
}

// Gate returns a refusal, and the thing's state, if the user is certainly too late.
func (s *Stock[Q, R]) Gate(ctx context.Context, id, userID int64) (mirror.State, error) {
	if _, seen := s.seenOver.Get(id); !seen {
		return mirror.State{}, nil
	}
	state, trusted := s.Peek(ctx, mirror.Ask{ID: id, Member: userID})
	if !trusted || state.Has {
		return mirror.State{}, nil
	}
	return state, s.over(state.Head)
}

// Join adds a request to a group commit, and waits for its result.
func (s *Stock[Q, R]) Join(ctx context.Context, id int64, request Q) (R, error) {
	return s.writes.Do(ctx, id, request)
}

// Settle ends a commit with the change to each thing that it has locked.
func (s *Stock[Q, R]) Settle(tx *postgres.Tx, changes []*mirror.Change) {
	for _, change := range changes {
		if s.over(change.Head) != nil {
			s.seenOver.Set(change.ID, struct{}{})
		}
	}
	s.Deliver(tx, changes...)
}
