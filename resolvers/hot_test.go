package resolvers_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const hotPage = `query ($first: Int!, $after: String) { posts(order: HOT, first: $first, after: $after) {
	edges { cursor node { body isLiked } } pageInfo { hasNextPage endCursor } } }`

func TestTheHotListFollowsItsFormulaWithPinnedPostsFirst(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		posts := map[string]string{}
		for _, name := range []string{"pinned", "featured", "commented", "liked", "bookmarked", "deleted", "plain"} {
			posts[name] = alice.Post(name)
		}
		s.Exec(`UPDATE posts SET created_at = '2030-01-10T00:00:00Z'::timestamptz - CASE body WHEN 'pinned' THEN interval '9 days' WHEN 'featured' THEN '1 day' ELSE '0' END`)
		s.Admin.Do("pinPost", posts["pinned"])
		s.Admin.Do("featurePost", posts["featured"])
		comment := bob.Comment(posts["commented"], "x")
		for _, fan := range []*Client{alice, bob} {
			fan.Do("like", posts["liked"])
		}
		bob.Do("bookmark", posts["bookmarked"])
		alice.Do("deletePost", posts["deleted"])
		s.AwaitJobs()
		hot := func() []string { return walk(t, bob, "", "", "posts(order: HOT, %s)", "body", 2) }
		require.Equal(t, []string{"pinned", "commented", "featured", "liked", "bookmarked", "plain"}, hot())
		const days = 21_924 * 1_000_000_000
		for name, score := range map[string]int64{"plain": days, "commented": days + 1e9, "featured": days + 875_061_263, "liked": days + 602_059_991} {
			require.Equal(t, score, s.Count(`SELECT score FROM hot_scores JOIN posts ON id = post_id WHERE body = $1 ORDER BY until DESC LIMIT 1`, name), name)
		}

		before := s.Count(`SELECT number FROM hot_ranking`)
		bob.Do("deleteComment", comment)
		bob.Do("unlike", posts["liked"])
		s.Admin.Do("unpinPost", posts["pinned"])
		is(t, `[false, false, false, false]`, bob.Get(hotPage, V{"first": 4}).Get("posts.edges.#.node.isLiked"))
		s.AwaitJobs()
		require.Equal(t, []string{"featured", "bookmarked", "liked", "plain", "commented", "pinned"}, hot())
		require.EqualValues(t, 3, s.Count(`SELECT count(*) FROM hot_scores WHERE since > $1`, before), "only those that changed")
		require.Empty(t, s.Audit(false))
	})
}

func TestPagingWhileScoresMoveKeepsToOneRanking(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice, posts := s.User("alice"), make([]string, 350)
	testenv.Parallel(len(posts), 4, func(i int) { posts[i] = alice.Post(fmt.Sprint(i)) })
	for _, post := range posts[:5] {
		alice.Do("like", post)
	}
	s.AwaitJobs()
	want := walk(t, s.Anon, "", "", "posts(order: HOT, %s)", "body", 100)
	require.Len(t, want, len(posts))

	other, stale := s.AddNode().Anon, ""
	var got []string
	for variables, i := (V{"first": 80}), 0; ; i++ {
		page := []*Client{s.Anon, other}[i%2].Get(hotPage, variables).Get("posts")
		got = append(got, texts(page.Get("edges.#.node.body"))...)
		if variables["after"] = page.Get([]string{"pageInfo.endCursor", "edges.79.cursor"}[i%2]).Str; !page.Get("pageInfo.hasNextPage").Bool() {
			break
		}
		stale = variables["after"].(string)
		alice.Do("unlike", posts[i])
		alice.Comment(posts[10+i], "x")
		alice.Post("new")
		s.AwaitJobs()
	}
	require.Equal(t, want, got)
	require.NotEqual(t, want[:10], walk(t, s.Anon, "", "", "posts(order: HOT, %s)", "body", 100)[:10])

	s.Exec(`UPDATE hot_ranking SET number = number + 3600e6`) // an hour on
	alice.Post("newer")
	s.AwaitJobs()
	require.Zero(t, s.Count(`SELECT count(*) FROM hot_scores WHERE until < 9e18`))
	left := slices.DeleteFunc(want[320:], func(body string) bool { return slices.Contains([]string{"10", "11", "12", "13"}, body) })
	require.Equal(t, left, texts(s.Anon.Get(hotPage, V{"first": 100, "after": stale}).Get("posts.edges.#.node.body")), "an old cursor loses only what has moved")
	for _, cursor := range []string{stale[:22], stale[:23] + stale[:22], s.Anon.Get(`{ posts { pageInfo { endCursor } } }`, nil).Get("posts.pageInfo.endCursor").Str} {
		require.Equal(t, "BAD_USER_INPUT", s.Anon.Try(hotPage, V{"first": 1, "after": cursor}).Code())
	}
}

func TestTheHotListMovesByItselfAndItsFrontIsCached(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--hot-interval=1s")
	alice := s.User("alice")
	liked := alice.Post("liked")
	alice.Post("newer")
	alice.Do("like", liked)
	testenv.Await(t, "the periodic job", func() bool {
		return s.Anon.Try(hotPage, V{"first": 2}).Get("data.posts.edges.#.node.body").Raw == `["liked","newer"]`
	})
	s.AwaitJobs()
	s.AddNode().Anon.Get(hotPage, V{"first": 2}) // the first node may answer from its process
	other := s.AddNode()
	statements, _ := other.Trips.During(func() { other.Anon.Get(hotPage, V{"first": 2}) })
	require.NotContains(t, fmt.Sprint(statements), "hot_")
}
