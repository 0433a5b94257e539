package resolvers_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestMoneyEntersAndLeavesOnce(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		const fields = "wallet { balance version currency } entry { kind amount balanceAfter redPacket { id } }"
		input := V{"userId": alice.ID, "amount": "100", "idempotencyKey": "k"}
		require.Equal(t, "INSUFFICIENT_FUNDS amount", s.Admin.Refusal("debitWallet", with(input, "amount", 30)))
		testenv.Parallel(6, 6, func(int) {
			is(t, `{"wallet": {"balance": "100", "version": 1, "currency": "USD"}, "userErrors": [],
				"entry": {"kind": "CREDIT", "amount": "100", "balanceAfter": "100", "redPacket": null}}`, s.Admin.OK("creditWallet", input, fields))
		})
		is(t, `{"wallet": {"balance": "70", "version": 2, "currency": "USD"}, "userErrors": [],
			"entry": {"kind": "DEBIT", "amount": "-30", "balanceAfter": "70", "redPacket": null}}`, s.Admin.OK("debitWallet", with(input, "amount", 30), fields))
		is(t, `["70", "100"]`, s.Admin.OK("creditWallet", with(input, "amount", 100), fields).Get("[wallet.balance,entry.balanceAfter]"))
		require.Equal(t, "IDEMPOTENCY_CONFLICT idempotencyKey", s.Admin.Refusal("creditWallet", with(input, "amount", 101)))

		wallet := s.Admin.Get(`query ($id: ID!) { walletOf(userId: $id) { id } }`, V{"id": alice.ID}).Get("walletOf.id").Str
		require.Equal(t, []string{"-30", "100"}, walk(t, alice, "Wallet", wallet, "entries(%s)", "amount", 1))
		require.Zero(t, s.Count(`SELECT sum(amount) FROM ledger_entries`))
		require.Zero(t, s.Count(`SELECT count(expires_at) FROM idempotency_keys`), "keys that moved money are kept for good")
		_, err := s.SQL.Exec(t.Context(), `DELETE FROM ledger_entries`)
		require.ErrorContains(t, err, "append-only")
	}, "--currency=usd")
}

func TestAmountsAreBounded(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		input := V{"userId": alice.ID, "amount": 1, "idempotencyKey": "k"}
		for _, amount := range []any{0, -1, "-5", "1000000000000001", "99999999999999999999999", json.Number("99999999999999999999999")} {
			require.Equal(t, "INVALID amount", s.Admin.Refusal("creditWallet", with(input, "amount", amount)))
			require.Equal(t, "INVALID amount", s.Admin.Refusal("debitWallet", with(input, "amount", amount)))
		}
		require.Equal(t, "NOT_FOUND userId", s.Admin.Refusal("creditWallet", with(input, "userId", "x")))
		require.Equal(t, "INVALID idempotencyKey", s.Admin.Refusal("creditWallet", with(input, "idempotencyKey", "")))
		alice.Fund(1e15)
		require.Equal(t, "LIMIT_REACHED amount", s.Admin.Refusal("creditWallet", input))
		require.EqualValues(t, int64(1e15), alice.Balance())
	})
}

func TestParallelSpendingNeverOverdraws(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		alice.Fund(50)
		refusals := make([]string, 12)
		testenv.Parallel(12, 12, func(i int) {
			key := string(rune('a' + i))
			if i%2 == 0 {
				refusals[i] = s.Admin.Refusal("debitWallet", V{"userId": alice.ID, "amount": 10, "idempotencyKey": key})
			} else {
				refusals[i] = alice.Refusal("sendRedPacket", V{"totalAmount": 10, "shareCount": 1, "idempotencyKey": key})
			}
		})
		require.Equal(t, 5, tally(refusals)[""])
		require.Zero(t, alice.Balance())
	})
}

func tally(items []string) map[string]int {
	counts := make(map[string]int)
	for _, item := range items {
		counts[item]++
	}
	return counts
}
