package resolvers_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func feed(t *testing.T, c *Client, size int) []string {
	t.Helper()
	return walk(t, c, "Viewer", "", "feed(%s)", "body", size)
}

func TestTheFeedFollowsFollowsBlocksAndDeletionsAtOnce(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		require.Empty(t, feed(t, alice, 2))
		bob.Post("b1")
		carol.Post("c1")
		alice.On(s.AddNode().Endpoint).Post("a1")
		require.Equal(t, []string{"a1"}, feed(t, alice, 2), "an author sees their own post at once")
		alice.Do("follow", bob.ID)
		alice.Do("follow", carol.ID)
		require.Equal(t, []string{"a1", "c1", "b1"}, feed(t, alice, 2))
		second := bob.Post("b2")
		s.User("stranger").Post("s1")
		s.AwaitJobs()
		require.Equal(t, []string{"b2", "a1", "c1", "b1"}, feed(t, alice, 2))
		require.Empty(t, s.Audit(false))

		bob.Do("deletePost", second)
		require.Equal(t, []string{"a1", "c1", "b1"}, feed(t, alice, 2))
		bob.Post("b3")
		alice.Do("unfollow", bob.ID)
		require.Equal(t, []string{"a1", "c1"}, feed(t, alice, 2))
		s.AwaitJobs()
		carol.Do("block", alice.ID)
		require.Equal(t, []string{"a1"}, feed(t, alice, 2))
		require.Empty(t, s.Audit(false))
	})
}

// backlog gives each author posts in SQL, in turn and a second apart but for ties, and returns their
// bodies, the newest first.
func backlog(s *Site, n int, authors ...string) (bodies []string) {
	s.Exec(`
		WITH made AS (
			INSERT INTO posts (author_id, body, created_at)
			SELECT users.id, 'old' || i, now() - interval '1 hour' + i / 3 * interval '1 second'
			FROM generate_series(0, $1 - 1) AS i JOIN users ON username = ($2::text[])[i % cardinality($2) + 1]
			ORDER BY i RETURNING id, author_id)
		INSERT INTO like_subjects (id, kind, owner_id) SELECT id, 'post', author_id FROM made`, n, authors)
	s.IndexPosts()
	for i := n - 1; i >= 0; i-- {
		bodies = append(bodies, fmt.Sprint("old", i))
	}
	return bodies
}

func TestTheFeedMergesPushedAndPulledAuthorsAndRunsPastItsInbox(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		star, alice, bob := celebrity(t, s), s.User("alice"), s.User("bob")
		s.Exec(`UPDATE follows SET followed_at = followed_at - interval '1 day'`)
		alice.Do("follow", star.ID)
		alice.Do("follow", bob.ID)
		want := backlog(s, 900, "star", "bob", "star", "alice", "bob")
		require.Equal(t, want, feed(t, alice, 70))

		const query = `query ($after: String) { viewer { feed(first: 2, after: $after) { nodes { body } pageInfo { endCursor } } } }`
		after := alice.Get(query, nil).Get("viewer.feed.pageInfo.endCursor").Str
		star.Post("pulled")
		bob.Post("pushed")
		s.AwaitJobs()
		require.Equal(t, want[2:4], texts(alice.Get(query, V{"after": after}).Get("viewer.feed.nodes.#.body")), "posting between two pages")
		require.Equal(t, append([]string{"pushed", "pulled"}, want...), feed(t, alice, 100))
		require.Empty(t, s.Audit(false))
		if s.Mode != testenv.Warm {
			return
		}

		inboxes := s.RedisKeys("feed:*")
		require.Len(t, inboxes, 1, "only who reads has an inbox")
		require.EqualValues(t, 251, s.RawRedis.ZCard(t.Context(), inboxes[0]).Val(), "250 posts and the header")
		require.Positive(t, s.RawRedis.TTL(t.Context(), inboxes[0]).Val())
		sql, _ := warmTrips(s, func() { alice.Try(query, nil) })
		require.Empty(t, sql)
	})
}

func TestAnAuthorWhoBecomesFamousStaysInOlderInboxes(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	star, early := s.User("star"), s.User("early")
	early.Do("follow", star.ID)
	star.Post("unknown")
	require.Equal(t, []string{"unknown"}, feed(t, early, 5))

	crowd(s, 10_000)
	s.Exec(`INSERT INTO follows SELECT id, 1, now() FROM users WHERE id > 2; UPDATE follow_counts SET follower_count = 10001 WHERE user_id = 1`)
	late := s.User("late")
	late.Do("follow", star.ID)
	require.Equal(t, []string{"unknown"}, feed(t, late, 5))
	star.Post("famous")
	s.AwaitJobs()
	require.Equal(t, []string{"famous", "unknown"}, feed(t, early, 5))
	require.Equal(t, []string{"famous", "unknown"}, feed(t, late, 5))
}

func TestInboxesFilledWhilePostsAndFollowsRaceMissNothing(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	authors, readers := s.Users("author", 4), s.Users("reader", 6)
	testenv.Parallel(240, 8, func(i int) {
		switch reader, author := readers[i/4%6], authors[i/24%4]; i % 4 {
		case 0:
			authors[i/4%4].Post(fmt.Sprint(i))
		case 1:
			reader.Do([]string{"follow", "unfollow", "follow"}[i/96], author.ID)
		default:
			reader.Try(`{ viewer { feed { nodes { id } } } }`, nil)
		}
	})
	s.AwaitJobs()
	require.Empty(t, s.Audit(false))
	for _, reader := range readers {
		following := walk(t, reader, "User", reader.ID, "following(%s)", "id", 10)
		var want []string
		for _, post := range s.Anon.Get(`{ posts(first: 100) { nodes { body author { id } } } }`, nil).Get("posts.nodes").Array() {
			if slices.Contains(following, post.Get("author.id").Str) {
				want = append(want, post.Get("body").Str)
			}
		}
		require.NotEmpty(t, want)
		require.Equal(t, want, feed(t, reader, 100))
	}
}
