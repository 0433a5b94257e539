//go:build slow

package production

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

type V = testenv.V

func TestMain(m *testing.M) { testenv.Main(m) }

// crowd likes, unlikes and is credited through any of some nodes, and retries until it is answered.
type crowd struct {
	t     *testing.T
	env   []string
	nodes []atomic.Pointer[testenv.Process]
	post  string
	users []*testenv.Client
	stop  func()

	// Each user has made so many rounds. In each they got 1, and in the odd ones liked the post.
	rounds       []int64
	acknowledged atomic.Int64
}

func newCrowd(t *testing.T, nodes int, env ...string) *crowd {
	c := &crowd{t: t, env: append(env, "RENAO_RATE_LIMITS=off", "RENAO_LOG_LEVEL=warn"), nodes: make([]atomic.Pointer[testenv.Process], nodes)}
	for i := range nodes {
		c.start(i)
	}
	c.users = c.node(0).Users("user", 8)
	c.post, c.rounds = c.users[0].Post("x"), make([]int64, len(c.users))
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	for i, user := range c.users {
		running.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
				c.rounds[i]++
				c.write(user.Token, []string{"unlike", "like"}[c.rounds[i]%2], V{"id": c.post})
				c.write(testenv.AdminToken, "creditWallet", V{"userId": user.ID, "amount": 1, "idempotencyKey": fmt.Sprint(i, "-", c.rounds[i])})
			}
		})
	}
	c.stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(c.stop)
	c.advance()
	return c
}

func (c *crowd) node(i int) *testenv.Process { return c.nodes[i].Load() }
func (c *crowd) start(i int)                 { c.nodes[i].Store(testenv.Start(c.t, testenv.Command(c.t, c.env))) }

func (c *crowd) write(token, name string, input V) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline) && c.t.Context().Err() == nil; time.Sleep(20 * time.Millisecond) {
		response, err := c.node(rand.IntN(len(c.nodes))).WithToken(token).Send(testenv.Mutation(name, ""), V{"input": input})
		if err == nil && response.Code() != "UNAVAILABLE" {
			assert.Equal(c.t, `{"data":{"payload":{"userErrors":[]}}}`, response.Raw)
			c.acknowledged.Add(1)
			return
		}
	}
	assert.Error(c.t, c.t.Context().Err(), "%s was never acknowledged", name)
}

func (c *crowd) advance() {
	c.t.Helper()
	target := c.acknowledged.Load() + 200
	testenv.Await(c.t, "writes to be acknowledged", func() bool { return c.acknowledged.Load() >= target })
}

// verify holds every node, and the audit, to what was acknowledged, and returns the post's likeCount.
func (c *crowd) verify() (likes int64) {
	c.stop()
	var version int64
	for _, n := range c.rounds {
		likes, version = likes+n%2, version+n
	}
	for i := range c.nodes {
		for u, user := range c.users {
			want := fmt.Sprintf(`{"data":{"post":{"likeCount":%d,"likeVersion":%d,"isLiked":%t},"viewer":{"wallet":{"balance":"%d"}}}}`, likes, version, c.rounds[u]%2 == 1, c.rounds[u])
			require.EventuallyWithT(c.t, func(t *assert.CollectT) {
				got, _ := user.On(c.node(i).Endpoint).Send(`query ($id: ID!) { post(id: $id) { likeCount likeVersion isLiked } viewer { wallet { balance } } }`, V{"id": c.post})
				assert.Equal(t, want, got.Raw)
			}, 10*time.Second, 20*time.Millisecond)
		}
	}
	report, err := testenv.Command(c.t, c.env, "audit").CombinedOutput()
	require.NoError(c.t, err, string(report))
	return likes
}

func TestARollingRestartOfThreeNodesFailsNoRequest(t *testing.T) {
	redis, _ := testenv.Redis(t, t.TempDir())
	c := newCrowd(t, 3, testenv.Env(testenv.Database(t), redis.URL)...)
	const watch = `subscription ($ids: [ID!]!) { likeCountChanged(ids: $ids) { likeCount } }`
	for i := range c.nodes {
		socket, closed := c.users[0].On(c.node(i).Endpoint).Connect(), make(chan int)
		socket.Start("1", watch, V{"ids": []string{c.post}})
		go func() { closed <- c.node(i).Signal(os.Interrupt) }()
		require.Equal(t, []int{1001, 0}, []int{socket.CloseCode(), <-closed})
		c.advance()
		c.start(i)
	}
	likes := c.verify()
	require.Equal(t, likes, c.users[0].On(c.node(0).Endpoint).OverSocket(watch, V{"ids": []string{c.post}}).Next().Get("likeCount").Int())
}
