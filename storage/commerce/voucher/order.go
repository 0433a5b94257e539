package voucher

import (
	"cmp"
	"context"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/core/idempotency"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

// Key names an order.
type Key struct {
	VoucherID, UserID int64
}

// Order is one user's voucher.
type Order struct {
	ID int64
	Key
	Price        int64
	EntryVersion int64 // of the buyer's wallet entry
	CreatedAt    time.Time
	RedeemedAt   *time.Time
}

// Facts returns what the policy needs to know of it.
func (o *Order) Facts() subject.Facts {
	return subject.Facts{OwnerID: o.UserID, Visibility: subject.OwnerAndAdmins}
}

const (
	selectOrders = `SELECT id, voucher_id, user_id, price, entry_version, created_at, redeemed_at FROM voucher_orders`

	ordersByKey = `
		SELECT o.* FROM unnest($1::bigint[], $2::bigint[]) AS ask (a, b),
		LATERAL (` + selectOrders + ` WHERE (voucher_id, user_id) = (a, b) LIMIT 1) AS o`
)

func columns(keys []Key) (voucherIDs, userIDs []int64) {
	return xslices.Map(keys, func(k Key) int64 { return k.VoucherID }),
		xslices.Map(keys, func(k Key) int64 { return k.UserID })
}

// Orders returns the order for each id, or nil.
func (s *Store) Orders(ctx context.Context, ids []int64) ([]*Order, error) {
	found, err := postgres.Collect[Order](ctx, s.db, selectOrders+` WHERE id = ANY ($1)`, ids)
	return xslices.Align(ids, found, func(o *Order) int64 { return o.ID }), err
}

// OrdersByKey returns the order for each key, or nil.
func (s *Store) OrdersByKey(ctx context.Context, keys []Key) ([]*Order, error) {
	voucherIDs, userIDs := columns(keys)
	found, err := postgres.Collect[Order](ctx, s.db, ordersByKey, voucherIDs, userIDs)
	return xslices.Align(keys, found, func(o *Order) Key { return o.Key }), err
}

// OrdersPaidBy returns the order that each wallet entry paid for, or nil.
func (s *Store) OrdersPaidBy(ctx context.Context, entries []wallet.EntryKey) ([]*Order, error) {
	found, err := postgres.Collect[Order](ctx, s.db, selectOrders+`
		WHERE (user_id, entry_version) IN (SELECT * FROM unnest($1::bigint[], $2::bigint[])) AND entry_version > 0`,
		xslices.Map(entries, func(e wallet.EntryKey) int64 { return e.OwnerID }),
		xslices.Map(entries, func(e wallet.EntryKey) int64 { return e.Version }))
	return xslices.Align(entries, found, func(o *Order) wallet.EntryKey {
		return wallet.EntryKey{OwnerID: o.UserID, Version: o.EntryVersion}
	}), err
}

// OrdersOf lists a user's orders, the newest first.
func (s *Store) OrdersOf(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	const rows = `SELECT entry_version AS rank, id FROM voucher_orders WHERE user_id = ask.id AND entry_version > 0`
	return page.Lists{Rows: rows}.One(ctx, s.db, userID, r)
}

// Redeem marks an order as used, for an admin. Only a retry with the same key succeeds again, so that
// of two cashiers that are shown one order, one refuses it.
func (s *Store) Redeem(ctx context.Context, caller auth.Caller, id int64, idempotencyKey *string) error {
	if err := policy.Require(ctx, s.db, caller, policy.Administer); err != nil {
		return err
	}
	call := idempotency.Call{
		CallerID: caller.UserID, Mutation: "redeemVoucherOrder", Key: idempotencyKey, Input: []any{id},
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		_, err := idempotency.Once(ctx, tx, call, func() (int64, error) {
			found, err := postgres.Collect[Order](ctx, tx, selectOrders+` WHERE id = $1 FOR NO KEY UPDATE`, id)
			if len(found) == 0 {
				return 0, cmp.Or(err, problem.In("id", problem.NotFound, "There is no order with that id."))
			}
			if found[0].RedeemedAt != nil {
				return 0, problem.In("id", problem.AlreadyRedeemed, "This order has been redeemed already.")
			}
			tx.Last().Queue(`UPDATE voucher_orders SET redeemed_at = clock_timestamp() WHERE id = $1`, id)
			return id, nil
		})
		return err
	})
}
