package baseline

import (
	"context"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/identity/auth"
)

// sellSQL is paySQL for a voucher at the price $3.
const sellSQL = `
	WITH voucher AS (
		UPDATE vouchers SET sold = sold + n FROM (SELECT cardinality($2::bigint[]) AS n) AS buyers
		WHERE id = $1 AND sold = coalesce($4, sold) RETURNING n, nextval('ledger_postings') AS posting
	), operator AS (
		UPDATE accounts SET version = version + 1, balance = balance + n * $3::bigint FROM voucher
		WHERE kind = 'operator' AND owner_id = $1 RETURNING accounts.*, n * $3 AS amount
	), wallets AS (
		UPDATE accounts SET version = version + 1, balance = balance - $3 FROM voucher
		WHERE kind = 'wallet' AND owner_id = ANY ($2) RETURNING accounts.*, -$3 AS amount
	), entries AS (
		INSERT INTO ledger_entries (posting, account_kind, owner_id, version, kind, amount, balance_after)
		SELECT posting, kind, owner_id, version, 'VOUCHER_BOUGHT', amount, balance FROM voucher, (TABLE operator UNION ALL TABLE wallets) AS moved
	)
	INSERT INTO voucher_orders (voucher_id, user_id, price, entry_version, created_at) SELECT $1, owner_id, $3, version, now() FROM wallets`

// saleInRedis is the packet's script and stream for the one voucher. It does not ask whether a buyer can pay.
func (c claims) saleInRedis(ctx context.Context) (Server, error) {
	save, err := c.openStream(ctx, `SELECT id, stock, price FROM vouchers`, sellSQL)
	return Server{ResolverRoot: withMutation{c.node.Resolver, saleResolver{c}}, Save: save}, err
}

type saleResolver struct{ claims }

func (r saleResolver) BuyVoucher(ctx context.Context, input graph.BuyVoucherInput) (*graph.VoucherOrderPayload, error) {
	userID, err := auth.From(ctx).User()
	if err != nil {
		return nil, err
	}
	s, err := r.claimInRedis(ctx, r.node.IDs.Number(publicid.Voucher, input.ID), userID)
	if s.position == 0 {
		return &graph.VoucherOrderPayload{UserErrors: []*graph.UserError{{Code: graph.UserErrorCodeSoldOut}}}, err
	}
	return &graph.VoucherOrderPayload{Order: &graph.VoucherOrder{ID: r.node.IDs.ID(publicid.Voucher, s.position), PricePaid: s.amount}}, err
}
