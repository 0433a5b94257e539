package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
)

func wantsEvents(r *http.Request) bool {
	return strings.Contains(r.Header.Get("Accept"), "text/event-stream")
}

// serveEvents runs a subscription as server-sent events, in graphql-sse's distinct connections mode.
func (a *API) serveEvents(w http.ResponseWriter, r *http.Request, operation *graphql.OperationContext) {
	ctx, end, done := a.openStream(r.Context())
	defer done()
	next, operating := a.executor.DispatchOperation(ctx, operation)
	if err := a.endWithSession(ctx, access.From(operating), end); err != nil {
		end(err)
	}

	events := openEvents(w)
	var pinger sync.WaitGroup
	pinger.Go(func() {
		storage.Every(ctx, pingInterval, func(context.Context) { events.write(": ping\n\n") })
	})
	for response := next(operating); response != nil; response = next(operating) {
		events.next(response) // a write that fails ends the request's context
	}
	cause := context.Cause(ctx)
	end(nil)
	pinger.Wait()

	if errors.Is(cause, errShuttingDown) || r.Context().Err() != nil {
		return // without "complete", the client connects again
	}
	if cause != nil {
		events.next(&graphql.Response{Errors: gqlerror.List{a.present(ctx, cause)}})
	}
	events.complete()
}

type eventWriter struct {
	mu sync.Mutex
	w  http.ResponseWriter
}

func openEvents(w http.ResponseWriter) *eventWriter {
	w.Header().Set("Content-Type", "text/event-stream; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Accel-Buffering", "no") // or nginx holds the events back
	events := &eventWriter{w: w}
	events.write(":\n\n")
	return events
}

func (e *eventWriter) next(response *graphql.Response) {
	e.write(fmt.Sprintf("event: next\ndata: %s\n\n", encode(response)))
}

// complete has an empty data line, without which EventSource would not report it.
func (e *eventWriter) complete() { e.write("event: complete\ndata:\n\n") }

func (e *eventWriter) write(event string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	control := http.NewResponseController(e.w)
	_ = control.SetWriteDeadline(time.Now().Add(writeTimeout))
	_, _ = e.w.Write([]byte(event))
	_ = control.Flush()
}
