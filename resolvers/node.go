package resolvers

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/gid"
)

func (r queryResolver) Node(ctx context.Context, id string) (graph.Node, error) {
	nodes, err := r.Nodes(ctx, []string{id})
	if err != nil {
		return nil, err
	}
	return nodes[0], nil
}

func (r queryResolver) Nodes(ctx context.Context, ids []string) ([]graph.Node, error) {
	b, sel := r.build(ctx)
	nodes := make([]graph.Node, len(ids))
	place(b, nodes, ids, sel, gid.User, b.users)
	place(b, nodes, ids, sel, gid.Post, b.posts)
	place(b, nodes, ids, sel, gid.Wallet, b.wallets)
	place(b, nodes, ids, sel, gid.RedPacket, b.packets)
	return nodes, b.err
}

// place builds the nodes of one type, each in the place of its id.
func place[M any](b *builder, nodes []graph.Node, ids []string, sel selection, t gid.Type, build func([]int64, selection) []*M) {
	for i, model := range build(b.numbers(t, ids), sel) {
		if model != nil {
			nodes[i] = any(model).(graph.Node)
		}
	}
}
