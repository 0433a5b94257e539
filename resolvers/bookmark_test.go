package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestBookmarksAreCountedAndListedForTheirOwner(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		one, two, three := alice.Post("one"), alice.Post("two"), alice.Post("three")
		const fields = "bookmarkCount isBookmarked"
		is(t, `{"bookmarkCount": 0, "isBookmarked": false}`, bob.Node(one, "Post", fields))
		bob.Do("unbookmark", one)
		for _, post := range []string{two, three, one, one} {
			is(t, `{"bookmarkCount": 1, "isBookmarked": true}`, bob.OK("bookmark", V{"id": post}, "post {"+fields+"}").Get("post"))
		}
		is(t, `{"bookmarkCount": 1, "isBookmarked": false}`, alice.Node(one, "Post", fields))
		is(t, `{"bookmarkCount": 0, "isBookmarked": false}`, bob.OK("unbookmark", V{"id": three}, "post {"+fields+"}").Get("post"))
		require.Equal(t, []string{"one", "two"}, walk(t, bob, "Viewer", "", "bookmarks(%s)", "body", 1))
		require.Empty(t, walk(t, alice, "Viewer", "", "bookmarks(%s)", "body", 1))
		require.Equal(t, "NOT_FOUND id", bob.Refusal("bookmark", V{"id": bob.Comment(one, "x")}))
		require.Empty(t, s.Audit(false))
	})
}

func TestFollowingAPostIsApartFromFollowingUsers(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		post := alice.Post("x")
		const changed = "followable { __typename followerCount isFollowing } follower { followingCount }"
		for range 2 {
			is(t, `{"followable": {"__typename": "Post", "followerCount": 1, "isFollowing": true}, "follower": {"followingCount": 0}, "userErrors": []}`,
				bob.OK("follow", V{"id": post}, changed))
		}
		carol.Do("follow", post)
		require.Equal(t, []string{"carol", "bob"}, walk(t, s.Anon, "Post", post, "followers(%s)", "username", 1))
		is(t, `{"__typename": "Post", "followerCount": 1, "isFollowing": false}`, bob.OK("unfollow", V{"id": post}, changed).Get("followable"))
		is(t, `{"followerCount": 0}`, s.Anon.Node(alice.ID, "User", "followerCount"))
		require.Empty(t, s.Audit(false))
	})
}
