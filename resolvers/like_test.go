package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const likeFields = "likeCount likeVersion isLiked"

func TestALikeCountsOnceAndCanBeUndone(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		other, post := s.AddNode(), alice.Post("x")
		step := func(c *Client, mutation, want string) {
			t.Helper()
			is(t, want, c.OK(mutation, V{"id": post}, "likeable { "+likeFields+" }").Get("likeable"))
			is(t, want, c.On(other.Endpoint).Node(post, "Post", likeFields))
		}
		step(bob, "unlike", `{"likeCount": 0, "likeVersion": 0, "isLiked": false}`)
		step(bob, "like", `{"likeCount": 1, "likeVersion": 1, "isLiked": true}`)
		step(bob, "like", `{"likeCount": 1, "likeVersion": 1, "isLiked": true}`)
		step(alice, "like", `{"likeCount": 2, "likeVersion": 2, "isLiked": true}`)
		step(bob, "unlike", `{"likeCount": 1, "likeVersion": 3, "isLiked": false}`)
		step(bob, "unlike", `{"likeCount": 1, "likeVersion": 3, "isLiked": false}`)
		is(t, `{"likeCount": 1, "likeVersion": 3, "isLiked": false}`, s.Anon.Node(post, "Post", likeFields))
	})
}

func TestTwentyParallelLikesByOneUserCountOnce(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		post, nodes := alice.Post("x"), []*testenv.Endpoint{s.Endpoint, s.AddNode().Endpoint}
		testenv.Parallel(20, 20, func(i int) { alice.On(nodes[i%2]).Do("like", post) })
		is(t, `{"likeCount": 1, "likeVersion": 1, "isLiked": true, "author": {"likesReceived": 1}}`,
			alice.Node(post, "Post", likeFields+" author { likesReceived }"))
	})
}

func TestRacingLikesAndUnlikesLeaveOthersAlone(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		steady, fickle := s.User("steady"), s.User("fickle")
		post, nodes := steady.Post("x"), []*testenv.Endpoint{s.Endpoint, s.AddNode().Endpoint}
		steady.Do("like", post)
		testenv.Parallel(120, 12, func(i int) {
			liked := i%3 == 0
			got := fickle.On(nodes[i%2]).OK(map[bool]string{true: "like", false: "unlike"}[liked], V{"id": post}, "likeable { "+likeFields+" }").Get("likeable")
			require.Equal(t, liked, got.Get("isLiked").Bool())
			require.EqualValues(t, map[bool]int{true: 2, false: 1}[liked], got.Get("likeCount").Int())
			require.Equal(t, liked, got.Get("likeVersion").Int()%2 == 0, "each state has its own version")
		})
		fickle.Do("unlike", post)
		is(t, `{"likeCount": 1, "isLiked": true, "likers": {"nodes": [{"username": "steady"}]}, "author": {"likesReceived": 1}}`,
			steady.Node(post, "Post", "likeCount isLiked likers { nodes { username } } author { likesReceived }"))
	})
}

func TestLikesAreListedByTheirTime(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		u := s.Users("u", 3)
		a, b, c := u[0].Post("a"), u[0].Post("b"), u[0].Post("c")
		for _, i := range []int{1, 0, 2} {
			u[i].Do("like", a)
		}
		u[1].Do("unlike", a)
		u[1].Do("like", c)
		u[1].Do("like", a)
		u[1].Do("like", b)
		require.Equal(t, []string{"u1", "u2", "u0"}, walk(t, s.Anon, "Post", a, "likers(%s)", "username", 2))
		require.Equal(t, []string{"u0", "u2", "u1"}, walk(t, s.Anon, "Post", a, "likers(order: EARLIEST, %s)", "username", 2))
		require.Equal(t, []string{"b", "a", "c"}, walk(t, u[1], "Viewer", "", "likedPosts(%s)", "body", 2))
		require.IsIncreasing(t, texts(s.Anon.Node(a, "Post", "likers(order: EARLIEST) { edges { since } }").Get("likers.edges.#.since")))
	})
}

func TestADeletedPostTakesItsLikesAlong(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		gone, kept := alice.Post("gone"), alice.Post("kept")
		crowd(s, 2500) // more than one run of the sweep takes
		s.Exec(`INSERT INTO likes SELECT 1, id, now() FROM users WHERE username LIKE 'crowd%';
			UPDATE like_subjects SET count = 2500 WHERE id = 1; UPDATE likes_received SET count = 2500 WHERE user_id = 1`)
		bob.Do("like", gone)
		bob.Do("like", kept)
		is(t, `{"likesReceived": 2502}`, bob.Node(alice.ID, "User", "likesReceived"))

		for range 2 {
			is(t, `{"likesReceived": 1}`, alice.OK("deletePost", V{"id": gone}, "author { likesReceived }").Get("author"))
		}
		require.Equal(t, []string{"kept"}, walk(t, bob, "Viewer", "", "likedPosts(%s)", "body", 5))
		s.AwaitJobs()
		require.EqualValues(t, 1, s.Count(`SELECT count(*) FROM likes`))
		require.EqualValues(t, 1, s.Count(`SELECT sum(count) FROM like_subjects`))
		is(t, `{"likesReceived": 1}`, bob.Node(alice.ID, "User", "likesReceived"))
	})
}

func TestASweepLeavesItsAuthorsTotalFreeForOtherLikes(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	alice.Do("like", alice.Post("gone"))
	s.Exec(`UPDATE like_subjects SET retired = true; UPDATE likes_received SET count = 0`)
	held, err := s.App.DB.Begin(t.Context())
	require.NoError(t, err)
	_, err = held.Exec(t.Context(), `SET LOCAL idle_in_transaction_session_timeout = 0; SELECT FROM likes_received FOR UPDATE`)
	require.NoError(t, err)
	defer func() { require.NoError(t, held.Rollback(t.Context())) }()

	s.Exec(`INSERT INTO river_job (kind, args) VALUES ('like.sweep', '{"subject_id": 1}')`)
	s.AwaitJobs()
	require.Zero(t, s.Count(`SELECT count(*) FROM likes`))
}
