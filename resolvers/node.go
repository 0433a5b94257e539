package resolvers

import (
	"context"
	"slices"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
)

func (r queryResolver) Node(ctx context.Context, id string) (graph.Node, error) {
	nodes, err := r.Nodes(ctx, []string{id})
	if err != nil {
		return nil, err
	}
	if _, isPost := nodes[0].(*graph.Post); isPost {
		r.Visits.View()
	}
	return nodes[0], nil
}

func (r queryResolver) Nodes(ctx context.Context, ids []string) ([]graph.Node, error) {
	b, sel := r.build(ctx)
	nodes := b.nodes(xslices.Map(ids, r.ref), sel)
	return nodes, b.err
}

// ref is a decoded id of any type.
type ref struct {
	publicid.Type
	number int64
}

func (r *Resolver) ref(id string) ref {
	t, number := r.IDs.Parse(id)
	return ref{t, number}
}

// refAmong decodes an id of one of the types. Any other names nothing.
func (r *Resolver) refAmong(id string, types ...publicid.Type) ref {
	if found := r.ref(id); slices.Contains(types, found.Type) {
		return found
	}
	return ref{}
}

func (b *builder) nodes(refs []ref, sel selection) []graph.Node {
	nodes := make([]graph.Node, len(refs))
	slot(nodes, refs, sel, publicid.User, b.users)
	slot(nodes, refs, sel, publicid.Post, b.posts)
	slot(nodes, refs, sel, publicid.Comment, b.comments)
	slot(nodes, refs, sel, publicid.Wallet, b.wallets)
	slot(nodes, refs, sel, publicid.RedPacket, b.packets)
	slot(nodes, refs, sel, publicid.Conversation, b.conversations)
	slot(nodes, refs, sel, publicid.Message, b.messages)
	slot(nodes, refs, sel, publicid.Notification, b.notifications)
	slot(nodes, refs, sel, publicid.Place, b.places)
	slot(nodes, refs, sel, publicid.Voucher, b.vouchers)
	slot(nodes, refs, sel, publicid.VoucherOrder, b.orders)
	return nodes
}

// slot builds the nodes of one type, each in the place of its id.
func slot[M any](nodes []graph.Node, refs []ref, sel selection, t publicid.Type, build func([]int64, selection) []*M) {
	if !slices.ContainsFunc(refs, func(r ref) bool { return r.Type == t }) {
		return
	}
	for i, model := range build(xslices.Map(refs, func(r ref) int64 {
		if r.Type == t {
			return r.number
		}
		return 0
	}), sel) {
		if model != nil {
			nodes[i] = any(model).(graph.Node)
		}
	}
}
