package httpapi

import (
	"context"
	"sync"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/identity/auth"
)

// seats counts the open streams, and the uploads, of each caller on this node.
type seats struct {
	mu    sync.Mutex
	taken map[string]int
}

// seat counts a stream against its caller until leave is called, which may be more than once.
func (a *API) seat(ctx context.Context, caller auth.Caller) (leave func(), err error) {
	if a.exempt(caller) {
		return func() {}, nil
	}
	key, limit := quota(ctx, caller, a.Settings.MaxUserStreams, a.Settings.MaxAddressStreams)
	return a.seats.take(key, limit, "open connections")
}

func (s *seats) take(key string, limit int, what string) (leave func(), err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.taken[key] >= limit {
		return nil, problem.TooMany(5*time.Second, "Too many %s: at most %d.", what, limit)
	}
	s.taken[key]++
	return sync.OnceFunc(func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.taken[key]--; s.taken[key] == 0 {
			delete(s.taken, key)
		}
	}), nil
}
