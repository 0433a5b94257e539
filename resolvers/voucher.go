package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/commerce/voucher"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
)

var vouchersOfPlace = nested{publicid.Vouchers, func(l *dataloaders.Loaders) *dataloaders.Pages { return &l.VouchersOf }}

func (b *builder) vouchers(ids []int64, sel selection) []*graph.Voucher {
	vouchers, all := objects(b, &b.loaders.Vouchers, ids, sel, func(v *voucher.Voucher) *graph.Voucher {
		return &graph.Voucher{
			ID: b.IDs.ID(publicid.Voucher, v.ID), Name: v.Name, Price: v.Price, FaceValue: v.FaceValue,
			Stock: v.Stock, StartsAt: v.StartsAt, EndsAt: v.EndsAt, CreatedAt: v.CreatedAt,
		}
	})
	if len(all) == 0 {
		return vouchers
	}
	viewer, bought := b.viewerIf(sel, "myOrder"), make(map[string]bool)
	fill(b, all, &b.loaders.Buyers, func(v *voucher.Voucher) mirror.Ask { return mirror.Ask{ID: v.ID, Member: viewer} }, func(v *graph.Voucher, s mirror.State) {
		if v.Version, v.SoldCount, bought[v.ID] = s.Version, s.Count, s.Has; v.Stock != nil {
			v.Remaining = new(*v.Stock - s.Count)
		}
	})
	link(all, sel.of("myOrder"), ordersFrom(b, &b.loaders.OrdersByKey), func(v *voucher.Voucher) (own voucher.Key) {
		if bought[b.IDs.ID(publicid.Voucher, v.ID)] {
			own = voucher.Key{VoucherID: v.ID, UserID: viewer}
		}
		return own
	}, func(v *graph.Voucher, o *graph.VoucherOrder) { v.MyOrder = o })
	link(all, sel.of("place"), b.places, func(v *voucher.Voucher) int64 { return v.PlaceID }, func(v *graph.Voucher, p *graph.Place) { v.Place = p })
	return vouchers
}

// ordersFrom builds the orders that one of their loaders finds.
func ordersFrom[K comparable](b *builder, loader *dataloaders.Loader[K, *voucher.Order]) func([]K, selection) []*graph.VoucherOrder {
	return func(keys []K, sel selection) []*graph.VoucherOrder {
		orders, all := objects(b, loader, keys, sel, func(o *voucher.Order) *graph.VoucherOrder {
			return &graph.VoucherOrder{ID: b.IDs.ID(publicid.VoucherOrder, o.ID), PricePaid: o.Price, CreatedAt: o.CreatedAt, RedeemedAt: o.RedeemedAt}
		})
		link(all, sel.of("voucher"), b.vouchers,
			func(o *voucher.Order) int64 { return o.VoucherID }, func(o *graph.VoucherOrder, v *graph.Voucher) { o.Voucher = v })
		link(all, sel.of("buyer"), b.users, func(o *voucher.Order) int64 { return o.UserID }, func(o *graph.VoucherOrder, u *graph.User) { o.Buyer = u })
		return orders
	}
}

func (b *builder) orders(ids []int64, sel selection) []*graph.VoucherOrder {
	return ordersFrom(b, &b.loaders.Orders)(ids, sel)
}

func (r queryResolver) Voucher(ctx context.Context, id string) (*graph.Voucher, error) {
	b, sel := r.build(ctx)
	found := one(b.vouchers, r.IDs.Number(publicid.Voucher, id), sel)
	return found, b.err
}

func (r placeResolver) Vouchers(ctx context.Context, of *graph.Place, first int64, after *string) (*graph.VoucherConnection, error) {
	b, sel := r.build(ctx)
	p, read := vouchersOfPlace.of(ctx, r.Resolver, of.Key, first, after)
	found, vouchers := fetchNodes(b, p, sel, read, b.vouchers)
	var c graph.VoucherConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, vouchers, func(cursor string, _ page.Key, node *graph.Voucher) *graph.VoucherEdge {
		return &graph.VoucherEdge{Cursor: cursor, Node: node}
	})
	return &c, b.err
}

func (r viewerResolver) VoucherOrders(ctx context.Context, viewer *graph.Viewer, first int64, after *string) (*graph.VoucherOrderConnection, error) {
	b, sel := r.build(ctx)
	p := paging{publicid.VoucherOrders, first, after}
	found, orders := fetchNodes(b, p, sel, func(request page.Request) (page.Page[page.Key], error) {
		return r.Vouchers.OrdersOf(ctx, viewer.Key, request)
	}, b.orders)
	var c graph.VoucherOrderConnection
	c.Edges, c.Nodes, c.PageInfo = connect(b, p, sel, found, orders, func(cursor string, _ page.Key, node *graph.VoucherOrder) *graph.VoucherOrderEdge {
		return &graph.VoucherOrderEdge{Cursor: cursor, Node: node}
	})
	return &c, b.err
}

func (r mutationResolver) CreateVoucher(ctx context.Context, input graph.CreateVoucherInput) (*graph.VoucherPayload, error) {
	b, sel := r.build(ctx)
	id, err := r.Vouchers.Create(ctx, b.caller, voucher.Terms{
		PlaceID: r.IDs.Number(publicid.Place, input.PlaceID), Name: input.Name, Price: input.Price, FaceValue: input.FaceValue,
		Stock: input.Stock, StartsAt: input.StartsAt, EndsAt: input.EndsAt,
	}, input.IdempotencyKey)
	if err != nil {
		userErrors, err := refusal(err)
		return &graph.VoucherPayload{UserErrors: userErrors}, err
	}
	payload := &graph.VoucherPayload{Voucher: one(b.vouchers, id, sel.of("voucher"))}
	return payload, b.err
}

func (r mutationResolver) BuyVoucher(ctx context.Context, input graph.BuyVoucherInput) (*graph.VoucherOrderPayload, error) {
	b, sel := r.build(ctx)
	id := r.IDs.Number(publicid.Voucher, input.ID)
	outcome, err := r.Vouchers.Buy(ctx, b.caller, id)
	var payload graph.VoucherOrderPayload
	if payload.UserErrors, err = refusal(err); err != nil || outcome.State == nil {
		return &payload, err
	}
	b.know(&b.loaders.Buyers, id, *outcome.State)
	if order := outcome.Order; order != nil {
		b.loaders.OrdersByKey.Prime(order.Key, order)
		payload.Order = one(ordersFrom(b, &b.loaders.OrdersByKey), order.Key, sel.of("order"))
		payload.Wallet, payload.Entry = b.receipt(sel, order.UserID, order.EntryVersion, outcome.Entry)
	}
	payload.Voucher = one(b.vouchers, id, sel.of("voucher"))
	return &payload, b.err
}

func (r mutationResolver) RedeemVoucherOrder(ctx context.Context, input graph.RedeemVoucherOrderInput) (*graph.VoucherOrderPayload, error) {
	b, sel := r.build(ctx)
	id := r.IDs.Number(publicid.VoucherOrder, input.ID)
	var payload graph.VoucherOrderPayload
	if payload.UserErrors, b.err = refusal(r.Vouchers.Redeem(ctx, b.caller, id, input.IdempotencyKey)); id == 0 {
		return &payload, b.err
	}
	if order := load(b, &b.loaders.Orders, []int64{id})[0]; order != nil {
		payload.Order, payload.Voucher = one(b.orders, id, sel.of("order")), one(b.vouchers, order.VoucherID, sel.of("voucher"))
	}
	return &payload, b.err
}

func (r subscriptionResolver) VoucherChanged(ctx context.Context, id string) (<-chan *graph.Voucher, error) {
	return stream(ctx, r.Resolver, topic[*graph.Voucher]{
		feed:   r.VoucherFeed,
		states: func(b *builder) *dataloaders.States { return &b.loaders.Buyers },
		read:   r.Vouchers.States,
		viewer: []string{"myOrder"},
		last:   func(v *graph.Voucher) bool { return v.Remaining != nil && *v.Remaining == 0 },
	}, []ref{r.refAmong(id, publicid.Voucher)})
}
