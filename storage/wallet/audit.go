package wallet

import (
	"fmt"

	"github.com/renao-social/renao/storage/audit"
)

// Checks returns the audit's checks on money. None has a repair: what is wrong here is for a person
// to understand first.
func (s *Store) Checks() []audit.Check {
	return []audit.Check{
		audit.Rows{
			Name: "ledger", Noun: "posting", Table: "ledger_entries", Key: "posting", Whole: true,
			Wrong: `
				SELECT posting, format('its entries sum to %s, not to zero', sum(amount)) FROM ledger_entries
				WHERE posting BETWEEN $1 AND $2 GROUP BY posting HAVING sum(amount) <> 0`,
		}.On(s.db),
		s.balanceCheck(Of(0).Kind, "wallet of user", "users"),
		s.balanceCheck(Escrow(0).Kind, "escrow of packet", "red_packets"),
	}
}

// balanceCheck walks the owners, so that it also finds an account that is missing.
func (s *Store) balanceCheck(kind, noun, owners string) audit.Check {
	return audit.Rows{
		Name: kind + " balances", Noun: noun, Table: owners, Key: "id",
		Wrong: fmt.Sprintf(`
			SELECT o.id, concat('the balance is ', coalesce(a.balance::text, 'missing'), ' at version ', a.version,
			                    '; its ', e.entries, ' entries sum to ', e.total, ', and ', e.astray, ' of them do not follow from the one before')
			FROM %[2]s o
			LEFT JOIN LATERAL (SELECT * FROM accounts WHERE kind = '%[1]s' AND owner_id = o.id LIMIT 1) a ON true,
			LATERAL (
				SELECT count(*) AS entries, coalesce(sum(amount), 0) AS total, count(*) FILTER (WHERE (balance_after, version) <> (running, place)) AS astray
				FROM (SELECT *, sum(amount) OVER (ORDER BY version) AS running, row_number() OVER (ORDER BY version) AS place
				      FROM ledger_entries WHERE account_kind = '%[1]s' AND owner_id = o.id) AS chain) e
			WHERE o.id BETWEEN $1 AND $2 AND (a.balance, a.version, 0) IS DISTINCT FROM (e.total, e.entries, e.astray)`, kind, owners),
	}.On(s.db)
}
