package resolvers_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/cache"
)

// warmTrips returns the round trips of a request once every mirror and cache that it uses is filled.
// It starts with nothing in process: objects that came in one by one would expire one by one, in every run. Those
// that come in together expire during a few runs at most, and the least of several counts.
func warmTrips(s *Site, request func()) (sql []testenv.Statement, redis int) {
	s.AwaitJobs()
	_ = cache.AwaitOtherNodes(context.Background()) // only its context can fail it
	for range 3 {
		request()
		s.AwaitFills()
	}
	sql, redis = s.Trips.During(request)
	for range 5 {
		if otherSQL, otherRedis := s.Trips.During(request); len(otherSQL)+otherRedis < len(sql)+redis {
			sql, redis = otherSQL, otherRedis
		}
	}
	return sql, redis
}

func TestAPageCostsTheSameTripsAtAnyLength(t *testing.T) {
	t.Parallel()
	for _, mode := range []testenv.Mode{testenv.Warm, testenv.Absent} {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			s := testenv.NewSite(t, mode)
			viewer := s.User("viewer")
			for i, author := range s.Users("author", 100) {
				if post := author.Post("x"); i%2 == 0 {
					viewer.Do("like", post)
					viewer.Do("follow", author.ID)
				}
			}
			page := func(c *Client, first int) func() {
				return func() {
					nodes := c.Try(`query ($n: Int!) { posts(first: $n) { nodes { likeCount isLiked author { username isFollowing } } } }`, V{"n": first}).Get("data.posts.nodes").Array()
					require.Len(t, nodes, first)
					for i, node := range nodes {
						is(t, fmt.Sprintf(`[%d, %t, %[2]t]`, i%2, i%2 == 1), node.Get("[likeCount,isLiked,author.isFollowing]"))
					}
				}
			}
			if mode == testenv.Absent { // on new nodes, so that nothing at all is cached
				s.AwaitJobs()
				small, large := s.AddNode(), s.AddNode()
				few, _ := small.Trips.During(page(viewer.On(small.Endpoint), 5))
				many, _ := large.Trips.During(page(viewer.On(large.Endpoint), 100))
				require.Len(t, few, 7, "session, ids, posts, blocks, likes, authors, follows")
				require.Len(t, many, 7)
				return
			}
			fewSQL, fewRedis := warmTrips(s, page(viewer, 5))
			manySQL, manyRedis := warmTrips(s, page(viewer, 100))
			require.Empty(t, fewSQL)
			require.Empty(t, manySQL)
			require.Equal(t, 4, fewRedis, "session, blocks, likes, follows")
			require.Equal(t, 4, manyRedis)
		})
	}
}

func TestWarmFollowListsAndLateClaimsNeedNoSQL(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	star := celebrity(t, s)
	fan := s.User("crowd1")
	star.Do("follow", fan.ID)
	star.Fund(1)
	packet := star.SendPacket(1, 1, nil)
	star.Do("claimRedPacket", packet)
	ask := func(c *Client, id, fields, want string) func() {
		return func() {
			is(t, want, c.Try(`query ($id: ID!) { node(id: $id) { ... on User { `+fields+` } } }`, V{"id": id}).Get("data.node"))
		}
	}

	for name, request := range map[string]func(){
		"followers": ask(s.Anon, star.ID, "followerCount likesReceived followers(first: 1) { nodes { username } }",
			`{"followerCount": 10150, "likesReceived": 0, "followers": {"nodes": [{"username": "crowd10150"}]}}`),
		"following": ask(star, fan.ID, "followingCount following { nodes { username } } commonFollowing { nodes { id } }",
			`{"followingCount": 1, "following": {"nodes": [{"username": "star"}]}, "commonFollowing": {"nodes": []}}`),
		"late claim": func() {
			require.Equal(t, "SOLD_OUT", testenv.RefusalIn(fan.Mutate("claimRedPacket", V{"id": packet}, "redPacket { status canClaim }")))
		},
	} {
		sql, _ := warmTrips(s, request)
		require.Empty(t, sql, name)
	}

	const following = "following { nodes { username } }"
	sql, redis := warmTrips(s, ask(s.Anon, star.ID, following, `{"following": {"nodes": [{"username": "crowd1"}]}}`))
	require.Empty(t, sql)
	require.Zero(t, redis, "a celebrity's list comes from the process")
	star.Do("unfollow", fan.ID)
	ask(s.Anon, star.ID, following, `{"following": {"nodes": []}}`)()
}

func TestListsInsideAListShareTheirLoads(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	users := s.Users("u", 50)
	for _, u := range users {
		u.Do("like", u.Post("x"))
	}
	sql, _ := s.Trips.During(func() { users[0].Try(`{ posts(first: 50) { nodes { likers { nodes { isFollowing } } } } }`, nil) })
	loads := 0
	for _, statement := range sql {
		if strings.Contains(statement.SQL, "FROM follows") {
			loads++
		}
	}
	require.Positive(t, loads)
	require.Less(t, loads, 50)
}

func TestALikeThatAsksOnlyForItsCountLoadsNoPost(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	alice := s.User("alice")
	post := alice.Post("x")
	s.AwaitJobs()
	other := s.AddNode()
	like := func(fields, want string) bool {
		sql, _ := other.Trips.During(func() {
			answer := alice.On(other.Endpoint).Try(testenv.Mutation("like", "likeable { "+fields+" }"), V{"input": V{"id": post}})
			is(t, want, answer.Get("data.payload.likeable"))
		})
		return slices.ContainsFunc(sql, func(statement testenv.Statement) bool { return strings.Contains(statement.SQL, "title, body") })
	}
	require.False(t, like("__typename id likeCount likeVersion isLiked",
		`{"__typename": "Post", "id": "`+post+`", "likeCount": 1, "likeVersion": 1, "isLiked": true}`))
	require.True(t, like("likeCount ... on Post { body }", `{"likeCount": 1, "body": "x"}`))
}

func TestCommunityListsCostTheSameTripsAtAnyLength(t *testing.T) {
	t.Parallel()
	for _, mode := range []testenv.Mode{testenv.Warm, testenv.Absent} {
		t.Run(string(mode), func(t *testing.T) {
			t.Parallel()
			const most = 24
			s := testenv.NewSite(t, mode)
			viewer := s.User("viewer").Promote("MODERATOR")
			thread := viewer.Post("x")
			for i, u := range s.Users("u", most) {
				post, blocked := u.Post("x"), s.User(fmt.Sprint("blocked", i))
				viewer.Do("follow", u.ID)
				viewer.Do("bookmark", post)
				viewer.Do("follow", post)
				viewer.Do("pinPost", post)
				viewer.Do("block", blocked.ID)
				comment := u.Comment(thread, "x")
				u.Comment(viewer.Comment(comment, "x"), "x")
				u.Do("like", u.Comment(post, "x"))
				u.Message(viewer, "x")
			}
			s.AwaitJobs()
			const comments = `body isLiked replyCount author { isFollowing } likers(first: 2) { nodes { username } }
				replies(first: 2) { nodes { body isLiked author { isFollowing } replyTo { username } } }`
			const posts = `{ nodes { commentCount isBookmarked isFollowing followers(first: 2) { nodes { username } } comments(first: 2) { nodes { ` + comments + ` } } } }`
			for _, query := range []string{
				`node(id: "` + thread + `") { ... on Post { list: comments(first: $n) { nodes { ` + comments + ` } } } }`,
				`viewer { list: feed(first: $n) ` + posts + ` }`,
				`viewer { list: bookmarks(first: $n) ` + posts + ` }`,
				`viewer { list: blockedUsers(first: $n) { nodes { isBlocked conversationWithViewer { id } } } }`,
				`viewer { list: conversations(first: $n) { nodes { other { username } lastMessage { body }
					messages(first: 2) { nodes { sender { isFollowing } viewer { unreadMessageCount } } } } } }`,
				`viewer { list: notifications(first: $n) { nodes { actors { isFollowing } latestComment { body } subject { id } viewer { unreadNotificationCount } } } }`,
				`list: moderationLog(first: $n) { nodes { user { username } subject { id } } }`,
			} {
				var trips [2][2]int
				for i, n := range []int{most / 2, most} {
					ask := func(c *Client) func() {
						return func() {
							answer := c.Try(`query ($n: Int!) { `+query+` }`, V{"n": n})
							require.Len(t, answer.Get("data|@dig:list|0.nodes").Array(), n, answer.Raw)
						}
					}
					// The first run fills Redis, where there is one, and the last counts. Each has a node with
					// nothing in its process, so that the time a request takes can't matter.
					runs := 2
					if mode == testenv.Absent {
						runs = 1
					}
					for range runs {
						node := s.AddNode()
						sql, redis := node.Trips.During(ask(viewer.On(node.Endpoint)))
						trips[i] = [2]int{len(sql), redis}
						node.AwaitFills()
						node.Stop()
					}
				}
				require.Equal(t, trips[0], trips[1], query)
			}
		})
	}
}
