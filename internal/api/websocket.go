package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql/handler/transport"
	"github.com/coder/websocket"

	"github.com/renao-social/renao/storage/problem"
)

const (
	subprotocol = "graphql-transport-ws"
	initTimeout = 10 * time.Second

	// The subprotocol's close codes.
	closeBadRequest  websocket.StatusCode = 4400
	closeForbidden   websocket.StatusCode = 4403
	closeSubprotocol websocket.StatusCode = 4406
)

func wantsWebSocket(r *http.Request) bool {
	return strings.EqualFold(r.Header.Get("Upgrade"), "websocket")
}

// serveWebSocket leaves the protocol to gqlgen, over a connection that adds what gqlgen's lacks.
func (a *API) serveWebSocket(w http.ResponseWriter, r *http.Request) {
	origin := r.Header.Get("Origin")
	if page, err := url.Parse(origin); origin != "" && (err != nil || page.Host != r.Host) && !a.allowsOrigin(origin) {
		a.refuse(w, r, &malformed{http.StatusForbidden, "This origin is not in RENAO_CORS_ORIGINS."})
		return
	}
	ctx, end, done := a.openStream(r.Context())
	defer done()
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{
		Subprotocols:       []string{subprotocol},
		InsecureSkipVerify: true, // of the origin, which was checked above
	})
	if err != nil {
		return // Accept has answered
	}
	conn.SetReadLimit(maxRequestBytes)
	s := &socket{conn: conn, ctx: ctx}
	defer s.close(websocket.StatusNormalClosure, "")
	if conn.Subprotocol() != subprotocol {
		s.close(closeSubprotocol, "Ask for the subprotocol "+subprotocol+".")
		return
	}
	context.AfterFunc(ctx, func() { s.close(websocket.StatusNormalClosure, "") })

	transport.Websocket{
		Implementation:   s,
		InitTimeout:      initTimeout,
		PingPongInterval: pingInterval,
		InitFunc: func(ctx context.Context, payload transport.InitPayload) (context.Context, *transport.InitPayload, error) {
			ctx, err := a.admit(ctx, payload, end)
			if err != nil {
				end(err)
			}
			return ctx, nil, err
		},
	}.Do(w, r.WithContext(ctx), a.executor)
}

func (a *API) admit(ctx context.Context, payload transport.InitPayload, end context.CancelCauseFunc) (context.Context, error) {
	for key, value := range payload {
		if authorization, ok := value.(string); ok && strings.EqualFold(key, "Authorization") {
			ctx = withToken(ctx, authorization)
		}
	}
	caller, err := a.identify(ctx)
	if err != nil {
		return ctx, err
	}
	return ctx, a.endWithSession(ctx, caller, end)
}

// socket drops a client that stops reading or falls silent, and closes with a code that says why.
type socket struct {
	conn    *websocket.Conn
	ctx     context.Context
	closing sync.Once
}

func (s *socket) Accept(http.ResponseWriter, *http.Request, transport.WebsocketAcceptOptions) (transport.WebsocketConn, error) {
	return s, nil
}

func (s *socket) Subprotocol() string { return subprotocol }

// NextReader waits for two pings to go unanswered at most.
func (s *socket) NextReader() (int, io.Reader, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*pingInterval+writeTimeout)
	defer cancel()
	kind, message, err := s.conn.Read(ctx)
	if err == nil && !json.Valid(message) {
		s.close(closeBadRequest, "The message is not valid JSON.")
	}
	return int(kind), bytes.NewReader(message), err
}

func (s *socket) WriteJSON(message any) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeTimeout)
	defer cancel()
	return s.conn.Write(ctx, websocket.MessageText, data)
}

func (s *socket) WriteClose(code int, reason string) error {
	if code == transport.WebsocketCloseProtocolError {
		code = int(closeBadRequest)
	}
	s.close(websocket.StatusCode(code), reason)
	return nil
}

func (s *socket) Close() error { return s.WriteClose(transport.WebsocketCloseNormalClosure, "") }

// close prefers the cause for which the stream was ended, if there is one.
func (s *socket) close(code websocket.StatusCode, reason string) {
	s.closing.Do(func() {
		switch cause := context.Cause(s.ctx); {
		case cause == nil || errors.Is(cause, context.Canceled):
		case errors.Is(cause, errShuttingDown):
			code, reason = websocket.StatusGoingAway, "The server is shutting down."
		case problem.Is(cause, problem.Unauthenticated):
			code, reason = closeForbidden, cause.Error()
		default:
			code, reason = websocket.StatusTryAgainLater, "The server can't take this connection now."
		}
		_ = s.conn.Close(code, reason) // bounded, and it closes the connection in any case
	})
}
