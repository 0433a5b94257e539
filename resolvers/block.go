package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/block"
)

// hideBlocked sets the rows to nil whose author a block keeps from the caller. An author of 0 is none.
func hideBlocked[R any](b *builder, rows []*R, author func(*R) int64) {
	dropPaired(b, &b.loaders.Hidden, rows, author)
}

// dropPaired sets the rows to nil for whose author and the caller the loader answers true.
func dropPaired[R any](b *builder, loader *dataloaders.Loader[block.Pair, bool], rows []*R, author func(*R) int64) {
	if b.caller.UserID == 0 {
		return
	}
	pairs := make([]block.Pair, 0, len(rows))
	for _, row := range rows {
		if row != nil && author(row) != 0 && author(row) != b.caller.UserID {
			pairs = append(pairs, block.Pair{UserID: b.caller.UserID, OtherID: author(row)})
		}
	}
	for i, hidden := range load(b, loader, pairs) {
		for place := 0; (hidden || b.err != nil) && place < len(rows); place++ {
			if rows[place] != nil && author(rows[place]) == pairs[i].OtherID {
				rows[place] = nil
			}
		}
	}
}

func (b *builder) fillBlocks(all builtUsers, sel selection) {
	if viewer := b.viewerIf(sel, "isBlocked"); viewer != 0 {
		fill(b, all, &b.loaders.Blocking,
			func(u *user.User) block.Pair { return block.Pair{UserID: viewer, OtherID: u.ID} },
			func(u *graph.User, blocked bool) { u.IsBlocked = blocked })
	}
}

func (r viewerResolver) BlockedUsers(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.UserConnection, error) {
	return r.connectUsers(ctx, (*builder).users, paging{publicid.BlockedUsers, first, after}, func(p page.Request) (page.Page[page.Key], error) {
		return r.Blocks.Blocked(ctx, viewer.Key, p)
	})
}

func (r mutationResolver) Block(ctx context.Context, input graph.IDInput) (*graph.UserPayload, error) {
	id := r.IDs.Number(publicid.User, input.ID)
	return r.userPayload(ctx, id, r.Accounts.SetBlock(ctx, auth.From(ctx), id, true))
}

func (r mutationResolver) Unblock(ctx context.Context, input graph.IDInput) (*graph.UserPayload, error) {
	id := r.IDs.Number(publicid.User, input.ID)
	return r.userPayload(ctx, id, r.Accounts.SetBlock(ctx, auth.From(ctx), id, false))
}
