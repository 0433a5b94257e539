package voucher

import "github.com/renao-social/renao/storage/core/audit"

// checks returns the audit's checks on vouchers. They are about money, so none has a repair.
func (s *Store) checks() []audit.Check {
	return []audit.Check{
		audit.Rows{
			Name: "voucher sales", Noun: "voucher", Table: "vouchers", Key: "id",
			Wrong: `
				SELECT v.id, format('it counts %s sold at %s; there are %s orders, '
				                    '%s have no matching wallet entry, and the operator has %s',
				                    sold, v.price, orders, unpaid, takings)
				FROM vouchers v, LATERAL (
					SELECT count(*) AS orders,
					       (SELECT balance FROM accounts WHERE kind = 'operator' AND owner_id = v.id) AS takings,
					       count(*) FILTER (WHERE (
					           SELECT (e.kind, -e.amount, o.price) = ('VOUCHER_BOUGHT', v.price, v.price)
					           FROM ledger_entries e
					           WHERE (e.account_kind, e.owner_id, e.version) = ('wallet', o.user_id, o.entry_version)
					       ) IS NOT TRUE) AS unpaid
					FROM voucher_orders o WHERE voucher_id = v.id) AS counted
				WHERE v.id BETWEEN $1 AND $2
				  AND (sold, 0, sold * v.price::numeric) IS DISTINCT FROM (orders, unpaid, takings)`,
		}.On(s.db),
		audit.Orphans("orders", "voucher", "voucher_orders", "voucher_id", "vouchers").On(s.db),
	}
}
