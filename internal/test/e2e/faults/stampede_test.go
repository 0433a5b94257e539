//go:build slow

package faults

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// poolSize is the number of connections that a node has for requests, by default.
const poolSize = 16

func TestAColdCacheDoesNotStampedeTheDatabase(t *testing.T) {
	const posts, readers, reads = 20, 200, 2000
	s := testenv.NewSite(t, testenv.Warm)
	user := s.User("ann")
	ids := make([]string, posts)
	for i := range ids {
		ids[i] = user.Post("hello")
		user.Do("like", ids[i])
	}
	s.AwaitJobs()
	s.AwaitFills()
	time.Sleep(time.Second) // the in-process layer forgets the posts
	require.NoError(t, s.RawRedis.FlushAll(t.Context()).Err())

	statements, _ := s.Trips.WithJobs(func() {
		testenv.Parallel(reads, readers, func(i int) {
			response, err := user.Send(`query ($id: ID!) { post(id: $id) { isLiked likeCount } }`, testenv.V{"id": ids[i%posts]})
			assert.NoError(t, err)
			assert.JSONEq(t, `{"data": {"post": {"isLiked": true, "likeCount": 1}}}`, response.Raw)
		})
		s.AwaitFills()
	})
	count := func(text string) (n int) {
		for _, statement := range statements {
			if strings.Contains(statement.SQL, text) {
				n++
			}
		}
		return n
	}
	fills := count("SELECT user_id FROM likes WHERE subject_id = $1") // each reads its members once
	postLoads, sessionLoads := count("FROM posts"), count("FROM sessions")
	t.Logf("%d reads: %d statements, %d fills, %d post loads, %d session loads", reads, len(statements), fills, postLoads, sessionLoads)

	// The reconciler's first run may read each mirror's members too.
	require.GreaterOrEqual(t, fills, posts, "the cache was not cold")
	require.LessOrEqual(t, fills, 2*posts, "a mirror is filled once, however many miss it")
	require.Positive(t, postLoads, "the cache was not cold")
	require.LessOrEqual(t, postLoads, posts, "an object is loaded once, however many miss it")
	require.Equal(t, 1, sessionLoads)
	require.LessOrEqual(t, s.App.DB.Stat().NewConnsCount(), int64(poolSize/2), "half are for reads")
}
