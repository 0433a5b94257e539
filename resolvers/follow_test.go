package resolvers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestFollowsShowFromBothSides(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
		const flags = "isFollowing isFollower isMutual followerCount followingCount"
		const payload = "followable { followerCount isFollowing } follower { followingCount }"
		carol.Do("follow", bob.ID)
		for range 2 {
			is(t, `{"followable": {"followerCount": 2, "isFollowing": true}, "follower": {"followingCount": 1}, "userErrors": []}`,
				alice.OK("follow", V{"id": bob.ID}, payload))
		}
		is(t, `{"isFollowing": true, "isFollower": false, "isMutual": false, "followerCount": 2, "followingCount": 0}`, alice.Node(bob.ID, "User", flags))
		is(t, `{"isFollowing": false, "isFollower": true, "isMutual": false, "followerCount": 0, "followingCount": 1}`, bob.Node(alice.ID, "User", flags))
		bob.Do("follow", alice.ID)
		is(t, `{"isMutual": true}`, alice.Node(bob.ID, "User", "isMutual"))
		is(t, `{"isFollowing": false, "isFollower": false, "isMutual": false, "followerCount": 2, "followingCount": 1}`, s.Anon.Node(bob.ID, "User", flags))

		const relationships = `query ($user: ID!, $others: [ID!]!) { relationships(userId: $user, otherIds: $others) { other { username } isFollowing isFollower isMutual } }`
		is(t, `[{"other": {"username": "carol"}, "isFollowing": false, "isFollower": true, "isMutual": false}, null,
			{"other": {"username": "alice"}, "isFollowing": true, "isFollower": true, "isMutual": true},
			{"other": {"username": "bob"}, "isFollowing": false, "isFollower": false, "isMutual": false}]`,
			s.Anon.Get(relationships, V{"user": bob.ID, "others": []string{carol.ID, "x", alice.ID, bob.ID}}).Get("relationships"))
		is(t, `[null]`, s.Anon.Get(relationships, V{"user": "x", "others": []string{bob.ID}}).Get("relationships"))

		testenv.Parallel(6, 6, func(int) {
			is(t, `{"followable": {"followerCount": 1, "isFollowing": false}, "follower": {"followingCount": 0}, "userErrors": []}`,
				alice.OK("unfollow", V{"id": bob.ID}, payload))
		})
		require.Equal(t, []string{"carol"}, walk(t, s.Anon, "User", bob.ID, "followers(%s)", "username", 5))

		require.Equal(t, "INVALID id", alice.Refusal("follow", V{"id": alice.ID}))
		require.Equal(t, "NOT_FOUND id", alice.Refusal("follow", V{"id": "x"}))
		alice.Do("unfollow", alice.ID)
	})
}

func TestCommonFollowingKeepsTheUsersOrder(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob, u := s.User("alice"), s.User("bob"), s.Users("u", 6)
		for _, i := range []int{3, 0, 4, 1, 2} {
			alice.Do("follow", u[i].ID)
		}
		for _, i := range []int{1, 3, 4, 5} {
			bob.Do("follow", u[i].ID)
		}
		require.Equal(t, []string{"u2", "u1", "u4", "u0", "u3"}, walk(t, bob, "User", alice.ID, "following(%s)", "username", 2))
		require.Equal(t, []string{"u1", "u4", "u3"}, walk(t, bob, "User", alice.ID, "commonFollowing(%s)", "username", 2))
		require.Empty(t, walk(t, s.Anon, "User", alice.ID, "commonFollowing(%s)", "username", 2))
	})
}

func TestTheFollowingCapHoldsUnderConcurrency(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, others := s.User("alice"), s.Users("u", 20)
		crowd(s, 1995)
		s.Exec(`INSERT INTO follows SELECT 1, id, now() FROM users WHERE username LIKE 'crowd%'`)
		recountFollows(t, s)

		nodes, refusals := []*testenv.Endpoint{s.Endpoint, s.AddNode().Endpoint}, make([]string, 20)
		testenv.Parallel(20, 20, func(i int) { refusals[i] = alice.On(nodes[i%2]).Refusal("follow", V{"id": others[i].ID}) })
		var followed, refused []*Client
		for i, refusal := range refusals {
			if refusal == "" {
				followed = append(followed, others[i])
			} else {
				require.Equal(t, "LIMIT_REACHED id", refusal)
				refused = append(refused, others[i])
			}
		}
		require.Len(t, followed, 5)
		is(t, `{"followingCount": 2000}`, alice.Node(alice.ID, "User", "followingCount"))
		is(t, `{"followerCount": 0}`, alice.Node(refused[0].ID, "User", "followerCount"))
		alice.Do("follow", followed[0].ID)
		alice.Do("unfollow", followed[0].ID)
		alice.Do("follow", refused[0].ID)
		require.Len(t, walk(t, alice, "User", alice.ID, "following(%s)", "id", 100), 2000)
	})
}

// celebrity has 10,150 followers, in runs of seven with one time, so that a run spans the cap.
func celebrity(t *testing.T, s *Site) *Client {
	star := s.User("star")
	crowd(s, 10_150)
	s.Exec(`INSERT INTO follows SELECT id, 1, now() - interval '1 day' + (id / 7) * interval '1 second' FROM users WHERE id > 1`)
	recountFollows(t, s)
	return star
}

func TestFollowersPassFromRedisToSQLWithoutASeam(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		star := celebrity(t, s)
		is(t, `{"followerCount": 10150}`, s.Anon.Node(star.ID, "User", "followerCount"))
		s.User("crowd10000").Do("unfollow", star.ID)
		s.User("first").Do("follow", star.ID)
		s.User("second").Do("follow", star.ID)

		want := []string{"second", "first"}
		for i := 10_150; i > 0; i-- {
			if i != 10_000 {
				want = append(want, fmt.Sprint("crowd", i))
			}
		}
		require.Equal(t, want, walk(t, s.Anon, "User", star.ID, "followers(%s)", "username", 97))
	})
}
