// Package live keeps a node's subscribers up to date.
//
// A notice only says that a subject has changed. The node then reads it once for all who watch it:
// at once if it has been quiet, and otherwise after a short delay. Watchers never block the hub.
// Since notices can be lost, all watched subjects are read again after a gap and on a slow timer.
package live

import (
	"context"
	"sync"
	"time"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/pubsub"
)

const (
	// Without Redis, rereading is the only way to hear of other nodes' writes.
	rereadConnected    = 10 * time.Second
	rereadDisconnected = time.Second
)

// Hub holds a node's feeds, on one subscription to the bus.
type Hub struct {
	bus   *pubsub.Bus
	feeds map[string]*Feed
}

// NewHub returns a hub with a feed for each topic.
func NewHub(bus *pubsub.Bus, topics map[string]mirror.ReadFunc) *Hub {
	h := &Hub{bus: bus, feeds: make(map[string]*Feed)}
	for topic, read := range topics {
		h.feeds[topic] = newFeed(read)
	}
	return h
}

// Feed returns a topic's feed.
func (h *Hub) Feed(topic string) *Feed { return h.feeds[topic] }

// Run serves the feeds until ctx ends.
func (h *Hub) Run(ctx context.Context) {
	var parts sync.WaitGroup
	defer parts.Wait()
	for _, feed := range h.feeds {
		parts.Go(func() { feed.run(ctx) })
	}
	parts.Go(func() { h.bus.Listen(ctx, h.hear, h.reread) })

	last := time.Now()
	loop.Every(ctx, rereadDisconnected, func(context.Context) {
		if !h.bus.Connected() || time.Since(last) >= rereadConnected {
			last = time.Now()
			h.reread()
		}
	})
}

func (h *Hub) hear(notice pubsub.Notice) {
	if feed := h.feeds[notice.Topic]; feed != nil {
		feed.hear(notice.ID, notice.Version)
	}
}

func (h *Hub) reread() {
	for _, feed := range h.feeds {
		feed.reread()
	}
}
