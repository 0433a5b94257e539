package resolvers_test

import (
	"fmt"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// A deadlock would fail a request with INTERNAL, which every call here refuses.
func TestAMixOfAllWritesFromTwoNodesMeetsNoDeadlock(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		nodes, users := []*testenv.Endpoint{s.Endpoint, s.AddNode().Endpoint}, s.Users("u", 5)
		var mu sync.Mutex
		var posts, packets []string
		for _, u := range users {
			u.Fund(10_000)
			posts, packets = append(posts, u.Post("x")), append(packets, u.SendPacket(10, 3, nil))
		}
		testenv.Parallel(1000, 32, func(i int) {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			slot, node, key := random.IntN(5), nodes[i%2], fmt.Sprint(i)
			c, owner := users[random.IntN(5)].On(node), users[slot].On(node)
			mu.Lock()
			post, packet := posts[slot], packets[slot]
			mu.Unlock()
			replace := func(list []string, id string) {
				mu.Lock()
				defer mu.Unlock()
				list[slot] = id
			}
			switch action := random.IntN(20); {
			case action < 6:
				c.Mutate([]string{"like", "like", "unlike"}[action%3], V{"id": post}, "")
			case action < 11:
				c.Mutate([]string{"follow", "unfollow"}[action%2], V{"id": owner.ID}, "")
			case action < 15:
				c.Mutate("claimRedPacket", V{"id": packet}, "")
			case action < 17:
				sent := owner.Mutate("sendRedPacket", V{"idempotencyKey": key, "totalAmount": 10, "shareCount": 4, "expiresInSeconds": 1,
					"postId": []any{post, nil}[action%2]}, "redPacket { id }")
				if id := sent.Get("redPacket.id").Str; id != "" {
					replace(packets, id)
				}
			case action == 17:
				node.Admin.OK([]string{"creditWallet", "debitWallet"}[i%2], V{"userId": c.ID, "amount": 1, "idempotencyKey": key}, "")
			case action == 18:
				owner.Mutate("updatePost", V{"id": post, "body": key}, "")
				owner.OK("updateProfile", V{"bio": key}, "")
			case i%8 == 0:
				require.Empty(t, s.Audit(false), "writes in progress are no differences")
			default:
				replace(posts, owner.Post(key))
				owner.Do("deletePost", post)
			}
		})
		s.AwaitJobs()
		require.Zero(t, s.Count(`SELECT deadlocks FROM pg_stat_database WHERE datname = current_database()`))
		require.Empty(t, s.Audit(false))
		for _, u := range users {
			var followers, following, received int64
			require.NoError(t, s.SQL.QueryRow(t.Context(), `SELECT
				(SELECT count(*) FROM follows WHERE followee_id = u.id), (SELECT count(*) FROM follows WHERE follower_id = u.id),
				(SELECT count(*) FROM likes JOIN posts p ON p.id = subject_id WHERE author_id = u.id)
				FROM users u WHERE username = $1`, u.Name).Scan(&followers, &following, &received))
			is(t, fmt.Sprintf(`{"followerCount": %d, "followingCount": %d, "likesReceived": %d}`, followers, following, received),
				u.Node(u.ID, "User", "followerCount followingCount likesReceived"))
		}
	})
}

func TestAMixOfCommunityWritesFromTwoNodesMeetsNoDeadlock(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	users, nodes := s.Users("u", 4), []*testenv.Endpoint{s.Endpoint, s.AddNode().Endpoint}
	var posts, comments []string
	for i := range 12 {
		posts = append(posts, users[i%4].Promote("MODERATOR").Post("x"))
		comments = append(comments, users[(i+1)%4].Comment(posts[i], "x"))
	}
	testenv.Parallel(600, 12, func(i int) {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		u, other, n := users[random.IntN(4)].On(nodes[i%2]), users[random.IntN(4)], i/50
		steps := []struct {
			mutation string
			input    V
		}{
			{"like", V{"id": posts[n]}}, {"like", V{"id": comments[n]}}, {"unlike", V{"id": comments[n]}}, {"bookmark", V{"id": posts[n]}},
			{"follow", V{"id": posts[n]}}, {"follow", V{"id": other.ID}}, {"pinPost", V{"id": posts[n]}}, {"markNotificationsRead", V{}},
			{"block", V{"id": other.ID}}, {"unblock", V{"id": other.ID}}, {"unblock", V{"id": other.ID}},
			{"createComment", V{"subjectId": comments[n], "body": "x"}}, {"sendMessage", V{"recipientId": other.ID, "body": "x"}},
			{"deleteComment", V{"id": comments[n]}}, {"deletePost", V{"id": posts[n]}},
		}
		step := steps[random.IntN(len(steps)-2*min(1, (49-i%50)/15))] // deletions come late in each post's turn
		u.Mutate(step.mutation, step.input, "")
	})
	s.AwaitJobs()
	require.Positive(t, s.Count(`SELECT count(*) FROM comments WHERE answers_id > 0`))
	require.Empty(t, s.Audit(false))
}
