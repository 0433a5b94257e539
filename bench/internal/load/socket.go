package load

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"sync/atomic"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
)

// Subscription is one WebSocket with one operation or channel.
type Subscription struct {
	conn     *websocket.Conn
	protocol protocol
	message  bytes.Buffer
	last     []byte // the latest line of message that is no ping
}

// protocol is what a client must know of one.
type protocol struct {
	names      []string
	ping, pong string
	data       []string // the paths at which a message may have an event's
}

var (
	graphqlWS  = protocol{[]string{"graphql-transport-ws"}, `{"type":"ping"}`, `{"type":"pong"}`, []string{"payload.data"}}
	centrifugo = protocol{nil, `{}`, `{}`, []string{"push.pub.data", "subscribe.data"}}
)

// Subscribe signs in and starts a GraphQL operation. The socket is closed when ctx ends.
func Subscribe(ctx context.Context, port int, token string, body []byte) (*Subscription, error) {
	return open(ctx, port, graphqlWS, `{"type":"connection_init","payload":{"Authorization":"Bearer `+token+`"}}`,
		`{"type":"subscribe","id":"1","payload":`+string(body)+`}`)
}

// SubscribeToChannel is Subscribe in Centrifugo's protocol.
func SubscribeToChannel(ctx context.Context, port int, token, channel string) (*Subscription, error) {
	return open(ctx, port, centrifugo, `{"id":1,"connect":{"token":"`+token+`"}}`, `{"id":2,"subscribe":{"channel":"`+channel+`"}}`)
}

func open(ctx context.Context, port int, p protocol, hello, subscribe string) (*Subscription, error) {
	conn, _, err := websocket.Dial(ctx, "ws://"+loopback(port)+"/graphql", &websocket.DialOptions{Subprotocols: p.names, HTTPClient: dialer})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	s := &Subscription{conn: conn, protocol: p}
	if err := s.write(hello); err != nil {
		return nil, err
	}
	if err := s.read(); err != nil {
		return nil, err
	}
	return s, s.write(subscribe)
}

var (
	dialed atomic.Int64
	dialer = &http.Client{Transport: &http.Transport{DialContext: dial}}
)

// dial moves on to another loopback address before one runs out of ports.
func dial(ctx context.Context, network, address string) (net.Conn, error) {
	const socketsPerAddress = 20_000
	var d net.Dialer
	if n := dialed.Add(1) / socketsPerAddress; n > 0 && runtime.GOOS == "linux" {
		d.LocalAddr = &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(n%250+2))}
	}
	return d.DialContext(ctx, network, address)
}

// Next waits for an event, and returns its data.
func (s *Subscription) Next() (gjson.Result, error) {
	if err := s.read(); err != nil {
		return gjson.Result{}, err
	}
	last := s.last
	for _, path := range s.protocol.data {
		if data := gjson.GetBytes(last, path); data.IsObject() && !bytes.Contains(last, []byte(`"errors"`)) {
			return data, nil
		}
	}
	return gjson.Result{}, fmt.Errorf("expected an event, got %.300s", last)
}

func (s *Subscription) write(message string) error {
	return s.conn.Write(context.Background(), websocket.MessageText, []byte(message))
}

// read answers pings until something else comes. Centrifugo puts all that is waiting for a socket into one message,
// a line each.
func (s *Subscription) read() error {
	for s.last = nil; s.last == nil; {
		_, reader, err := s.conn.Reader(context.Background())
		if err != nil {
			return err
		}
		s.message.Reset()
		if _, err = s.message.ReadFrom(reader); err != nil {
			return err
		}
		for line := range bytes.SplitSeq(s.message.Bytes(), []byte("\n")) {
			if string(line) != s.protocol.ping {
				s.last = line
			} else if err := s.write(s.protocol.pong); err != nil {
				return err
			}
		}
	}
	return nil
}
