package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// told returns a user's notifications once the jobs are done, as "KIND Subject count [actors] comment",
// with "(read)" after those that are.
func told(s *Site, c *Client) []string {
	s.AwaitJobs()
	all := []string{}
	for _, n := range c.Viewer(`notifications { nodes { kind subject { __typename } actorCount actors { username } latestComment { body } isRead } }`).Get("notifications.nodes").Array() {
		line := strings.TrimSpace(fmt.Sprintln(n.Get("kind"), n.Get("subject.__typename"), n.Get("actorCount"), texts(n.Get("actors.#.username")), n.Get("latestComment.body")))
		if n.Get("isRead").Bool() {
			line += " (read)"
		}
		all = append(all, line)
	}
	return all
}

func TestEachKindOfActNotifiesOthersAndNeverOneself(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		alice.Fund(20)
		post, packet := alice.Post("x"), alice.SendPacket(10, 5, nil)
		comment := alice.Comment(post, "mine")
		do := func(c *Client) {
			c.Do("like", post)
			c.Do("like", comment)
			c.Do("follow", post)
			c.Do("bookmark", post)
			c.Comment(post, "hello")
			c.Comment(comment, "indeed")
			c.Do("claimRedPacket", packet)
		}
		do(alice)
		require.Empty(t, told(s, alice))
		do(bob)
		bob.Do("follow", alice.ID)
		s.AwaitJobs()
		s.Exec(`UPDATE red_packets SET expires_at = now()`)
		testenv.Await(t, "the refund", func() bool {
			return alice.Balance() > 10 && s.Count(`SELECT count(*) FROM red_packets WHERE status = 'OPEN'`) == 0
		})
		require.Equal(t, []string{
			"RED_PACKET_REFUNDED RedPacket 0 []", "FOLLOW User 1 [bob]", "RED_PACKET_CLAIMED RedPacket 1 [bob]", "COMMENT Comment 1 [bob] indeed",
			"COMMENT Post 1 [bob] hello", "FOLLOW Post 1 [bob]", "LIKE Comment 1 [bob]", "LIKE Post 1 [bob]",
		}, told(s, alice))
		require.Empty(t, told(s, bob))
		is(t, `{"all": 8, "likes": 2, "refunds": 1}`,
			alice.Viewer(`all: unreadNotificationCount likes: unreadNotificationCount(kind: LIKE) refunds: unreadNotificationCount(kind: RED_PACKET_REFUNDED)`))
		require.Len(t, walk(t, alice, "Viewer", "", "notifications(%s)", "id", 3), 8)
		require.Equal(t, []string{"FOLLOW", "FOLLOW"}, walk(t, alice, "Viewer", "", "notifications(kind: FOLLOW, %s)", "kind", 1))
		require.Empty(t, s.Audit(false))
	})
}

func TestActsOnOneSubjectAreOneNotificationUntilItIsRead(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, fans := s.User("alice"), s.Users("fan", 6)
		post := alice.Post("x")
		for i, fan := range fans[:5] {
			if fan.Do("like", post); i == 2 {
				fan.Do("follow", alice.ID)
				require.Equal(t, []string{"FOLLOW User 1 [fan2]", "LIKE Post 3 [fan2 fan1 fan0]"}, told(s, alice))
			}
		}
		require.Equal(t, []string{"LIKE Post 5 [fan4 fan3 fan2]", "FOLLOW User 1 [fan2]"}, told(s, alice))
		fans[3].Do("unlike", post)
		require.Equal(t, []string{"LIKE Post 4 [fan4 fan2 fan1]", "FOLLOW User 1 [fan2]"}, told(s, alice))

		likes := alice.Viewer(`notifications(kind: LIKE) { nodes { id } }`).Get("notifications.nodes.0.id").Str
		mark := func(c *Client, ids any) int64 {
			c.OK("markNotificationsRead", V{"ids": ids}, "")
			return alice.Viewer("unreadNotificationCount").Get("unreadNotificationCount").Int()
		}
		require.EqualValues(t, 2, mark(alice, []string{}))
		require.EqualValues(t, 2, mark(fans[0], []string{likes}))
		require.EqualValues(t, 1, mark(alice, []string{likes, "nonsense"}))
		fans[5].Do("like", post)
		require.Equal(t, []string{"LIKE Post 1 [fan5]", "LIKE Post 4 [fan4 fan2 fan1] (read)", "FOLLOW User 1 [fan2]"}, told(s, alice))
		require.Zero(t, mark(alice, nil))
		require.Equal(t, "INVALID ids", alice.Refusal("markNotificationsRead", V{"ids": make([]string, 1001)}))
		require.Empty(t, s.Audit(false))
	})
}

func TestTenRoundsOfDoingAndUndoingLeaveOneNotificationWithOneActor(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		post := alice.Post("x")
		for round := range 10 {
			bob.Do("like", post)
			bob.Do("follow", alice.ID)
			if round%4 == 1 {
				require.Equal(t, []string{"FOLLOW User 1 [bob]", "LIKE Post 1 [bob]"}, told(s, alice))
			}
			if round == 5 {
				alice.OK("markNotificationsRead", V{}, "")
			}
			bob.Do("unlike", post)
			bob.Do("unfollow", alice.ID)
		}
		require.Empty(t, told(s, alice))
	})
}

func TestCommentsReachTheAuthorTheAnsweredAndTheFollowersOnceEach(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol, dave := s.User("alice"), s.User("bob"), s.User("carol"), s.User("dave")
		post := alice.Post("x")
		top := bob.Comment(post, "before dave followed")
		for _, follower := range []*Client{alice, bob, dave} {
			follower.Do("follow", post)
		}
		first := carol.Comment(top, "first")
		s.AwaitJobs()
		second := carol.Comment(top, "second")
		require.Equal(t, []string{"COMMENT Post 2 [carol bob] second", "FOLLOW Post 2 [dave bob]"}, told(s, alice))
		require.Equal(t, []string{"COMMENT Comment 1 [carol] second"}, told(s, bob))
		require.Equal(t, []string{"COMMENT Post 1 [carol] second"}, told(s, dave))

		carol.Do("deleteComment", second)
		require.Equal(t, []string{"COMMENT Comment 1 [carol] first"}, told(s, bob))
		carol.Do("deleteComment", first)
		require.Empty(t, told(s, bob), "a reply that is deleted is no longer an unread notification")
		is(t, `{"unreadNotificationCount": 0}`, bob.Viewer("unreadNotificationCount"))
		require.Empty(t, told(s, dave))
		require.Contains(t, told(s, alice), "COMMENT Post 1 [bob] before dave followed")

		dave.Do("block", carol.ID)
		bob.Do("unfollow", post)
		carol.Comment(post, "unheard")
		require.Empty(t, told(s, dave))
		require.Empty(t, told(s, bob))
		require.Empty(t, s.Audit(false))
	})
}

func TestANotificationArrivesLiveAndAgainWhenItGainsAnActor(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		bob.Do("follow", alice.ID)
		s.AwaitJobs()
		post := alice.Post("x")
		events := alice.On(s.AddNode().Endpoint).OverSSE(
			`subscription { notificationReceived { id kind actorCount viewer { unreadNotificationCount(kind: LIKE) } } }`, nil)
		require.Equal(t, "COMMENT", prodded(events, func() { bob.Comment(post, "prod") }).Get("data.notificationReceived.kind").Str, "nothing is replayed")

		bob.Do("like", post)
		first := events.Until("viewer.unreadNotificationCount", 1)
		for first.Get("kind").Str != "LIKE" {
			first = events.Next()
		}
		carol.Do("like", post)
		is(t, `{"id": `+first.Get("id").Raw+`, "kind": "LIKE", "actorCount": 2, "viewer": {"unreadNotificationCount": 1}}`, events.Next())
	})
}

func TestMoreFollowersThanOneRoundTakesAreAllToldAndUntold(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice, bob := s.User("alice"), s.User("bob")
	post := alice.Post("x")
	bob.Do("follow", post)
	crowd(s, 2500)
	s.Exec(`INSERT INTO post_follows SELECT 1, id, now() FROM users WHERE id > 2; UPDATE post_follow_subjects SET count = 2501`)
	with := func(actors int) int64 {
		s.AwaitJobs()
		return s.Count(`SELECT count(*) FROM notifications WHERE kind = 'COMMENT' AND actor_count = $1`, actors)
	}
	first := alice.Comment(post, "x")
	bob.Comment(post, "y")
	require.Equal(t, []int64{2, 2500}, []int64{with(1), with(2)})
	alice.Do("deleteComment", first)
	require.Equal(t, []int64{2501, 0}, []int64{with(1), with(2)})
	require.Empty(t, s.Audit(false))
	alice.Do("deletePost", post)
	require.Zero(t, with(1))
}

func TestAStormOnTwoNodesIsCountedExactlyWhileItIsRead(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice, fans, other := s.User("alice"), s.Users("fan", 120), s.AddNode()
	post := alice.Post("x")
	testenv.Parallel(len(fans), 6, func(i int) {
		fan := fans[i].On([]*testenv.Endpoint{s.Endpoint, other.Endpoint}[i%2])
		for _, mutation := range []string{"like", "unlike", "like"}[:1+i%3] {
			fan.Do(mutation, post)
		}
		if i%20 == 0 {
			alice.OK("markNotificationsRead", V{}, "")
		}
	})
	s.AwaitJobs()
	require.EqualValues(t, 80, s.Count(`SELECT sum(actor_count) FROM notifications`))
	require.Empty(t, s.Audit(false))
}

func TestAFamousPostsNotificationIsCountedDownAndUp(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice, bob := s.User("alice"), s.User("bob")
	post := alice.Post("x")
	bob.Do("like", post)
	s.AwaitJobs()
	crowd(s, 10_050)
	s.Exec(`INSERT INTO likes SELECT 1, id, now() FROM users WHERE id > 2; UPDATE like_subjects SET count = 10051; UPDATE likes_received SET count = 10051 WHERE user_id = 1`)
	carol := s.User("carol")
	for range 3 {
		carol.Do("like", post)
		require.Regexp(t, `^LIKE Post 10052 \[carol `, told(s, alice)[0])
		carol.Do("unlike", post)
		require.Regexp(t, `^LIKE Post 10051 \[crowd`, told(s, alice)[0])
	}
}

func TestNoNotificationOutlivesItsSubject(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, carol := s.User("alice"), s.User("carol")
		for name, remove := range map[string]func(author *Client, post string){
			"deletes": func(author *Client, post string) { author.Do("deletePost", post) },
			"leaves":  func(author *Client, _ string) { author.OK("deleteAccount", V{}, "") },
		} {
			author := s.User(name)
			post := author.Post("x")
			alice.Do("follow", post)
			comment := alice.Comment(post, "x")
			carol.Do("like", comment)
			carol.Comment(comment, "x")
			carol.Comment(post, "x")
			require.Len(t, told(s, alice), 3)
			if name == "leaves" {
				author.Message(alice, "x")
			}
			remove(author, post)
			require.Empty(t, told(s, alice), name)
			is(t, `{"unreadNotificationCount": 0, "unreadMessageCount": 0}`, alice.Viewer(`unreadNotificationCount unreadMessageCount`))
		}
	})
}
