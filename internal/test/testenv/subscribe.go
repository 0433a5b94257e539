package testenv

import (
	"bufio"
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// Socket is a graphql-transport-ws connection.
type Socket struct {
	Conn *websocket.Conn
	t    testing.TB
}

// Dial opens a socket, and sends nothing on it.
func (e *Endpoint) Dial() *Socket {
	conn, _, err := websocket.Dial(context.Background(), e.URL+"/graphql", &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}})
	require.NoError(e.t, err)
	conn.SetReadLimit(-1)
	e.t.Cleanup(func() { _ = conn.CloseNow() })
	return &Socket{Conn: conn, t: e.t}
}

// Connect opens a socket as the client, and waits until it is accepted.
func (c *Client) Connect() *Socket {
	c.endpoint.t.Helper()
	s := c.endpoint.Dial()
	s.Write(V{"type": "connection_init", "payload": V{"Authorization": "Bearer " + c.Token}})
	require.Equal(s.t, "connection_ack", s.Next().Get("type").Str)
	return s
}

// Write sends one message.
func (s *Socket) Write(message V) {
	require.NoError(s.t, wsjson.Write(context.Background(), s.Conn, message))
}

// Start sends an operation.
func (s *Socket) Start(id, query string, variables V) {
	s.Write(V{"type": "subscribe", "id": id, "payload": V{"query": query, "variables": variables}})
}

// Read returns the next message that is not a ping, within a minute.
func (s *Socket) Read() (gjson.Result, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for {
		_, data, err := s.Conn.Read(ctx)
		if message := gjson.ParseBytes(data); err != nil || message.Get("type").Str != "ping" {
			return message, err
		}
		_ = wsjson.Write(ctx, s.Conn, V{"type": "pong"})
	}
}

// Next returns the next message, which must come.
func (s *Socket) Next() gjson.Result {
	s.t.Helper()
	message, err := s.Read()
	require.NoError(s.t, err)
	return message
}

// CloseCode reads on until the server closes the socket.
func (s *Socket) CloseCode() int {
	for {
		if _, err := s.Read(); err != nil {
			return int(websocket.CloseStatus(err))
		}
	}
}

// Subscription is the results of one operation, over either transport.
type Subscription struct {
	t testing.TB

	// read returns the next result, or false once the server has said that there are no more.
	read func() (Response, bool)
}

// Transport starts a subscription.
type Transport func(c *Client, query string, variables V) *Subscription

// Transports are both ways to subscribe, by name.
var Transports = map[string]Transport{"websocket": (*Client).OverSocket, "sse": (*Client).OverSSE}

// OverSocket runs an operation on a new WebSocket.
func (c *Client) OverSocket(query string, variables V) *Subscription {
	s := c.Connect()
	s.Start("1", query, variables)
	return &Subscription{t: s.t, read: func() (Response, bool) {
		message := s.Next()
		if message.Get("type").Str == "error" {
			return Response{gjson.Parse(`{"errors":` + message.Get("payload").Raw + `}`)}, true
		}
		return Response{message.Get("payload")}, message.Get("type").Str == "next"
	}}
}

// OverSSE runs an operation as server-sent events.
func (c *Client) OverSSE(query string, variables V) *Subscription {
	t := c.endpoint.t
	body, err := json.Marshal(V{"query": query, "variables": variables})
	require.NoError(t, err)
	request := c.request(context.Background(), body)
	request.Header.Set("Accept", "text/event-stream")
	response, err := c.endpoint.http.Do(request)
	require.NoError(t, err)
	t.Cleanup(func() { _ = response.Body.Close() })
	require.Equal(t, http.StatusOK, response.StatusCode)

	lines := bufio.NewReader(response.Body)
	return &Subscription{t: t, read: func() (Response, bool) {
		for {
			line, err := lines.ReadString('\n')
			require.NoError(t, err, "the stream ended without a complete event")
			if data, ok := strings.CutPrefix(line, "data: "); ok || line == "event: complete\n" {
				return Response{gjson.Parse(data)}, ok
			}
		}
	}}
}

// Result returns the next result, which must come and may hold errors.
func (s *Subscription) Result() Response {
	s.t.Helper()
	response, ok := s.read()
	require.True(s.t, ok, "the subscription completed early")
	return response
}

// Next returns the object in the next event.
func (s *Subscription) Next() gjson.Result {
	s.t.Helper()
	response := s.Result()
	require.False(s.t, response.Get("errors").Exists(), response.Raw)
	return response.Get("data.*")
}

// Until returns the first event in which the field has that value.
func (s *Subscription) Until(field string, value int64) gjson.Result {
	s.t.Helper()
	for {
		if event := s.Next(); event.Get(field).Int() == value {
			return event
		}
	}
}

// Completes requires that the server ends the subscription, with no other event first.
func (s *Subscription) Completes() {
	s.t.Helper()
	response, more := s.read()
	require.False(s.t, more, response.Raw)
}
