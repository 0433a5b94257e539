package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/coder/websocket"
	"github.com/tidwall/gjson"
)

// Subscription is one WebSocket with one operation.
type Subscription struct {
	conn    *websocket.Conn
	message bytes.Buffer
}

// Subscribe signs in and starts the operation. The socket is closed when ctx ends.
func Subscribe(ctx context.Context, port int, token string, body []byte) (*Subscription, error) {
	conn, _, err := websocket.Dial(ctx, "ws://"+loopback(port)+"/graphql", &websocket.DialOptions{Subprotocols: []string{"graphql-transport-ws"}})
	if err != nil {
		return nil, err
	}
	context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
	s := &Subscription{conn: conn}
	if err := s.write(`{"type":"connection_init","payload":{"Authorization":"Bearer %s"}}`, token); err != nil {
		return nil, err
	}
	if _, err := s.read("connection_ack"); err != nil {
		return nil, err
	}
	return s, s.write(`{"type":"subscribe","id":"1","payload":%s}`, body)
}

// Next waits for an event, and returns its data.
func (s *Subscription) Next() (gjson.Result, error) {
	payload, err := s.read("next")
	if err == nil && payload.Get("errors").Exists() {
		err = errors.New(payload.Raw)
	}
	return payload.Get("data"), err
}

func (s *Subscription) write(format string, args ...any) error {
	return s.conn.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, format, args...))
}

// read answers pings until another message comes, which must be of the wanted type.
func (s *Subscription) read(wanted string) (payload gjson.Result, err error) {
	for err == nil {
		var reader io.Reader
		if _, reader, err = s.conn.Reader(context.Background()); err != nil {
			break
		}
		s.message.Reset()
		if _, err = s.message.ReadFrom(reader); err != nil {
			break
		}
		switch message := gjson.Parse(s.message.String()); message.Get("type").Str {
		case wanted:
			return message.Get("payload"), nil
		case "ping":
			err = s.write(`{"type":"pong"}`)
		default:
			err = fmt.Errorf("expected %s, got %.300s", wanted, message.Raw)
		}
	}
	return payload, err
}
