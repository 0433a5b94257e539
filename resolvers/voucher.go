package resolvers

import (
	"cmp"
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
	vouchersList = publicid.NewList(158)

	vouchersByID = dataloaders.NewSource((*voucher.Store).Get)
	buyers       = dataloaders.NewSource((*voucher.Store).States)
)

func init() {
	addNodeType(publicid.Voucher, (*builder).vouchers)
	viewerFields = append(viewerFields, (*builder).fillIsStaff)
}

func (b *builder) fillIsStaff(viewer *graph.Viewer, sel selection) {
	if b.err == nil && sel.has("isStaff") {
		viewer.IsStaff, b.err = store[voucher.Store](b).IsStaff(b.ctx, viewer.Key)
	}
}

// vouchersOfPlace are by whether only those on sale are wanted.
var vouchersOfPlace = map[bool]nested{
	false: {vouchersList, dataloaders.NewSource((*voucher.Store).OfPlaces)},
	true:  {vouchersList, dataloaders.NewSource((*voucher.Store).OnSale)},
}

func (b *builder) vouchers(ids []int64, sel selection) []*graph.Voucher {
	vouchers, all := objects(b, vouchersByID, ids, sel, policy.LookUp, (*voucher.Voucher).Facts,
		func(v *voucher.Voucher) *graph.Voucher {
			return &graph.Voucher{
				Key: v.ID, ID: b.ids.ID(publicid.Voucher, v.ID), Name: v.Name, Price: v.Price, FaceValue: v.FaceValue,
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
		v.EndsAt = cmp.Or(voucher.EndedAt(state.Head), v.EndsAt)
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

func (r queryResolver) Voucher(ctx context.Context, id string) (*graph.Voucher, error) {
	b, sel := r.build(ctx)
	found := one(b.vouchers, r.ids.Number(publicid.Voucher, id), sel)
	return found, b.err
}

func (r placeResolver) Vouchers(ctx context.Context, of *graph.Place, onSale bool, first int64, after *string,
) (*graph.VoucherConnection, error) {
	p, read := vouchersOfPlace[onSale].of(ctx, r.Resolver, of.Key, first, after)
	return connectKeys[graph.VoucherConnection](ctx, r.Resolver, p, read, (*builder).vouchers)
}

func (r mutationResolver) CreateVoucher(ctx context.Context, input graph.CreateVoucherInput,
) (*graph.VoucherPayload, error) {
	id, err := store[voucher.Store](r).Create(ctx, auth.From(ctx), voucher.Terms{
		PlaceID: r.ids.Number(placeType, input.PlaceID), Name: input.Name, Price: input.Price,
		FaceValue: input.FaceValue, Stock: input.Stock, StartsAt: input.StartsAt, EndsAt: input.EndsAt,
	}, input.IdempotencyKey)
	return r.voucherPayload(ctx, id, err)
}

func (r mutationResolver) EndVoucher(ctx context.Context, input graph.IDInput) (*graph.VoucherPayload, error) {
	id := r.ids.Number(publicid.Voucher, input.ID)
	return r.voucherPayload(ctx, id, store[voucher.Store](r).End(ctx, auth.From(ctx), id))
}

func (r *Resolver) voucherPayload(ctx context.Context, id int64, err error) (*graph.VoucherPayload, error) {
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

func (r subscriptionResolver) VoucherChanged(ctx context.Context, id string) (<-chan *graph.Voucher, error) {
	return stream(ctx, r.Resolver, topic[*graph.Voucher]{
		name:   voucher.Topic,
		states: buyers,
		viewer: []string{"myOrder"},
		last:   func(head mirror.Head) bool { return voucher.Over(head) != nil },
	}, []subject.Ref{r.subjectAmong(id, subject.Voucher)})
}
