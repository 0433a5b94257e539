package resolvers_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestAnEqualPacketFromSendingToSoldOut(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		alice.Fund(100)
		post := alice.Post("x")
		is(t, `{"redPacket": null}`, bob.Node(post, "Post", "redPacket { id }"))

		input := V{"idempotencyKey": "k", "totalAmount": "60", "shareCount": 2, "split": "EQUAL", "greeting": "恭喜发财", "postId": post}
		const state = "version status claimedCount claimedAmount refundedAmount canClaim myClaim { position }"
		for range 2 {
			is(t, `{"wallet": {"balance": "40"}, "entry": {"kind": "RED_PACKET_SENT", "amount": "-60", "redPacket": {"greeting": "恭喜发财"}}, "userErrors": [],
				"redPacket": {"sender": {"username": "alice"}, "post": {"body": "x"}, "audience": "ANYONE", "totalAmount": "60", "shareCount": 2, "seedHash": null}}`,
				alice.OK("sendRedPacket", input, `wallet { balance } entry { kind amount redPacket { greeting } }
					redPacket { sender { username } post { body } audience totalAmount shareCount seedHash }`))
		}
		require.Equal(t, "IDEMPOTENCY_CONFLICT idempotencyKey", alice.Refusal("sendRedPacket", with(input, "greeting", "")))
		id := bob.Node(post, "Post", "redPacket { id }").Get("redPacket.id").Str
		is(t, `{"version": 0, "status": "OPEN", "claimedCount": 0, "claimedAmount": "0", "refundedAmount": "0", "canClaim": true, "myClaim": null}`, bob.Node(id, "RedPacket", state))
		is(t, `{"canClaim": false}`, s.Anon.Node(id, "RedPacket", "canClaim"))

		const claimed = "claim { id position amount claimedAt user { username } } wallet { balance } entry { id kind amount createdAt }"
		first := bob.OK("claimRedPacket", V{"id": id}, claimed)
		is(t, `[1, "30", "bob", "30", "RED_PACKET_CLAIMED", "30"]`, first.Get("[claim.position,claim.amount,claim.user.username,wallet.balance,entry.kind,entry.amount]"))
		is(t, `{"version": 1, "status": "OPEN", "claimedCount": 1, "claimedAmount": "30", "refundedAmount": "0", "canClaim": false, "myClaim": {"position": 1}}`, bob.Node(id, "RedPacket", state))
		is(t, `{"version": 2, "status": "EMPTY", "claimedCount": 2, "claimedAmount": "60", "refundedAmount": "0", "canClaim": false, "myClaim": {"position": 2}}`,
			alice.OK("claimRedPacket", V{"id": id}, "redPacket { "+state+" }").Get("redPacket"))

		for range 3 {
			is(t, first.Raw, bob.OK("claimRedPacket", V{"id": id}, claimed))
			late := carol.Mutate("claimRedPacket", V{"id": id}, claimed+" redPacket { status canClaim luckiestClaim { id } seed }")
			require.Equal(t, "SOLD_OUT", testenv.RefusalIn(late))
			is(t, `[null, null, {"status": "EMPTY", "canClaim": false, "luckiestClaim": null, "seed": null}]`, late.Get("[claim,entry,redPacket]"))
			s.AwaitFills()
		}
		require.Equal(t, []int64{70, 30, 0}, []int64{alice.Balance(), bob.Balance(), carol.Balance()})
	})
}

func TestLuckySharesCanBeRecomputedFromTheSeed(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		users := s.Users("u", 30)
		users[0].Fund(100)
		id := users[0].SendPacket(100, 18, nil)
		promised := s.Anon.Node(id, "RedPacket", "seedHash seed")
		is(t, `null`, promised.Get("seed"))

		nodes, refusals := []*testenv.Endpoint{s.Endpoint, s.AddNode().Endpoint}, make([]string, 60)
		testenv.Parallel(60, 30, func(i int) { refusals[i] = users[i/2].On(nodes[i%2]).Refusal("claimRedPacket", V{"id": id}) })
		require.Equal(t, map[string]int{"": 36, "SOLD_OUT": 24}, tally(refusals))

		packet := s.Anon.Node(id, "RedPacket", "seed luckiestClaim { position } claims { nodes { position amount } }")
		seed, err := hex.DecodeString(packet.Get("seed").Str)
		require.NoError(t, err)
		require.Equal(t, promised.Get("seedHash").Str, fmt.Sprintf("%x", sha256.Sum256(seed)))

		left, n, best, luckiest := uint64(100), uint64(18), uint64(0), 0
		for i, claim := range packet.Get("claims.nodes").Array() {
			amount := left
			if n > 1 {
				mac := hmac.New(sha256.New, seed)
				_, _ = fmt.Fprint(mac, i+1)
				h := mac.Sum(nil)
				amount = 1 + binary.BigEndian.Uint64(h[8:])%((2*left+binary.BigEndian.Uint64(h)%n)/n-1)
			}
			require.Positive(t, amount)
			is(t, fmt.Sprintf(`{"position": %d, "amount": "%d"}`, i+1, amount), claim)
			if left, n = left-amount, n-1; amount > best {
				best, luckiest = amount, i+1
			}
		}
		require.Zero(t, n)
		require.EqualValues(t, luckiest, packet.Get("luckiestClaim.position").Int())
		require.EqualValues(t, 100, s.Count(`SELECT sum(balance) FROM accounts WHERE kind = 'wallet'`))
		require.Len(t, walk(t, s.Anon, "RedPacket", id, "claims(%s)", "position", 5), 18)
	})
}

func TestWhatIsLeftIsRefundedOnceAtExpiry(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		s.AddNode()
		alice, bob, late := s.User("alice"), s.User("bob"), s.Users("late", 10)
		alice.Fund(100)
		untouched, raced := alice.SendPacket(10, 2, V{"expiresInSeconds": 1}), alice.SendPacket(90, 3, V{"split": "EQUAL"})
		bob.Do("claimRedPacket", raced)

		s.Exec(`UPDATE red_packets SET expires_at = now() WHERE id = 2`)
		testenv.Parallel(10, 10, func(i int) {
			got := late[i].Mutate("claimRedPacket", V{"id": raced}, "redPacket { status refundedAmount claimedAmount }")
			require.Equal(t, "EXPIRED", testenv.RefusalIn(got))
			is(t, `{"status": "EXPIRED", "refundedAmount": "60", "claimedAmount": "30"}`, got.Get("redPacket"))
		})
		bob.Do("claimRedPacket", raced)

		testenv.Await(t, "the refund", func() bool {
			return s.Anon.Try(`query ($id: ID!) { redPacket(id: $id) { status } }`, V{"id": untouched}).Get("data.redPacket.status").Str == "EXPIRED"
		})
		closed := s.Anon.Node(untouched, "RedPacket", "version refundedAmount luckiestClaim { id } seed")
		is(t, `[1, "10", null]`, closed.Get("[version,refundedAmount,luckiestClaim]"))
		require.Len(t, closed.Get("seed").Str, 64)
		require.EqualValues(t, 70, alice.Balance())
		entries := alice.Get(`{ viewer { wallet { entries { nodes { kind } } } } }`, nil).Get("viewer.wallet.entries.nodes.#.kind")
		require.Equal(t, map[string]int{"CREDIT": 1, "RED_PACKET_SENT": 2, "RED_PACKET_REFUNDED": 2}, tally(texts(entries)))
	})
}

func TestAPacketForFollowersRefusesOthers(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		alice.Fund(9)
		late, returned, stranger := s.User("late"), s.User("returned"), s.User("stranger")
		returned.Do("follow", alice.ID)
		returned.Do("unfollow", alice.ID)
		bob.Do("follow", alice.ID)
		id := alice.SendPacket(9, 3, V{"audience": "FOLLOWERS"})
		for _, c := range []*Client{late, returned, bob} {
			c.Do("follow", alice.ID)
		}
		for _, c := range []*Client{late, returned, stranger} {
			is(t, `{"canClaim": false}`, c.Node(id, "RedPacket", "canClaim"))
			require.Equal(t, "NOT_ALLOWED", c.Refusal("claimRedPacket", V{"id": id}))
		}
		for _, c := range []*Client{alice, bob} {
			is(t, `{"canClaim": true}`, c.Node(id, "RedPacket", "canClaim"))
			c.Do("claimRedPacket", id)
		}
		bob.Do("unfollow", alice.ID)
		is(t, `{"position": 2}`, bob.OK("claimRedPacket", V{"id": id}, "claim { position }").Get("claim"))
	})
}

func TestARefusedPacketChangesNothing(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		alice.Fund(101)
		taken, deleted := alice.Post("taken"), alice.Post("deleted")
		alice.SendPacket(1, 1, V{"postId": taken})
		alice.Do("deletePost", deleted)

		input := V{"idempotencyKey": "k", "totalAmount": 10, "shareCount": 2, "split": "EQUAL"}
		for _, c := range []struct {
			field string
			value any
			want  string
		}{
			{"totalAmount", 0, "INVALID totalAmount"},
			{"totalAmount", 11, "INVALID totalAmount"},
			{"totalAmount", 102, "INSUFFICIENT_FUNDS totalAmount"},
			{"shareCount", 0, "INVALID shareCount"},
			{"shareCount", 11, "INVALID totalAmount"},
			{"shareCount", 1_000_001, "INVALID shareCount"},
			{"greeting", strings.Repeat("福", 65), "INVALID greeting"},
			{"expiresInSeconds", 0, "INVALID expiresInSeconds"},
			{"expiresInSeconds", 604_801, "INVALID expiresInSeconds"},
			{"postId", "x", "NOT_FOUND postId"},
			{"postId", deleted, "NOT_FOUND postId"},
			{"postId", bob.Post("theirs"), "NOT_ALLOWED postId"},
			{"postId", taken, "TAKEN postId"},
		} {
			require.Equal(t, c.want, alice.Refusal("sendRedPacket", with(input, c.field, c.value)), "%s: %v", c.field, c.value)
		}
		require.EqualValues(t, 100, alice.Balance())
		require.EqualValues(t, 1, s.Count(`SELECT count(*) FROM red_packets`))
		alice.OK("sendRedPacket", input, "")
	})
}

func TestAPostAndItsPacketAreMadeTogetherOrNotAtAll(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		alice.Fund(10)
		image := alice.Upload(8, 8).Get("id").Str
		input := func(total int, post V) V {
			return V{"idempotencyKey": "k", "totalAmount": total, "shareCount": 2, "post": post}
		}
		post := V{"title": "Gifts", "body": "tap", "imageIds": []string{image}}
		both := input(10, post)
		both["postId"] = image
		for refusal, input := range map[string]V{
			"INSUFFICIENT_FUNDS totalAmount": input(11, post),
			"INVALID post.body":              input(10, V{"body": " "}),
			"NOT_FOUND post.imageIds":        input(10, V{"body": "x", "imageIds": []string{s.User("bob").Upload(8, 8).Get("id").Str}}),
			"INVALID post":                   both,
		} {
			require.Equal(t, refusal, alice.Refusal("sendRedPacket", input))
		}
		require.Zero(t, s.Count(`SELECT (SELECT count(*) FROM posts) + (SELECT count(*) FROM red_packets)`))
		require.EqualValues(t, 10, alice.Balance())

		first := alice.OK("sendRedPacket", input(10, post), "redPacket { id }").Get("redPacket.id").Str
		is(t, `{"id": "`+first+`", "post": {"title": "Gifts"}}`, alice.OK("sendRedPacket", input(10, post), "redPacket { id post { title } }").Get("redPacket"))
		require.Equal(t, "IDEMPOTENCY_CONFLICT idempotencyKey", alice.Refusal("sendRedPacket", input(10, V{"body": "other"})))
		is(t, `[{"body": "tap", "images": [{"id": "`+image+`"}], "redPacket": {"id": "`+first+`"}}]`,
			s.Anon.Get(`{ posts { nodes { body images { id } redPacket { id } } } }`, nil).Get("posts.nodes"))
		require.Zero(t, alice.Balance())
		require.Empty(t, s.Audit(false))
	})
}
