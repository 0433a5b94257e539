package fair

import (
	"context"

	"github.com/renao-social/renao/internal/lib/problem"
)

// Limiter bounds how many requests do something costly at once, and how many may wait to. Callers who
// wait are served in rotation, and one may fill only half of the queue.
type Limiter struct {
	running, admitted *Semaphore
}

// NewLimiter returns a limiter with all its slots free.
func NewLimiter(atOnce, waiting int) *Limiter {
	running, admitted := int64(atOnce), int64(atOnce+waiting)
	return &Limiter{running: NewSemaphore(running, running), admitted: NewSemaphore(admitted, (admitted+1)/2)}
}

// Acquire waits for a slot, which is held until release is called. A full queue answers UNAVAILABLE.
func (l *Limiter) Acquire(ctx context.Context) (release func(), err error) {
	key := Key(ctx)
	if !l.admitted.TryAcquire(key, 1) {
		return nil, problem.Busy
	}
	if err := l.running.Acquire(ctx, key, 1); err != nil {
		l.admitted.Release(key, 1)
		return nil, err
	}
	return func() {
		l.running.Release(key, 1)
		l.admitted.Release(key, 1)
	}, nil
}
