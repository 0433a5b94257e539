package resolvers_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/testenv"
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
