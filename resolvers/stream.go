package resolvers

import (
	"context"
	"runtime/debug"
	"time"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/mirror"
)

// topic describes a subscription to objects of type M, which the schema sends as E.
type topic[M, E any] struct {
	feed  *live.Feed
	build func(b *builder, ids []int64, sel selection) []*M

	// states is the loader of what the feed announces, and read is the store's read behind it.
	states func(b *builder) *dataloaders.States
	read   live.Read

	// viewer names the fields that ask whether the viewer is a member.
	viewer []string

	// last, if set, reports whether an event ends the subscription.
	last func(*M) bool
}

// stream sends each object once, and then as it changes. Every event is built with new loaders.
func stream[M, E any](ctx context.Context, r *Resolver, t topic[M, E], ids []int64) (<-chan E, error) {
	sel, events, slots := selected(ctx), make(chan E), live.NewSlots()

	b, cancel := r.buildEvent(ctx)
	defer cancel()
	var visible []int64
	for i, model := range t.build(b, ids, sel.bare()) {
		if model != nil {
			visible = append(visible, ids[i])
		}
	}
	if b.err != nil || len(visible) == 0 {
		close(events)
		return events, b.err
	}
	if err := t.feed.Watch(ctx, visible, slots.Offer); err != nil {
		return nil, err
	}

	go func() {
		defer close(events)
		defer func() { // gqlgen's own recovery does not reach this goroutine
			if cause := recover(); cause != nil {
				r.Log.Error("a subscription panicked", "cause", cause, "stack", string(debug.Stack()))
			}
		}()
		for id, head, ok := slots.Take(ctx); ok; id, head, ok = slots.Take(ctx) {
			model, err := t.event(ctx, r, id, head, sel)
			if err != nil { // the subscriber is still owed the latest state
				slots.Return(id)
				r.pauseAfter(ctx, err)
			}
			if err != nil || model == nil {
				continue
			}
			select {
			case events <- any(model).(E):
			case <-ctx.Done():
			}
			if t.last != nil && t.last(model) {
				return
			}
		}
	}()
	return events, nil
}

// event builds an object at the head that the node has read for all its subscribers. Only the
// viewer's own membership is read again, from a source that has reached that head.
func (t topic[M, E]) event(ctx context.Context, r *Resolver, id int64, head mirror.Head, sel selection) (*M, error) {
	b, cancel := r.buildEvent(ctx)
	defer cancel()
	ask, state := mirror.Ask{ID: id, Member: b.viewerIf(sel, t.viewer...)}, mirror.State{Head: head}
	if ask.Member != 0 {
		own, err := t.read(b.ctx, []mirror.Ask{{ID: id, Member: ask.Member, MinVersion: head.Version}})
		if err != nil {
			return nil, err
		}
		state.Has = own[0].Has
	}
	t.states(b).Prime(ask, state)
	model := t.build(b, []int64{id}, sel)[0]
	return model, b.err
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
