package storage

import (
	"context"

	"github.com/renao-social/renao/storage/problem"
)

// Turns bounds how many callers do something costly at once, and how many may wait to.
type Turns struct {
	running, admitted chan struct{}
}

// NewTurns returns the bound.
func NewTurns(atOnce, waiting int) *Turns {
	return &Turns{running: make(chan struct{}, atOnce), admitted: make(chan struct{}, atOnce+waiting)}
}

// Take waits for a turn, which lasts until done is called. A full queue answers UNAVAILABLE.
func (t *Turns) Take(ctx context.Context) (done func(), err error) {
	select {
	case t.admitted <- struct{}{}:
	default:
		return nil, problem.Busy
	}
	select {
	case t.running <- struct{}{}:
		return func() { <-t.running; <-t.admitted }, nil
	case <-ctx.Done():
		<-t.admitted
		return nil, ctx.Err()
	}
}
