package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/commerce/redpacket"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
)

// ownShareFields are those that depend on whether the viewer has a share.
var ownShareFields = []string{"myClaim", "canClaim"}

type builtPackets = []built[redpacket.Packet, graph.RedPacket]

func (b *builder) packets(ids []int64, sel selection) []*graph.RedPacket {
	packets, all := objects(b, &b.loaders.Packets, ids, sel, func(p *redpacket.Packet) *graph.RedPacket {
		return &graph.RedPacket{
			Key: p.ID, ID: b.IDs.ID(publicid.RedPacket, p.ID), Greeting: p.Greeting,
			Split: graph.RedPacketSplit(p.Split), Audience: graph.RedPacketAudience(p.Audience),
			TotalAmount: p.TotalAmount, ShareCount: p.ShareCount, SeedHash: p.SeedHash, CreatedAt: p.CreatedAt, ExpiresAt: p.ExpiresAt,
		}
	})
	if len(all) == 0 {
		return packets
	}
	b.fillPacketStates(all, sel)
	link(all, sel.of("sender"), b.users,
		func(p *redpacket.Packet) int64 { return p.SenderID }, func(p *graph.RedPacket, u *graph.User) { p.Sender = u })
	link(all, sel.of("post"), b.posts,
		func(p *redpacket.Packet) int64 { return p.PostID }, func(p *graph.RedPacket, on *graph.Post) { p.Post = on })
	return packets
}

func (b *builder) fillPacketStates(all builtPackets, sel selection) {
	rows := xslices.Map(all, func(p built[redpacket.Packet, graph.RedPacket]) *redpacket.Packet { return p.row })
	viewer := b.viewerIf(sel, ownShareFields...)
	states := load(b, &b.loaders.Claimers, xslices.Map(rows, func(p *redpacket.Packet) mirror.Ask {
		return mirror.Ask{ID: p.ID, Member: viewer}
	}))
	var invited []bool
	if sel.has("canClaim") && b.err == nil {
		invited, b.err = b.Packets.InAudience(b.ctx, b.caller, rows)
		dropPaired(b, &b.loaders.Apart, rows, func(p *redpacket.Packet) int64 { return p.SenderID })
	}

	mine, luckiest := make([]redpacket.ClaimKey, len(all)), make([]redpacket.ClaimKey, len(all))
	for i, packet := range all {
		p, state := packet.model, redpacket.ReadState(states[i].Head)
		p.Version, p.ClaimedCount, p.Status = states[i].Version, states[i].Count, graph.RedPacketStatus(state.Status)
		p.ClaimedAmount, p.RefundedAmount, p.Seed = state.ClaimedAmount, state.RefundedAmount, state.Seed
		p.CanClaim = invited != nil && invited[i] && rows[i] != nil && state.Status == redpacket.Open && !states[i].Has
		if states[i].Has {
			mine[i] = redpacket.ClaimKey{PacketID: p.Key, UserID: viewer}
		}
		if state.Status == redpacket.Empty && packet.row.Split == redpacket.Lucky {
			luckiest[i] = redpacket.ClaimKey{PacketID: p.Key, UserID: state.LuckiestID}
		}
	}
	myClaims, luckiestClaims := b.claims(mine, sel.of("myClaim")), b.claims(luckiest, sel.of("luckiestClaim"))
	for i, packet := range all {
		packet.model.MyClaim, packet.model.LuckiestClaim = myClaims[i], luckiestClaims[i]
	}
}

func (b *builder) packetsOnPosts(postIDs []int64, sel selection) []*graph.RedPacket {
	return b.packets(load(b, &b.loaders.PacketOnPost, postIDs), sel)
}

func (b *builder) claims(keys []redpacket.ClaimKey, sel selection) []*graph.RedPacketClaim {
	claims, all := objects(b, &b.loaders.Claims, keys, sel, func(c *redpacket.Claim) *graph.RedPacketClaim {
		return &graph.RedPacketClaim{ID: b.IDs.ID(publicid.Claim, c.ID), Amount: c.Amount, Position: c.Position, ClaimedAt: c.ClaimedAt}
	})
	link(all, sel.of("user"), b.listedUsers,
		func(c *redpacket.Claim) int64 { return c.UserID }, func(c *graph.RedPacketClaim, u *graph.User) { c.User = u })
	return claims
}

// knownClaim primes the loader with a claim that is at hand, and returns its key.
func (b *builder) knownClaim(c *redpacket.Claim) redpacket.ClaimKey {
	b.loaders.Claims.Prime(c.ClaimKey, c)
	return c.ClaimKey
}

func (r queryResolver) RedPacket(ctx context.Context, id string) (*graph.RedPacket, error) {
	b, sel := r.build(ctx)
	found := one(b.packets, r.IDs.Number(publicid.RedPacket, id), sel)
	return found, b.err
}

func (r redPacketResolver) Claims(ctx context.Context, packet *graph.RedPacket, first int64, after *string) (*graph.RedPacketClaimConnection, error) {
	b, sel := r.build(ctx)
	p := paging{publicid.Claims, first, after}
	found := fetch(b, p, func(p page.Request) (page.Page[*redpacket.Claim], error) {
		return r.Packets.ClaimsOf(ctx, packet.Key, p)
	})
	keys := page.Keys(found, func(c *redpacket.Claim) page.Key { return page.Key{Rank: c.Position, ID: c.ID} })
	var c graph.RedPacketClaimConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, keys, b.claims(xslices.Map(found.Rows, b.knownClaim), sel.nodes()),
		func(cursor string, _ page.Key, claim *graph.RedPacketClaim) *graph.RedPacketClaimEdge {
			return &graph.RedPacketClaimEdge{Cursor: cursor, Node: claim}
		})
	return &c, b.err
}

func (r mutationResolver) SendRedPacket(ctx context.Context, input graph.SendRedPacketInput) (*graph.RedPacketPayload, error) {
	b, sel := r.build(ctx)
	draft := redpacket.Draft{
		IdempotencyKey: input.IdempotencyKey, TotalAmount: input.TotalAmount, ShareCount: input.ShareCount,
		Split: redpacket.Split(input.Split), Audience: redpacket.Audience(input.Audience),
		Greeting: input.Greeting, PostID: r.optional(publicid.Post, input.PostID), ExpiresInSeconds: input.ExpiresInSeconds,
	}
	var sent *redpacket.Packet
	var err error
	if input.Post != nil {
		draft.Post, err = r.Posts.Draft(ctx, b.caller, r.newPost(*input.Post))
	}
	if err = problem.Under("post", err); err == nil {
		sent, err = r.Packets.Send(ctx, b.caller, draft)
	}
	var payload graph.RedPacketPayload
	if err != nil {
		payload.UserErrors, err = refusal(err)
		return &payload, err
	}
	payload.RedPacket = one(b.packets, sent.ID, sel.of("redPacket"))
	payload.Wallet, payload.Entry = b.receipt(sel, sent.SenderID, sent.EntryVersion, nil)
	return &payload, b.err
}

func (r mutationResolver) ClaimRedPacket(ctx context.Context, input graph.ClaimRedPacketInput) (*graph.ClaimPayload, error) {
	b, sel := r.build(ctx)
	id := r.IDs.Number(publicid.RedPacket, input.ID)
	outcome, err := r.Packets.Claim(ctx, b.caller, id)
	var payload graph.ClaimPayload
	if payload.UserErrors, err = refusal(err); err != nil || outcome.State == (mirror.State{}) {
		return &payload, err
	}
	b.know(&b.loaders.Claimers, id, outcome.State)
	if claim := outcome.Claim; claim != nil {
		payload.Claim = one(b.claims, b.knownClaim(claim), sel.of("claim"))
		payload.Wallet, payload.Entry = b.receipt(sel, claim.UserID, claim.EntryVersion, outcome.Entry)
	}
	payload.RedPacket = one(b.packets, id, sel.of("redPacket"))
	return &payload, b.err
}

func (r subscriptionResolver) RedPacketChanged(ctx context.Context, id string) (<-chan *graph.RedPacket, error) {
	return stream(ctx, r.Resolver, topic[*graph.RedPacket]{
		feed:   r.PacketFeed,
		states: func(b *builder) *dataloaders.States { return &b.loaders.Claimers },
		read:   r.Packets.States,
		viewer: ownShareFields,
		last:   func(p *graph.RedPacket) bool { return p.Status != graph.RedPacketStatusOpen },
	}, []ref{r.refAmong(id, publicid.RedPacket)})
}
