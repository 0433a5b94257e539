package search_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/derived/search"
)

func newestListsEveryMatch(t *testing.T, s *testenv.Site, settle func()) {
	alice, bob := s.User("alice"), s.User("bob")
	// As after an import, the ids are not in the order of time. Pairs share a time, and a run of 700 is bob's.
	s.Exec(`
		INSERT INTO posts (author_id, body, created_at)
		SELECT CASE WHEN n BETWEEN 501 AND 1200 THEN 2 ELSE 1 END, CASE WHEN n % 2 = 0 THEN 'soup ' ELSE 'soup bowl ' END || n,
		       timestamptz '2020-01-01' - (n + 1) / 2 * interval '1 hour'
		FROM generate_series(1, 2400) AS n ORDER BY (n + 1) / 2 * 7 % 1200, n DESC`)
	s.IndexPosts()
	settle()
	alice.Do("block", bob.ID)
	var soups, bowls []string
	for n := 1; n <= 2400; n++ {
		switch {
		case n > 500 && n <= 1200:
		case n%2 == 0:
			soups = append(soups, fmt.Sprint("[soup] ", n))
		default:
			soups, bowls = append(soups, fmt.Sprint("[soup] bowl ", n)), append(bowls, fmt.Sprint("soup [bowl] ", n))
		}
	}
	require.Equal(t, soups, shownIn(t, alice, "NEWEST", "soups", 99))
	require.Equal(t, bowls, shownIn(t, alice, "NEWEST", "bowl", 99))
	require.Empty(t, shownIn(t, alice, "NEWEST", " ", 99))

	best := alice.Try(searchQuery, V{"query": "soup", "first": 1}).Get("data.searchPosts.pageInfo.endCursor").Str
	require.Equal(t, "BAD_USER_INPUT", alice.Try(searchQuery, V{"query": "soup", "order": "NEWEST", "after": best}).Code())
}

func TestNewestCrossesALongRunOfPostsWithoutACommonWord(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	s.User("alice")
	s.Exec(`
		INSERT INTO posts (id, author_id, body, created_at)
		SELECT n, 1, CASE WHEN n = 1 THEN 'soup now' WHEN n = 21000 THEN 'soup then' WHEN n > 21000 THEN 'soup' ELSE 'x' END,
		       timestamptz '2020-01-01' - n * interval '1 minute'
		FROM generate_series(1, 42000) AS n`)
	require.NoError(t, feature.Get[search.Store](s.App.Features).Reindex(t.Context(), func(string, int64, int64) {}))
	var bodies []string
	for variables := (V{"query": "soup", "order": "NEWEST", "first": 3}); len(bodies) < 3; {
		found := s.Anon.Try(searchQuery, variables).Get("data.searchPosts")
		require.True(t, found.Get("pageInfo.hasNextPage").Bool())
		for _, body := range found.Get("edges.#.node.body").Array() {
			bodies = append(bodies, body.Str)
		}
		variables["after"] = found.Get("pageInfo.endCursor").Str
	}
	require.Equal(t, []string{"soup now", "soup then", "soup"}, bodies[:3])
}
