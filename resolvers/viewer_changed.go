package resolvers

import (
	"context"
	"fmt"
	"sync/atomic"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

// figures returns, for each user, a text that differs whenever their wallet or an unread count does.
func (b *builder) figures(userIDs ...int64) []string {
	wallets, notifications := load(b, walletsByUser, userIDs), load(b, unreadNotifications, userIDs)
	mailboxes := load(b, mailboxes, xslices.Map(userIDs, func(id int64) mirror.Ask { return mirror.Ask{ID: id} }))
	figures := make([]string, len(userIDs))
	for i := range figures {
		figures[i] = fmt.Sprint(wallets[i], notifications[i], mailboxes[i].Count)
	}
	return figures
}

// viewerHeads reads users' figures into the notes of their heads. Nothing stored numbers them, so the
// version is that of the read.
func viewerHeads(features *feature.Set) mirror.ReadFunc {
	var reads atomic.Int64
	return func(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
		b, version := &builder{ctx: ctx, loaders: dataloaders.NewSet(features)}, reads.Add(1)
		figures := b.figures(xslices.Map(asks, func(a mirror.Ask) int64 { return a.ID })...)
		return xslices.Map(figures, func(note string) mirror.State { return mirror.State{Head: mirror.Head{Version: version, Note: note}} }), b.err
	}
}

// ViewerChanged remembers the figures of the event itself, which may be newer than the head that caused it.
func (r subscriptionResolver) ViewerChanged(ctx context.Context) (<-chan *graph.Viewer, error) {
	userID, err := auth.From(ctx).User()
	if err != nil {
		return nil, err
	}
	sel, events, slots := selected(ctx), make(chan *graph.Viewer), live.NewSlots()
	if err := r.hub.Feed(user.Topic).Watch(ctx, []int64{userID}, slots.Offer); err != nil {
		return nil, err
	}
	var sent string
	go serve(ctx, r.Resolver, slots, events, func(_ int64, head mirror.Head) (bool, error) {
		if head.Note == sent {
			return false, nil
		}
		var built string
		err := emit(ctx, r.Resolver, events, func(b *builder) (*graph.Viewer, bool) {
			built = b.figures(userID)[0]
			viewer := b.viewer(sel)
			return viewer, viewer != nil && built != sent
		})
		if err == nil {
			sent = built
		}
		return false, err
	})
	return events, nil
}
