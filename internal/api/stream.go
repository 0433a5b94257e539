package api

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/mirror"
)

const (
	// writeTimeout is how long a client may leave a message unread before it is dropped.
	writeTimeout = 10 * time.Second
	pingInterval = 20 * time.Second
)

var errShuttingDown = errors.New("the server is shutting down")

// streams are the open WebSockets and event streams, which would otherwise outlast any drain.
type streams struct {
	closing context.Context
	close   context.CancelFunc
	open    sync.WaitGroup
}

// EndStreams tells subscribers that the node is going away, so that they reconnect to another. The
// function that it returns waits for them to be gone; call that once no more requests can arrive.
func (a *API) EndStreams() (wait func()) {
	a.streams.close()
	return a.streams.open.Wait
}

// openStream returns the context of a stream. Its cause, once it has ended, says why.
func (a *API) openStream(ctx context.Context) (_ context.Context, end context.CancelCauseFunc, done func()) {
	a.streams.open.Add(1)
	ctx, end = context.WithCancelCause(ctx)
	forget := context.AfterFunc(a.streams.closing, func() { end(errShuttingDown) })
	return ctx, end, func() {
		forget()
		end(nil)
		a.streams.open.Done()
	}
}

// endWithSession has a stream ended when its caller's session does, on whichever node.
func (a *API) endWithSession(ctx context.Context, caller access.Caller, end context.CancelCauseFunc) error {
	if caller.SessionID == 0 {
		return nil
	}
	return a.SessionFeed.Watch(ctx, []int64{caller.SessionID}, func(_ int64, head mirror.Head) bool {
		if head.Version > 0 {
			end(errBadToken)
		}
		return false
	})
}
