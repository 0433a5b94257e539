package resolvers

import (
	"context"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/commerce/voucher"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

var (
	voucherOrderType  = publicid.NewType(17)
	vouchersList      = publicid.NewList(158)
	voucherOrdersList = publicid.NewList(159)

	vouchersByID  = dataloaders.NewSource((*voucher.Store).Get)
	buyers        = dataloaders.NewSource((*voucher.Store).States)
	ordersByID    = dataloaders.NewSource((*voucher.Store).Orders)
	ordersByKey   = dataloaders.NewSource((*voucher.Store).OrdersByKey)
	ordersByEntry = dataloaders.NewSource((*voucher.Store).OrdersPaidBy)
)

func init() {
	addNodeType(publicid.Voucher, (*builder).vouchers)
	addNodeType(voucherOrderType, (*builder).orders)
}

var vouchersOfPlace = nested{vouchersList, dataloaders.NewSource((*voucher.Store).OfPlaces)}

func (b *builder) vouchers(ids []int64, sel selection) []*graph.Voucher {
	vouchers, all := objects(b, vouchersByID, ids, sel, policy.LookUp, (*voucher.Voucher).Facts,
		func(v *voucher.Voucher) *graph.Voucher {
			return &graph.Voucher{
				ID: b.ids.ID(publicid.Voucher, v.ID), Name: v.Name, Price: v.Price, FaceValue: v.FaceValue,
				Stock: v.Stock, StartsAt: v.StartsAt, EndsAt: v.EndsAt, CreatedAt: v.CreatedAt,
			}
		})
	if len(all) == 0 {
		return vouchers
	}
	viewer := b.viewerIf(sel, "myOrder")
	asks := xslices.Map(all, func(v built[voucher.Voucher, graph.Voucher]) mirror.Ask {
		return mirror.Ask{ID: v.row.ID, Member: viewer}
	})
	mine := make([]voucher.Key, len(all))
	for i, state := range load(b, buyers, asks) {
		v := all[i].model
		v.Version, v.SoldCount = state.Version, state.Count
		if v.Stock != nil {
			v.Remaining = new(*v.Stock - state.Count)
		}
		if state.Has {
			mine[i] = voucher.Key{VoucherID: asks[i].ID, UserID: viewer}
		}
	}
	for i, order := range ordersFrom(b, ordersByKey)(mine, sel.of("myOrder")) {
		all[i].model.MyOrder = order
	}
	link(all, sel.of("place"), b.places,
		func(v *voucher.Voucher) int64 { return v.PlaceID }, func(v *graph.Voucher, p *graph.Place) { v.Place = p })
	return vouchers
}

// ordersFrom builds the orders that one of their loaders finds.
func ordersFrom[K comparable](b *builder, source *dataloaders.Source[K, *voucher.Order],
) func([]K, selection) []*graph.VoucherOrder {
	return func(keys []K, sel selection) []*graph.VoucherOrder {
		orders, all := objects(b, source, keys, sel, policy.LookUp, (*voucher.Order).Facts,
			func(o *voucher.Order) *graph.VoucherOrder {
				return &graph.VoucherOrder{
					ID: b.ids.ID(voucherOrderType, o.ID), PricePaid: o.Price, CreatedAt: o.CreatedAt,
					RedeemedAt: o.RedeemedAt,
				}
			})
		link(all, sel.of("voucher"), b.vouchers,
			func(o *voucher.Order) int64 { return o.VoucherID },
			func(o *graph.VoucherOrder, v *graph.Voucher) { o.Voucher = v })
		link(all, sel.of("buyer"), b.users,
			func(o *voucher.Order) int64 { return o.UserID },
			func(o *graph.VoucherOrder, u *graph.User) { o.Buyer = u })
		return orders
	}
}

func (b *builder) orders(ids []int64, sel selection) []*graph.VoucherOrder {
	return ordersFrom(b, ordersByID)(ids, sel)
}

func (r queryResolver) Voucher(ctx context.Context, id string) (*graph.Voucher, error) {
	b, sel := r.build(ctx)
	found := one(b.vouchers, r.ids.Number(publicid.Voucher, id), sel)
	return found, b.err
}

func (r placeResolver) Vouchers(ctx context.Context, of *graph.Place, first int64, after *string,
) (*graph.VoucherConnection, error) {
	p, read := vouchersOfPlace.of(ctx, r.Resolver, of.Key, first, after)
	return connectKeys[graph.VoucherConnection](ctx, r.Resolver, p, read, (*builder).vouchers)
}

func (r viewerResolver) VoucherOrders(ctx context.Context, viewer *graph.Viewer, first int64, after *string,
) (*graph.VoucherOrderConnection, error) {
	p := paging{voucherOrdersList, first, after}
	read := pagesOf(ctx, store[voucher.Store](r).OrdersOf, viewer.Key)
	return connectKeys[graph.VoucherOrderConnection](ctx, r.Resolver, p, read, (*builder).orders)
}

func (r mutationResolver) CreateVoucher(ctx context.Context, input graph.CreateVoucherInput,
) (*graph.VoucherPayload, error) {
	id, err := store[voucher.Store](r).Create(ctx, auth.From(ctx), voucher.Terms{
		PlaceID: r.ids.Number(placeType, input.PlaceID), Name: input.Name, Price: input.Price,
		FaceValue: input.FaceValue, Stock: input.Stock, StartsAt: input.StartsAt, EndsAt: input.EndsAt,
	}, input.IdempotencyKey)
	var payload graph.VoucherPayload
	return &payload, r.answer(ctx, err, &payload.UserErrors, func(b *builder, sel selection) {
		payload.Voucher = one(b.vouchers, id, sel.of("voucher"))
	})
}

func (r mutationResolver) BuyVoucher(ctx context.Context, input graph.BuyVoucherInput,
) (*graph.VoucherOrderPayload, error) {
	b, sel := r.build(ctx)
	id := r.ids.Number(publicid.Voucher, input.ID)
	outcome, err := store[voucher.Store](r).Buy(ctx, b.caller, id)
	var payload graph.VoucherOrderPayload
	payload.UserErrors, err = refusal(err) // a refused purchase still shows the voucher
	if err != nil || outcome.State == nil {
		return &payload, err
	}
	b.prime(buyers, id, *outcome.State)
	if order := outcome.Order; order != nil {
		ordersByKey.In(b.loaders).Prime(order.Key, order)
		payload.Order = one(ordersFrom(b, ordersByKey), order.Key, sel.of("order"))
		payload.Wallet, payload.Entry = b.receipt(sel, order.UserID, order.EntryVersion, outcome.Entry)
	}
	payload.Voucher = one(b.vouchers, id, sel.of("voucher"))
	return &payload, b.err
}

func (r mutationResolver) RedeemVoucherOrder(ctx context.Context, input graph.RedeemVoucherOrderInput,
) (*graph.VoucherOrderPayload, error) {
	b, sel := r.build(ctx)
	id := r.ids.Number(voucherOrderType, input.ID)
	var payload graph.VoucherOrderPayload
	payload.UserErrors, b.err = refusal(store[voucher.Store](r).Redeem(ctx, b.caller, id, input.IdempotencyKey))
	if id == 0 {
		return &payload, b.err
	}
	if order := load(b, ordersByID, []int64{id})[0]; order != nil {
		payload.Order = one(b.orders, id, sel.of("order"))
		payload.Voucher = one(b.vouchers, order.VoucherID, sel.of("voucher"))
	}
	return &payload, b.err
}

func (r subscriptionResolver) VoucherChanged(ctx context.Context, id string) (<-chan *graph.Voucher, error) {
	return stream(ctx, r.Resolver, topic[*graph.Voucher]{
		name:   voucher.Topic,
		states: buyers,
		viewer: []string{"myOrder"},
		last:   func(v *graph.Voucher) bool { return v.Remaining != nil && *v.Remaining == 0 },
	}, []subject.Ref{r.subjectAmong(id, subject.Voucher)})
}
