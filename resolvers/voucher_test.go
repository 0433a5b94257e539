package resolvers_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestAVoucherIsBoughtOnceFromTheWalletAndRedeemedOnce(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, boss := s.User("alice"), s.User("bob"), s.User("boss").Promote("ADMIN")
		shop := s.Place("shop", "food", 0, 0)
		ordinary, flash := s.Voucher(shop, 30, nil), s.Voucher(shop, 50, V{"stock": 2, "startsAt": "2020-01-01T08:00:00+08:00", "endsAt": time.Now().Add(time.Hour)})
		alice.Fund(100)
		bob.Fund(49)
		is(t, `{"voucher": {"remaining": 2}, "order": null}`, bob.Mutate("buyVoucher", V{"id": flash}, "voucher { remaining } order { id }").Get("{voucher,order}"))
		require.Equal(t, "INSUFFICIENT_FUNDS", bob.Refusal("buyVoucher", V{"id": flash}))
		require.Equal(t, "NOT_FOUND id", bob.Refusal("buyVoucher", V{"id": shop}))

		const receipt = `order { id pricePaid redeemedAt buyer { username } voucher { soldCount } } voucher { remaining myOrder { id } }
			wallet { balance } entry { kind amount voucherOrder { id } }`
		first := alice.OK("buyVoucher", V{"id": flash}, receipt)
		order := first.Get("order.id").Str
		is(t, fmt.Sprintf(`{"order": {"id": %[1]q, "pricePaid": "50", "redeemedAt": null, "buyer": {"username": "alice"}, "voucher": {"soldCount": 1}},
			"voucher": {"remaining": 1, "myOrder": {"id": %[1]q}}, "wallet": {"balance": "50"},
			"entry": {"kind": "VOUCHER_BOUGHT", "amount": "-50", "voucherOrder": {"id": %[1]q}}, "userErrors": []}`, order), first)
		is(t, first.Raw, alice.OK("buyVoucher", V{"id": flash}, receipt))
		alice.Do("buyVoucher", ordinary)
		require.Equal(t, []string{"30", "50"}, walk(t, alice, "Viewer", "", "voucherOrders(%s)", "pricePaid", 1))
		is(t, `[{"pricePaid": "30"}, {"pricePaid": "50"}, null]`,
			alice.Viewer(`wallet { entries { nodes { voucherOrder { pricePaid } } } }`).Get("wallet.entries.nodes.#.voucherOrder"))
		is(t, `[{"stock": 2, "remaining": 1, "startsAt": "2020-01-01T00:00:00.000000Z", "myOrder": null}, {"stock": null, "remaining": null, "startsAt": null, "myOrder": null}]`,
			bob.Node(shop, "Place", `vouchers { nodes { stock remaining startsAt myOrder { id } } }`).Get("vouchers.nodes"))

		redeem := V{"id": order, "idempotencyKey": "till 1"}
		redeemed := boss.OK("redeemVoucherOrder", redeem, "order { redeemedAt buyer { username } } voucher { soldCount }")
		require.WithinDuration(t, time.Now(), redeemed.Get("order.redeemedAt").Time(), time.Minute)
		boss.OK("redeemVoucherOrder", redeem, "")
		again := boss.Mutate("redeemVoucherOrder", with(redeem, "idempotencyKey", "till 2"), "order { redeemedAt }")
		require.Equal(t, []string{"ALREADY_REDEEMED id", redeemed.Get("order.redeemedAt").Str}, []string{testenv.RefusalIn(again), again.Get("order.redeemedAt").Str})
		require.Equal(t, "NOT_FOUND id", boss.Refusal("redeemVoucherOrder", V{"id": flash}))

		require.EqualValues(t, 80, s.Count(`SELECT sum(balance) FROM accounts WHERE kind = 'operator'`))
		alice.OK("deleteAccount", V{"forfeitBalance": true}, "")
		is(t, `{"buyer": null, "pricePaid": "50"}`, boss.Node(order, "VoucherOrder", "buyer { id } pricePaid"))
		s.AwaitJobs()
		require.Empty(t, s.Audit(false))
	})
}

func TestAVouchersTermsAndWindowAreHeld(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice, shop := s.User("alice"), s.Place("shop", "food", 0, 0)
	alice.Fund(10)
	require.Equal(t, "NOT_STARTED", alice.Refusal("buyVoucher", V{"id": s.Voucher(shop, 1, V{"startsAt": time.Now().Add(time.Hour)})}))
	ending := s.Voucher(shop, 1, V{"endsAt": time.Now().Add(time.Hour)})
	alice.Do("buyVoucher", ending)
	s.Exec(`UPDATE vouchers SET ends_at = now()`)
	require.Equal(t, "EXPIRED", s.User("bob").Refusal("buyVoucher", V{"id": ending}))
	alice.Do("buyVoucher", ending)
	require.EqualValues(t, 9, alice.Balance())

	terms := V{"placeId": shop, "name": "x", "price": 1, "faceValue": 2, "startsAt": "2030-01-01T00:00:00Z", "idempotencyKey": "k"}
	made := s.Admin.OK("createVoucher", terms, "voucher { id }")
	is(t, made.Raw, s.Admin.OK("createVoucher", with(terms, "startsAt", "2030-01-01T08:00:00+08:00"), "voucher { id }"))
	for field, value := range map[string]any{"name": " ", "price": 0, "faceValue": -1, "stock": 0, "endsAt": "2030-01-01T00:00:00Z", "startsAt": "0001-01-01T00:00:00Z"} {
		require.Equal(t, "INVALID "+field, s.Admin.Refusal("createVoucher", with(terms, field, value)))
	}
	require.Equal(t, "NOT_FOUND placeId", s.Admin.Refusal("createVoucher", with(with(terms, "placeId", ending), "idempotencyKey", nil)))
}

func TestAFlashSaleOnTwoNodesSellsExactlyItsStockToThoseWhoCanPay(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		nodes, shop, buyers := []*testenv.Node{s.Node, s.AddNode()}, s.Place("shop", "food", 0, 0), s.Users("buyer", 20)
		for _, buyer := range buyers[5:] {
			buyer.Fund(20)
		}
		for _, stock := range []int64{1, 15} {
			id := s.Voucher(shop, 10, V{"stock": stock})
			watcher := buyers[19].On(nodes[1].Endpoint).OverSocket(`subscription ($id: ID!) { voucherChanged(id: $id) { remaining myOrder { id } } }`, V{"id": id})
			watcher.Until("remaining", stock)
			var orders sync.Map
			testenv.Parallel(2*len(buyers), 2*len(buyers), func(i int) {
				payload := buyers[i/2].On(nodes[i%2].Endpoint).Mutate("buyVoucher", V{"id": id}, "order { id }")
				if order := payload.Get("order.id"); order.Exists() {
					orders.Store(order.Str, i/2)
				} else {
					require.Contains(t, []string{"SOLD_OUT", "INSUFFICIENT_FUNDS"}, testenv.RefusalIn(payload))
				}
			})
			var sold int64
			for range orders.Range {
				sold++
			}
			require.Equal(t, stock, sold)
			require.True(t, watcher.Until("remaining", 0).Get("myOrder").IsObject() || stock == 1)
			watcher.Completes()
		}
		require.Empty(t, s.Audit(false))
	})
}

func TestTheCrowdThatIsTooLateForASaleNeverReachesSQL(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	winner, late, id := s.User("winner"), s.User("late"), s.Voucher(s.Place("shop", "food", 0, 0), 1, V{"stock": 1})
	winner.Fund(1)
	winner.Do("buyVoucher", id)
	late.Node(id, "Voucher", "myOrder { id }")
	s.AwaitJobs()
	statements, _ := s.Trips.During(func() {
		is(t, `[{"remaining": 0}, "SOLD_OUT"]`, late.Mutate("buyVoucher", V{"id": id}, "voucher { remaining }").Get("[voucher,userErrors.0.code]"))
	})
	require.Empty(t, statements)
	winner.Do("buyVoucher", id)
}
