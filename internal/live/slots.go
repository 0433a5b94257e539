package live

import (
	"context"
	"slices"
	"sync"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/storage/core/mirror"
)

// Slots holds the latest head of each subject for one subscriber. A newer head replaces one that
// has not been taken, so a slow subscriber costs no memory and skips straight to the present.
type Slots struct {
	ready loop.Signal

	mu      sync.Mutex
	latest  map[int64]mirror.Head
	waiting []int64
}

// NewSlots returns empty slots.
func NewSlots() *Slots {
	return &Slots{ready: loop.NewSignal(), latest: make(map[int64]mirror.Head)}
}

// Offer stores a head, unless the subscriber has had one as new. It is what Feed.Watch takes.
func (s *Slots) Offer(id int64, head mirror.Head) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if had, ok := s.latest[id]; ok && head.Version <= had.Version {
		return false
	}
	s.latest[id] = head
	s.queue(id)
	return true
}

// Return puts back a subject that was taken but could not be sent.
func (s *Slots) Return(id int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue(id)
}

func (s *Slots) queue(id int64) {
	if !slices.Contains(s.waiting, id) {
		s.waiting = append(s.waiting, id)
	}
	s.ready.Set()
}

// Take waits for a subject that has changed, and reports false once ctx has ended.
func (s *Slots) Take(ctx context.Context) (int64, mirror.Head, bool) {
	for ctx.Err() == nil {
		s.mu.Lock()
		if len(s.waiting) > 0 {
			defer s.mu.Unlock()
			id := s.waiting[0]
			s.waiting = slices.Delete(s.waiting, 0, 1)
			return id, s.latest[id], true
		}
		s.mu.Unlock()
		select {
		case <-s.ready:
		case <-ctx.Done():
		}
	}
	return 0, mirror.Head{}, false
}
