package voucher

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/core/idempotency"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

var (
	errNoOrder   = problem.In("id", problem.NotFound, "There is no order with that id.")
	errRedeemed  = problem.In("id", problem.AlreadyRedeemed, "This order has been redeemed already.")
	errRefunded  = problem.In("id", problem.NotAllowed.Because("REFUNDED"), "This order has been refunded.")
	errBuyerGone = problem.In("id", problem.NotAllowed.Because("ACCOUNT_DELETED"),
		"The buyer's account has been deleted.")
	errWalletFull = problem.In("id", problem.LimitReached.Because("WALLET_FULL"),
		"The buyer's wallet can't hold any more.")
)

// lockUnredeemed locks an order, which is what gives a refund and a redemption one winner.
func lockUnredeemed(ctx context.Context, tx *postgres.Tx, id int64) (*Order, error) {
	found, err := postgres.Collect[Order](ctx, tx, selectOrders+` WHERE id = $1 FOR NO KEY UPDATE`, id)
	if len(found) == 0 {
		return nil, cmp.Or(err, errNoOrder)
	}
	if found[0].RedeemedAt != nil {
		return nil, errRedeemed
	}
	return found[0], nil
}

// Redeem marks an order as used, for its place's staff or an admin. Only a retry with the same key succeeds
// again, so that of two cashiers that are shown one order, one refuses it.
func (s *Store) Redeem(ctx context.Context, caller auth.Caller, id int64, idempotencyKey *string) error {
	if err := s.checkServesOrder(ctx, caller, id); err != nil {
		return err
	}
	call := idempotency.Call{
		CallerID: caller.UserID, Mutation: "redeemVoucherOrder", Key: idempotencyKey, Input: []any{id},
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		_, err := idempotency.Once(ctx, tx, call, func() (int64, error) {
			order, err := lockUnredeemed(ctx, tx, id)
			if err != nil {
				return 0, err
			}
			if order.RefundedAt != nil {
				return 0, errRefunded
			}
			tx.Last().Queue(`UPDATE voucher_orders SET redeemed_at = clock_timestamp() WHERE id = $1`, id)
			return id, nil
		})
		return err
	})
}

// Refund gives an order's price back, for an admin. Doing so again succeeds, and moves no money.
func (s *Store) Refund(ctx context.Context, caller auth.Caller, id int64) error {
	if err := policy.Require(ctx, s.db, caller, policy.Administer); err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		order, err := lockUnredeemed(ctx, tx, id)
		if err != nil || order.RefundedAt != nil {
			return err
		}
		buyer, operator := wallet.Of(order.UserID), wallet.Operator(order.VoucherID)
		var version int64
		var statements pgx.Batch
		statements.Queue(`SELECT `+versionSQL+` FROM vouchers WHERE id = $1`, order.VoucherID).
			QueryRow(func(row pgx.Row) error { return row.Scan(&version) })
		book, err := s.wallets.Lock(ctx, tx, &statements, buyer, operator)
		if err != nil {
			return err
		}
		if balance, open := book.Balance(buyer); !open {
			return errBuyerGone
		} else if balance > wallet.MaxBalance {
			return errWalletFull
		}
		book.Post(operator, wallet.VoucherRefunded, -order.Price, 0)
		entry := book.Post(buyer, wallet.VoucherRefunded, order.Price, 0)
		tx.Last().Queue(`
			UPDATE voucher_orders SET (refunded_at, refund_version) = (clock_timestamp(), $2) WHERE id = $1`,
			id, entry.Version)
		s.events.Record(tx, subject.Event{
			Verb: subject.Refunded, Subject: subject.Voucher.Ref(order.VoucherID), UserID: order.UserID,
			Version: version, Amount: order.Price,
		})
		return book.Queue(tx.Last())
	})
}
