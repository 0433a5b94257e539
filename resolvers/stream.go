package resolvers

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/gid"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/mirror"
)

// topic describes a subscription to nodes, which the schema sends as E.
type topic[E any] struct {
	feed *live.Feed

	// states is the loader of what the feed announces, and read is the store's read behind it.
	states func(b *builder) *dataloaders.States
	read   live.Read

	// viewer names the fields that ask whether the viewer is a member.
	viewer []string

	// last, if set, reports whether an event ends the subscription.
	last func(E) bool
}

// stream sends each object once, and then as it changes. Every event is built with new loaders.
func stream[E any](ctx context.Context, r *Resolver, t topic[E], refs []ref) (<-chan E, error) {
	sel, events, slots := selected(ctx), make(chan E), live.NewSlots()

	b, cancel := r.buildEvent(ctx)
	defer cancel()
	visible := make(map[int64]gid.Type)
	var ids []int64
	for i, node := range b.nodes(refs, sel.bare()) {
		if node != nil {
			visible[refs[i].number], ids = refs[i].Type, append(ids, refs[i].number)
		}
	}
	if b.err != nil || len(ids) == 0 {
		close(events)
		return events, b.err
	}
	if err := t.feed.Watch(ctx, ids, slots.Offer); err != nil {
		return nil, err
	}
	go serve(ctx, r, slots, events, func(id int64, head mirror.Head) (bool, error) {
		node, err := t.event(ctx, r, ref{visible[id], id}, head, sel)
		if err != nil || node == nil {
			return false, err
		}
		send(ctx, events, node.(E))
		return t.last != nil && t.last(node.(E)), nil
	})
	return events, nil
}

// serve calls handle for each subject with news, until it reports that it is done, and closes events.
func serve[E any](ctx context.Context, r *Resolver, slots *live.Slots, events chan E, handle func(id int64, head mirror.Head) (done bool, err error)) {
	defer close(events)
	defer func() { // gqlgen's own recovery does not reach this goroutine
		if cause := recover(); cause != nil {
			r.Log.Error("a subscription panicked", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	for id, head, ok := slots.Take(ctx); ok; id, head, ok = slots.Take(ctx) {
		if done, err := handle(id, head); err != nil { // the subscriber is still owed the latest state
			slots.Return(id)
			r.pauseAfter(ctx, err)
		} else if done {
			return
		}
	}
}

func send[E any](ctx context.Context, events chan<- E, event E) {
	select {
	case events <- event:
	case <-ctx.Done():
	}
}

// event builds an object at the head that the node has read for all its subscribers. Only the
// viewer's own membership is read again, from a source that has reached that head.
func (t topic[E]) event(ctx context.Context, r *Resolver, subject ref, head mirror.Head, sel selection) (graph.Node, error) {
	b, cancel := r.buildEvent(ctx)
	defer cancel()
	ask, state := mirror.Ask{ID: subject.number, Member: b.viewerIf(sel, t.viewer...)}, mirror.State{Head: head}
	if ask.Member != 0 {
		own, err := t.read(b.ctx, []mirror.Ask{{ID: ask.ID, Member: ask.Member, MinVersion: head.Version}})
		if err != nil {
			return nil, err
		}
		state.Has = own[0].Has
	}
	t.states(b).Prime(ask, state)
	node := one(b.nodes, subject, sel)
	return node, b.err
}

func (r *Resolver) buildEvent(ctx context.Context) (*builder, context.CancelFunc) {
	ctx, cancel := context.WithTimeout(ctx, storage.Timeout)
	return &builder{Resolver: r, ctx: ctx, caller: access.From(ctx), loaders: r.New()}, cancel
}

func (r *Resolver) pauseAfter(ctx context.Context, err error) {
	if !storage.Away(err) {
		r.Log.Error("a subscription event could not be built", "error", err)
	}
	select {
	case <-time.After(time.Second):
	case <-ctx.Done():
	}
}
