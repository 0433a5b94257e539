package audit_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const everything = `{ posts { nodes { likeCount isLiked redPacket { claimedAmount } author { likesReceived followerCount followingCount isFollowing } } } }`

// scene has alice (user 1) with post 1 and lucky packet 1. bob (2) and carol (3) like, follow and
// claim. The postings are the credit (1), the sending (2) and the claims (3, 4). Mirrors are filled.
func scene(t *testing.T) (s *testenv.Site, answers func() string) {
	s = testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	alice.Fund(1000)
	post := alice.Post("x")
	packet := alice.SendPacket(900, 4, testenv.V{"postId": post})
	var fan *testenv.Client
	for _, name := range []string{"bob", "carol"} {
		fan = s.User(name)
		fan.Do("like", post)
		fan.Do("follow", alice.ID)
		fan.Do("claimRedPacket", packet)
	}
	answers = func() string { return fan.Get(everything, nil).Raw }
	s.AwaitJobs()
	answers()
	require.Empty(t, s.Audit(false))
	return s, answers
}

// notificationOf is how the audit names alice's notification from a source. Jobs number them, in any order.
func notificationOf(s *testenv.Site, source string) string {
	return fmt.Sprint("notifications: notification ", s.Count(`SELECT id FROM notifications WHERE user_id = 1 AND source = $1`, source))
}

func TestACountThatIsWrongIsNamedAndRepaired(t *testing.T) {
	t.Parallel()
	for damage, want := range map[string][]string{
		`UPDATE like_subjects SET count = 7`:                             {"like counts: subject 1", "likes received: user 1", "hot scores: post 1", "mirrors: likers of 1"},
		`UPDATE likes_received SET count = 7 WHERE user_id = 1`:          {"likes received: user 1", "mirrors: received of 1"},
		`UPDATE follow_counts SET follower_count = 7 WHERE user_id = 1`:  {"follower counts: user 1", "mirrors: followers of 1"},
		`UPDATE follow_counts SET following_count = 7 WHERE user_id = 2`: {"following counts: user 2"},
		`DELETE FROM like_subjects`:                                      {"posts: post 1", "likes: subject 1", "likes received: user 1", "hot scores: post 1", "mirrors: likers of 1"},
		`DELETE FROM follow_counts WHERE user_id = 2`:                    {"following counts: user 2", "follower counts: user 2"},
	} {
		t.Run(want[0], func(t *testing.T) {
			t.Parallel()
			s, answers := scene(t)
			right := answers()
			s.Exec(damage)
			require.Equal(t, want, s.Audit(false))
			require.Equal(t, want, s.Audit(false), "looking changes nothing")
			require.NotEmpty(t, s.Audit(true))
			require.Empty(t, s.Audit(false))
			require.Equal(t, right, answers())
		})
	}
}

func TestRowsThatChangedBehindTheirCountsAreCountedAgain(t *testing.T) {
	t.Parallel()
	s, answers := scene(t)
	s.Exec(`DELETE FROM likes WHERE user_id = 3; DELETE FROM follows WHERE follower_id = 3`)
	require.Equal(t, []string{
		"following counts: user 3", "follower counts: user 1", "like counts: subject 1", "likes received: user 1",
		notificationOf(s, "followers"), notificationOf(s, "post-likes"), "hot scores: post 1",
	}, s.Audit(true))
	require.Empty(t, s.Audit(false))
	require.Regexp(t, `"likeCount":1,"isLiked":false,.*"likesReceived":1,"followerCount":1,"followingCount":0,"isFollowing":false`, answers())
}

func TestAWrongMirrorIsNamedAndDropped(t *testing.T) {
	t.Parallel()
	s, answers := scene(t)
	right := answers()
	require.NoError(t, s.RawRedis.SRem(t.Context(), s.App.Redis.Key("m:likers:{1}"), 3).Err())
	require.Equal(t, []string{"mirrors: likers of 1"}, s.Audit(true))
	require.Equal(t, right, answers())
	require.Empty(t, s.Audit(false))
}

func TestMoneyThatIsWrongIsNamedAndNeverTouched(t *testing.T) {
	t.Parallel()
	const money = `SELECT hashtext(concat((SELECT array_agg(a ORDER BY kind, owner_id) FROM accounts a), (SELECT array_agg(e ORDER BY id) FROM ledger_entries e),
		(SELECT array_agg(p) FROM red_packets p), (SELECT array_agg(c ORDER BY id) FROM red_packet_claims c)))`
	for damage, want := range map[string][]string{
		`UPDATE accounts SET balance = balance + 1 WHERE kind = 'wallet' AND owner_id = 2`:                           {"wallet balances: wallet of user 2"},
		`UPDATE accounts SET balance = balance - 1 WHERE kind = 'escrow'`:                                            {"escrow balances: escrow of packet 1", "packet totals: packet 1"},
		`DELETE FROM accounts WHERE kind = 'wallet' AND owner_id = 3`:                                                {"wallet balances: wallet of user 3"},
		`DELETE FROM ledger_entries WHERE account_kind = 'outside'`:                                                  {"ledger: posting 1"},
		`UPDATE ledger_entries SET balance_after = 5 WHERE account_kind = 'wallet' AND owner_id = 1 AND version = 1`: {"wallet balances: wallet of user 1"},
		`UPDATE ledger_entries SET amount = amount + 1 WHERE account_kind = 'wallet' AND owner_id = 2`:               {"ledger: posting 3", "wallet balances: wallet of user 2", "packet claims: packet 1"},
		`UPDATE red_packets SET refunded_amount = 1`:                                                                 {"packet totals: packet 1"},
		`UPDATE red_packets SET claimed_count = 1`:                                                                   {"packet claims: packet 1"},
		`UPDATE red_packet_claims SET position = 4 WHERE position = 2`:                                               {"packet claims: packet 1"},
		`DELETE FROM red_packet_claims WHERE position = 2`:                                                           {"packet claims: packet 1"},
		`UPDATE red_packet_claims SET amount = amount + 1 WHERE position = 1`:                                        {"packet claims: packet 1", "packet shares: packet 1"},
		`UPDATE red_packets SET luckiest_id = 1`:                                                                     {"luckiest claims: packet 1"},
		`DELETE FROM red_packets`:                                                                                    {"escrow owners: packet 1", "escrow entries: packet 1", "claims: packet 1"},
		`INSERT INTO accounts VALUES ('wallet', 999999, 500, 0)`:                                                     {"wallet owners: user 999999"},
		`INSERT INTO likes VALUES (5000000, 1, now())`:                                                               {"likes: subject 5000000"},
	} {
		t.Run(want[0], func(t *testing.T) {
			t.Parallel()
			s, _ := scene(t)
			s.Exec(`ALTER TABLE ledger_entries DISABLE TRIGGER USER; ` + damage)
			before := s.Count(money)
			require.Subset(t, s.Audit(true), want, damage)
			require.Subset(t, s.Audit(false), want, damage)
			require.Equal(t, before, s.Count(money))
		})
	}
}

func TestSharesThatDoNotFollowFromTheSeedAreNamed(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	alice.Fund(1e15)
	alice.Do("claimRedPacket", alice.SendPacket(1e15, 2, nil))
	s.Exec(`UPDATE red_packets SET seed = sha256(seed)`)
	require.Equal(t, []string{"packet shares: packet 1"}, s.Audit(false))
}

func TestEveryStretchOfALargeTableIsExamined(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.User("alice")
	s.Exec(`INSERT INTO like_subjects (id, kind, owner_id, retired, count) SELECT id, 'post', 1, true, (id IN (999, 1000, 2500))::int FROM generate_series(1, 2500) id`)
	require.Equal(t, []string{"like counts: subject 999", "like counts: subject 1000", "like counts: subject 2500"}, s.Audit(false))
}
