package storage

import (
	"context"

	"github.com/renao-social/renao/storage/fair"
	"github.com/renao-social/renao/storage/problem"
)

// Turns bounds how many requests do something costly at once, and how many may wait to. Callers who
// wait are served in rotation, and one may fill only half of the queue.
type Turns struct {
	running, admitted *fair.Semaphore
}

// NewTurns returns the bound.
func NewTurns(atOnce, waiting int) *Turns {
	running, admitted := int64(atOnce), int64(atOnce+waiting)
	return &Turns{running: fair.NewSemaphore(running, running), admitted: fair.NewSemaphore(admitted, (admitted+1)/2)}
}

// Take waits for a turn, which lasts until done is called. A full queue answers UNAVAILABLE.
func (t *Turns) Take(ctx context.Context) (done func(), err error) {
	key := fair.Key(ctx)
	if !t.admitted.TryAcquire(key, 1) {
		return nil, problem.Busy
	}
	if err := t.running.Acquire(ctx, key, 1); err != nil {
		t.admitted.Release(key, 1)
		return nil, err
	}
	return func() {
		t.running.Release(key, 1)
		t.admitted.Release(key, 1)
	}, nil
}
