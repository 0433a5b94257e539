package httpapi

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/renao-social/renao/internal/httpapi/exec"
	"github.com/renao-social/renao/internal/lib/memory"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/identity/auth"
)

const subprotocol = "graphql-transport-ws"

// Why a socket is closed, with the subprotocol's codes.
var (
	errBadMessage   = websocket.CloseError{Code: 4400, Reason: "Invalid message received"}
	errNoInit       = websocket.CloseError{Code: 4401, Reason: "Unauthorized: send connection_init first"}
	errSubprotocol  = websocket.CloseError{Code: 4406, Reason: "Subprotocol not acceptable: ask for " + subprotocol}
	errInitTimeout  = websocket.CloseError{Code: 4408, Reason: "Connection initialisation timeout"}
	errRepeatedID   = websocket.CloseError{Code: 4409, Reason: "Subscriber for that id already exists"}
	errRepeatedInit = websocket.CloseError{Code: 4429, Reason: "Too many initialisation requests"}
	errNoPong       = websocket.CloseError{Code: websocket.StatusGoingAway, Reason: "The ping was not answered"}
)

func closeErrorOf(cause error) websocket.CloseError {
	if known, ok := errors.AsType[websocket.CloseError](cause); ok {
		return known
	}
	switch {
	case errors.Is(cause, context.Canceled):
		return websocket.CloseError{Code: websocket.StatusNormalClosure}
	case errors.Is(cause, errShuttingDown):
		return websocket.CloseError{Code: websocket.StatusGoingAway, Reason: "The server is shutting down."}
	case problem.Is(cause, problem.Unauthenticated):
		return websocket.CloseError{Code: 4403, Reason: cause.Error()}
	case errors.Is(cause, memory.ErrTooLarge):
		return websocket.CloseError{Code: websocket.StatusMessageTooBig, Reason: "The message has too many values."}
	case problem.Is(cause, problem.RateLimited):
		return websocket.CloseError{Code: websocket.StatusTryAgainLater, Reason: cause.Error()}
	}
	const reason = "The server can't take this connection now."
	return websocket.CloseError{Code: websocket.StatusTryAgainLater, Reason: reason}
}

func wantsWebSocket(r *http.Request) bool {
	return strings.EqualFold(r.Header.Get("Upgrade"), "websocket")
}

// serveWebSocket stands in for gqlgen's transport, which has no write deadline and no bound on
// operations, loses track of one whose id is repeated, and does not use the protocol's close codes.
func (a *API) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	origin := r.Header.Get("Origin")
	page, err := url.Parse(origin)
	sameHost := err == nil && page.Host == r.Host
	if origin != "" && !sameHost && !a.allowsOrigin(origin) {
		a.refuse(w, r, &malformed{http.StatusForbidden, "This origin is not in RENAO_CORS_ORIGINS."})
		return
	}
	ctx, end, done := a.openStream(context.WithoutCancel(r.Context()))
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		Subprotocols:       []string{subprotocol},
		InsecureSkipVerify: true, // of the origin, which was checked above
	})
	if err != nil {
		done()
		return // Accept has answered
	}
	conn.SetReadLimit(int64(a.Settings.MaxBodyBytes))
	go func() { // so that the socket does not keep the request, its headers and its stack
		defer done()
		newSocket(a, conn, end).run(ctx)
	}()
}

// run returns once the socket is closed and its operations have ended.
func (s *socket) run(ctx context.Context) {
	closed := make(chan struct{})
	context.AfterFunc(ctx, func() {
		defer close(closed)
		why := closeErrorOf(context.Cause(ctx))
		_ = s.conn.Close(why.Code, why.Reason) // bounded, and it ends a read or a write that is waiting
	})

	s.end(s.serve(ctx))
	<-closed
	s.running.Wait()
}

// serve reads messages until the socket ends, and returns why.
func (s *socket) serve(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = s.api.exec.Panicked(ctx, cause).Errors[0]
		}
	}()
	if s.conn.Subprotocol() != subprotocol {
		return errSubprotocol
	}
	ctx, release, err := s.initialise(ctx)
	if err != nil {
		return err
	}
	defer release()
	s.write(`{"type":"connection_ack"}`)
	defer s.keepPinging()()

	for {
		m, err := s.read(ctx)
		if m.Type != "subscribe" {
			m.lease.Close()
		}
		switch {
		case err != nil:
		case m.Type == "subscribe":
			err = s.subscribe(ctx, m)
		case m.Type == "complete":
			s.forget(m.ID, nil)
		case m.Type == "connection_init":
			err = errRepeatedInit
		default:
			err = errBadMessage
		}
		if err != nil {
			return err
		}
	}
}

// initialise waits for connection_init. Until that has said who is calling, the socket counts
// against its address.
func (s *socket) initialise(ctx context.Context) (_ context.Context, release func(), err error) {
	releaseAddress, err := s.api.exec.AdmitStream(ctx, auth.Caller{})
	if err != nil {
		return nil, nil, err
	}
	defer releaseAddress()
	timeout := time.AfterFunc(s.api.Settings.ClientTimeout, func() { s.end(errInitTimeout) })
	m, err := s.read(ctx)
	timeout.Stop()
	defer m.lease.Close()

	var payload map[string]any
	switch {
	case err != nil:
		return nil, nil, err
	case m.Type == "subscribe":
		return nil, nil, errNoInit
	case m.Type != "connection_init" || m.Payload != nil && decode(m.Payload, "", &payload) != nil:
		return nil, nil, errBadMessage
	}
	for key, value := range payload {
		if authorization, ok := value.(string); ok && strings.EqualFold(key, "Authorization") {
			ctx = exec.WithToken(ctx, authorization)
		}
	}
	caller, badToken := s.api.exec.Identify(ctx)
	limited := s.api.exec.Charge(ctx, caller, 1) // a wrong token is charged too
	if err := cmp.Or(limited, badToken); err != nil {
		return nil, nil, err
	}
	releaseAddress()
	release, err = s.api.watchStream(ctx, caller, s.endAfterMutations)
	return ctx, release, err
}
