package resolvers_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestABlockEndsFollowsAndStopsEveryActBothWays(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		neutral := carol.Post("x")
		type things struct{ post, comment, carolsOnPost, carolsReply, packet string }
		owned := make(map[*Client]things)
		for _, u := range []*Client{alice, bob} {
			u.Fund(10)
			post, comment := u.Post("x"), u.Comment(neutral, "x")
			owned[u] = things{post, comment, carol.Comment(post, "x"), carol.Comment(comment, "x"), u.SendPacket(10, 2, nil)}
		}
		alice.Do("follow", bob.ID)
		bob.Do("follow", alice.ID)
		bob.Do("like", owned[alice].post)

		for range 2 {
			is(t, `{"isBlocked": true, "isFollowing": false, "isFollower": false, "followerCount": 0, "followingCount": 0}`,
				alice.OK("block", V{"id": bob.ID}, "user { isBlocked isFollowing isFollower followerCount followingCount }").Get("user"))
		}
		is(t, `{"username": "alice", "isBlocked": false}`, bob.Node(alice.ID, "User", "username isBlocked"))
		for actor, other := range map[*Client]*Client{alice: bob, bob: alice} {
			theirs := owned[other]
			for mutation, inputs := range map[string][]V{
				"follow":         {{"id": other.ID}, {"id": theirs.post}},
				"like":           {{"id": theirs.post}, {"id": theirs.comment}},
				"bookmark":       {{"id": theirs.post}},
				"claimRedPacket": {{"id": theirs.packet}},
				"sendMessage":    {{"recipientId": other.ID, "body": "x"}},
				"createComment": {
					{"subjectId": theirs.post, "body": "x"}, {"subjectId": theirs.comment, "body": "x"},
					{"subjectId": theirs.carolsOnPost, "body": "x"}, {"subjectId": theirs.carolsReply, "body": "x"},
				},
			} {
				for _, input := range inputs {
					require.Equal(t, "NOT_ALLOWED", actor.Refusal(mutation, input), mutation)
				}
			}
			is(t, `{"canClaim": false}`, actor.Node(theirs.packet, "RedPacket", "canClaim"))
			is(t, `{"canClaim": true}`, carol.Node(theirs.packet, "RedPacket", "canClaim"))
		}
		is(t, `null`, bob.OK("unlike", V{"id": owned[alice].post}, "likeable { likeCount }").Get("likeable"))
		is(t, `{"likeCount": 0}`, alice.Node(owned[alice].post, "Post", "likeCount"))

		bob.Do("block", alice.ID)
		alice.Do("unblock", bob.ID)
		require.Equal(t, "NOT_ALLOWED", alice.Refusal("follow", V{"id": bob.ID}), "bob's own block stands")
		require.Empty(t, s.Audit(false))
		bob.Do("unblock", alice.ID)
		is(t, `{"isFollowing": false}`, alice.Node(bob.ID, "User", "isFollowing"))
		alice.Do("follow", bob.ID)
		alice.Do("claimRedPacket", owned[bob].packet)
		require.Empty(t, s.Audit(false))
	})
}

func TestABlockHidesPostsAndCommentsOnEveryPath(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		neutral, post := carol.Post("carol's"), bob.Post("SECRET")
		top := carol.Comment(neutral, "carol's")
		alice.Do("follow", neutral)
		comment := bob.Comment(neutral, "SECRET")
		bob.Comment(top, "SECRET")
		underHis, onHis := carol.Comment(comment, "carol's"), carol.Comment(post, "carol's")
		bob.Fund(1)
		packet := bob.SendPacket(1, 1, V{"postId": post})
		for _, mutation := range []string{"like", "bookmark", "follow"} {
			alice.Do(mutation, post)
		}
		alice.Do("follow", bob.ID)
		s.Admin.Do("pinPost", post)
		s.Admin.Do("featurePost", post)
		s.AwaitJobs()
		variables := V{"post": post, "comment": comment, "neutral": neutral, "bob": bob.ID, "packet": packet, "underHis": underHis, "onHis": onHis}
		const query = `query ($post: ID!, $comment: ID!, $neutral: ID!, $bob: ID!, $packet: ID!, $underHis: ID!, $onHis: ID!) {
			post(id: $post) { body } comment: node(id: $comment) { ... on Comment { body } } nodes(ids: [$post]) { ... on Post { body } }
			posts { nodes { body } } top: posts(order: MOST_LIKED) { edges { node { body } } } pinnedPosts { nodes { body } } featuredPosts { nodes { body } }
			bob: node(id: $bob) { ... on User { posts { nodes { body } } } } redPacket(id: $packet) { post { body } }
			neutral: post(id: $neutral) { comments { nodes { body } } more: comments { nodes { replies { nodes { body } } } } }
			underHis: node(id: $underHis) { ... on Comment { parent { body } } } onHis: node(id: $onHis) { ... on Comment { post { body } } }
			viewer { feed { nodes { body } } bookmarks { nodes { body } } likedPosts { nodes { body } } } }`
		require.Equal(t, 16, strings.Count(alice.Get(query, variables).Raw, "SECRET"))
		events := alice.OverSocket(`subscription ($ids: [ID!]!) { likeCountChanged(ids: $ids) { id likeCount } }`, V{"ids": []string{post, neutral}})
		events.Next()
		events.Next()

		for _, blocker := range [][2]*Client{{alice, bob}, {bob, alice}} {
			blocker[0].Do("block", blocker[1].ID)
			require.NotContains(t, alice.Get(query, variables).Raw, "SECRET")
			require.Contains(t, carol.Get(query, variables).Raw, "SECRET")
			alice.OverSocket(`subscription ($id: ID!) { likeCountChanged(ids: [$id]) { id } }`, V{"id": comment}).Completes()
			if blocker[0] == alice {
				alice.Do("unblock", bob.ID)
				require.Contains(t, alice.Get(query, variables).Raw, "SECRET")
			}
		}
		carol.Do("like", post)
		carol.Do("like", neutral)
		is(t, `{"id": "`+neutral+`", "likeCount": 1}`, events.Next())
	})
}

func TestPagesStayFullPastHiddenRows(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		for _, body := range []string{"1", "2", "3", "4", "5"} {
			carol.Post(body)
			for range 7 {
				bob.Post("noise")
			}
		}
		alice.Do("block", bob.ID)
		for _, size := range []int{1, 2, 100} {
			require.Equal(t, []string{"5", "4", "3", "2", "1"}, walk(t, alice, "", "", "posts(%s)", "body", size))
		}
		s.User("bobby")
		is(t, `[{"username": "bobby"}]`, alice.Get(`{ findUsers(prefix: "bob", first: 1) { nodes { username } } }`, nil).Get("findUsers.nodes"))
	})
}

func TestTheBlockedAreListedAndBounded(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		alice.Do("block", carol.ID)
		alice.Do("block", bob.ID)
		require.Equal(t, []string{"bob", "carol"}, walk(t, alice, "Viewer", "", "blockedUsers(%s)", "username", 1))
		require.Empty(t, walk(t, bob, "Viewer", "", "blockedUsers(%s)", "username", 1))
		require.Equal(t, "INVALID id", alice.Refusal("block", V{"id": alice.ID}))
		require.Equal(t, "NOT_FOUND id", alice.Refusal("block", V{"id": alice.Post("x")}))
		s.Exec(`INSERT INTO blocks SELECT 1, n, now() FROM generate_series(1001, 10998) AS n`)
		require.Equal(t, "LIMIT_REACHED id", alice.Refusal("block", V{"id": s.User("dave").ID}))
		alice.Do("block", bob.ID)
	})
}

func TestNoFollowSurvivesABlockThatItRaced(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	star, fans := s.User("star"), s.Users("fan", 30)
	testenv.Parallel(4*len(fans), 12, func(i int) {
		switch fan := fans[i/4]; i % 4 {
		case 0:
			fan.Mutate("follow", V{"id": star.ID}, "")
		case 1:
			star.Do("block", fan.ID)
		case 2:
			star.Mutate("follow", V{"id": fan.ID}, "")
		case 3:
			fan.Do("block", star.ID)
		}
	})
	is(t, `{"followerCount": 0, "followingCount": 0}`, s.Anon.Node(star.ID, "User", "followerCount followingCount"))
	require.Empty(t, s.Audit(false))
}

func TestABlockHidesNothingFromModeration(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		troll, neutral := s.User("troll"), s.User("carol").Post("x")
		troll.Fund(1)
		post, comment, packet := troll.Post("abuse"), troll.Comment(neutral, "abuse"), troll.SendPacket(1, 1, nil)
		troll.Do("like", neutral)
		s.AwaitJobs()
		s.IndexPosts()
		sees := func(c *Client) int {
			found := c.Get(`query ($post: ID!, $comment: ID!, $neutral: ID!) {
				post(id: $post) { body } node(id: $comment) { ... on Comment { body } } posts { nodes { body } }
				searchPosts(query: "abuse") { nodes { body } }
				neutral: post(id: $neutral) { comments { nodes { body } } likers { nodes { username } } } }`,
				V{"post": post, "comment": comment, "neutral": neutral}).Raw
			return strings.Count(found, "abuse") + strings.Count(found, "troll")
		}
		for _, role := range []string{"MODERATOR", "ADMIN"} {
			staff := s.User("a_" + strings.ToLower(role)).Promote(role)
			troll.Do("block", staff.ID)
			require.Equal(t, 6, sees(staff))
			staff.Do("block", troll.ID)
			require.Equal(t, 6, sees(staff))
			is(t, `{"canClaim": false}`, staff.Node(packet, "RedPacket", "canClaim"))
			require.Equal(t, "NOT_ALLOWED", staff.Refusal("like", V{"id": post}))
			require.Zero(t, sees(staff.Promote("MEMBER")))
		}
	})
}

func TestABlockTakesTheOtherOutOfEveryListOfUsers(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		carol.Fund(1)
		post, packet := carol.Post("x"), carol.SendPacket(1, 1, nil)
		comment := carol.Comment(post, "x")
		carol.Comment(bob.Comment(comment, "x"), "x")
		for _, id := range []string{post, comment} {
			bob.Do("like", id)
		}
		for _, id := range []string{post, carol.ID} {
			bob.Do("follow", id)
		}
		carol.Do("follow", bob.ID)
		bob.Do("claimRedPacket", packet)
		bob.Message(alice, "x")
		count := func(c *Client) int {
			return strings.Count(c.Get(`query ($post: ID!, $packet: ID!) {
				post(id: $post) { likers { ...U } followers { ...U } comments { nodes { likers { ...U } replies { nodes { replyTo { username } } } } } }
				user(username: "carol") { followers { ...U } following { ...U } } findUsers(prefix: "bo") { nodes { username } }
				redPacket(id: $packet) { claims { nodes { user { username } } } luckiestClaim { user { username } } } }
				fragment U on UserConnection { nodes { username } }`, V{"post": post, "packet": packet}).Raw, "bob")
		}
		require.Equal(t, 9, count(alice))
		bob.Do("block", alice.ID)
		require.Zero(t, count(alice))
		require.Equal(t, 9, count(carol))
		alice.Do("block", bob.ID)
		is(t, `{"blockedUsers": {"nodes": [{"username": "bob"}]}, "conversations": {"nodes": [{"other": {"username": "bob"}}]}}`,
			alice.Viewer(`blockedUsers { nodes { username } } conversations { nodes { other { username } } }`))
	})
}

func TestABlockTakesTheOtherOutOfNotifications(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		alice.Fund(5)
		post, packet, his := alice.Post("x"), alice.SendPacket(5, 5, nil), bob.Post("x")
		comment := alice.Comment(post, "x")
		carol.Do("like", post)
		for _, id := range []string{post, comment} {
			bob.Do("like", id)
			bob.Comment(id, "from bob")
		}
		s.AwaitJobs()
		alice.OK("markNotificationsRead", V{}, "")
		bob.Do("follow", post)
		bob.Do("follow", alice.ID)
		bob.Do("claimRedPacket", packet)
		bob.Comment(post, "from bob")
		alice.Do("like", his)
		alice.Do("follow", his)
		carol.Comment(his, "on a post that will be hidden")
		require.Len(t, told(s, alice), 9)

		alice.Do("block", bob.ID)
		require.Equal(t, []string{"LIKE Post 1 [carol] (read)"}, told(s, alice))
		require.Equal(t, []string{"COMMENT Post 1 [carol] on a post that will be hidden"}, told(s, bob))
		is(t, `{"unreadNotificationCount": 0}`, alice.Viewer(`unreadNotificationCount`))
		require.Empty(t, s.Audit(false))

		alice.Do("unblock", bob.ID)
		require.Equal(t, []string{"LIKE Post 2 [bob carol] (read)"}, told(s, alice))
		require.Empty(t, s.Audit(false))
	})
}

func TestABlockReachesAllOfALongListOfNotifications(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice, bob := s.User("alice"), s.User("bob")
	testenv.Parallel(230, 4, func(int) { bob.Do("like", alice.Post("x")) })
	s.AwaitJobs()
	is(t, `{"unreadNotificationCount": 230}`, alice.Viewer(`unreadNotificationCount`))
	alice.Do("block", bob.ID)
	require.Empty(t, told(s, alice))
}

func TestBlocksFromBeforeAnUpgradeLeaveNotificationsToo(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice, bob := s.User("alice"), s.User("bob")
	bob.Do("like", alice.Post("x"))
	require.Len(t, told(s, alice), 1)
	s.Exec(`INSERT INTO blocks VALUES (1, 2, now()), (2, 1, NULL)`)
	migration, err := os.ReadFile("../migrations/025_blocked_actors.sql")
	require.NoError(t, err)
	s.Exec(string(migration))
	require.Empty(t, told(s, alice))
}
