package voucher

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/subject"
)

var (
	errNoVoucher   = problem.In("id", problem.NotFound, "There is no voucher with that id.")
	errSoldOut     = problem.New(problem.SoldOut, "This voucher is sold out.")
	errNotStarted  = problem.New(problem.NotStarted, "This voucher is not on sale yet.")
	errEnded       = problem.New(problem.Expired, "This voucher's sale has ended.")
	errAccountFull = problem.New(problem.LimitReached.Because("WALLET_FULL"),
		"The operator's account for this voucher can't hold any more.")
)

// Outcome is the answer to a purchase.
type Outcome struct {
	// State is the voucher's afterwards. It is set on a refusal too, if the voucher exists.
	State *mirror.State

	Order *Order

	// Entry is set only if this very call moved the money.
	Entry *wallet.Entry

	refusal error
}

// Buy sells the caller a voucher, or returns the order that they have.
func (s *Store) Buy(ctx context.Context, caller auth.Caller, id int64) (Outcome, error) {
	userID, err := caller.User()
	if err != nil || id == 0 {
		return Outcome{}, cmp.Or(err, errNoVoucher)
	}
	v, err := s.vouchers.One(ctx, id)
	if v == nil {
		return Outcome{}, cmp.Or(err, errNoVoucher)
	}
	if v.StartsAt != nil && s.db.Now().Before(*v.StartsAt) {
		return s.refuseEarly(ctx, id)
	}
	if state, tooLate := s.buyers.Gate(ctx, id, userID); tooLate != nil {
		return Outcome{State: &state}, tooLate
	}
	outcome, err := s.buyers.Join(ctx, id, Key{id, userID})
	return outcome, cmp.Or(err, outcome.refusal)
}

// refuseEarly answers the crowd that is waiting for a sale from its mirror, which tells if it has been called off.
func (s *Store) refuseEarly(ctx context.Context, id int64) (Outcome, error) {
	states, err := s.States(ctx, []mirror.Ask{{ID: id}})
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{State: &states[0]}, cmp.Or(Over(states[0].Head), errNotStarted)
}

// sale is a locked voucher.
type sale struct {
	ID, Price        int64
	StartsAt, EndsAt *time.Time
	mirror.Head

	buyers *mirror.Change
}

// takings is what it has taken in this batch.
func (v *sale) takings() int64 { return (v.buyers.Count - v.Count) * v.Price }

// round is one batch under its locks.
type round struct {
	now    *time.Time
	sales  map[int64]*sale
	orders map[Key]*Order
	made   []*Order
	events []subject.Event
	book   *wallet.Book
}

func (s *Store) apply(ctx context.Context, tx *postgres.Tx, requests []Key) ([]Outcome, error) {
	r, err := s.lock(ctx, tx, requests)
	if err != nil {
		return nil, err
	}
	outcomes := make([]Outcome, len(requests))
	for i, request := range requests {
		outcomes[i].refusal = tx.Abandoned(i)
		if outcomes[i].refusal == nil {
			outcomes[i] = r.buy(request)
		}
	}
	for i, request := range requests {
		if v := r.sales[request.VoucherID]; v != nil {
			outcomes[i].State = &mirror.State{Head: v.buyers.Head, Has: r.orders[request] != nil}
		}
	}
	var changes []*mirror.Change
	for _, v := range r.sales {
		changes = append(changes, v.buyers)
	}
	s.buyers.Settle(tx, changes)
	s.events.Record(tx, r.events...)
	return outcomes, r.save(tx.Last())
}

// lock takes the vouchers, and in the same round trip every account that money may move between.
func (s *Store) lock(ctx context.Context, tx *postgres.Tx, requests []Key) (r round, err error) {
	r = round{sales: make(map[int64]*sale), orders: make(map[Key]*Order, len(requests))}
	voucherIDs, userIDs := columns(requests)
	var statements pgx.Batch
	postgres.QueueEach(&statements, func(v *sale) {
		v.buyers = s.buyers.Change(v.ID, v.Head)
		r.sales[v.ID] = v
	}, `SELECT id, price, starts_at, ends_at, `+headSQL+` FROM vouchers
		WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`, xslices.Distinct(voucherIDs))
	postgres.QueueEach(&statements, func(o *Order) { r.orders[o.Key] = o }, ordersByKey, voucherIDs, userIDs)
	r.now = postgres.QueueClock(&statements)
	accounts := append(xslices.Map(xslices.Distinct(voucherIDs), wallet.Operator), xslices.Map(userIDs, wallet.Of)...)
	r.book, err = s.wallets.Lock(ctx, tx, &statements, accounts...)
	return r, err
}

func (r *round) buy(request Key) Outcome {
	v, buyer := r.sales[request.VoucherID], wallet.Of(request.UserID)
	balance, _ := r.book.Balance(buyer) // a deleted user's is 0
	taken, _ := r.book.Balance(wallet.Operator(request.VoucherID))
	switch earlier := r.orders[request]; {
	case v == nil:
		return Outcome{refusal: errNoVoucher}
	case earlier != nil:
		return Outcome{Order: earlier}
	case Over(v.buyers.Head) != nil:
		return Outcome{refusal: Over(v.buyers.Head)}
	case v.StartsAt != nil && r.now.Before(*v.StartsAt):
		return Outcome{refusal: errNotStarted}
	case v.EndsAt != nil && !r.now.Before(*v.EndsAt):
		return Outcome{refusal: errEnded}
	case balance < v.Price:
		return Outcome{refusal: wallet.Insufficient("", balance)}
	case taken+v.takings() > wallet.MaxBalance:
		return Outcome{refusal: errAccountFull}
	}
	v.buyers.Add(request.UserID, *r.now)
	entry := r.book.Post(buyer, wallet.VoucherBought, -v.Price, 0)
	order := &Order{Key: request, Price: v.Price, EntryVersion: entry.Version, CreatedAt: *r.now}
	r.orders[request] = order
	r.made = append(r.made, order)
	r.events = append(r.events, subject.Event{
		Verb: subject.Bought, Subject: subject.Voucher.Ref(v.ID), UserID: request.UserID,
		Version: v.buyers.Version, Amount: v.Price,
	})
	return Outcome{Order: order, Entry: entry}
}

func (r *round) save(statements *pgx.Batch) error {
	if len(r.made) == 0 {
		return nil
	}
	for id, v := range r.sales {
		if v.buyers.Changed() {
			r.book.Post(wallet.Operator(id), wallet.VoucherBought, v.takings(), 0) // one entry for the whole batch
			statements.Queue(`UPDATE vouchers SET sold = $2 WHERE id = $1`, id, v.buyers.Count)
		}
	}
	voucherIDs, userIDs := columns(xslices.Map(r.made, func(o *Order) Key { return o.Key }))
	type numbered struct {
		Key
		ID int64
	}
	postgres.QueueEach(statements, func(row *numbered) { r.orders[row.Key].ID = row.ID }, `
		INSERT INTO voucher_orders (voucher_id, user_id, price, entry_version, created_at)
		SELECT *, $5::timestamptz FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[])
		RETURNING voucher_id, user_id, id`,
		voucherIDs, userIDs, xslices.Map(r.made, func(o *Order) int64 { return o.Price }),
		xslices.Map(r.made, func(o *Order) int64 { return o.EntryVersion }), *r.now)
	return r.book.Queue(statements)
}
