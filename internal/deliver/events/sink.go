package events

import "context"

// DefaultName is that of the stream or the topic, where the URL gives none.
const DefaultName = "renao.events"

// Message is one event.
type Message struct {
	Subject string
	JSON    []byte
}

// Sink is where events go.
type Sink interface {
	// Send returns nil once all have been taken.
	Send(ctx context.Context, messages []Message) error
	Ping(ctx context.Context) error
	Close()
}
