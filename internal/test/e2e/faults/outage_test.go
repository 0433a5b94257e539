//go:build slow

package faults

import (
	"crypto/rand"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// waited is less than any timeout of the server, and many times what an answer takes.
	waited = 900 * time.Millisecond

	// In a row of requests, those before a breaker opens may wait. Without one, all would.
	requestsInARow = 60
	mayWait        = 5
)

type outage struct {
	name  string
	begin func() (end func())
}

// requireFewWait sends requests one after another.
func requireFewWait(t *testing.T, request func(i int)) {
	t.Helper()
	slow := 0
	for i := range requestsInARow {
		began := time.Now()
		if request(i); time.Since(began) > waited {
			slow++
		}
		require.LessOrEqual(t, slow, mayWait, "requests go on waiting for a timeout")
	}
}

func TestWithoutRedisRequestsAreAnsweredAndDoNotWait(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "")
	user := c.nodes[0].endpoint.Load().User("ann")
	post := user.Post("hello")
	for _, o := range []outage{
		{"frozen", c.freezeRedis},
		{"killed", func() func() { c.killRedis(); return c.startRedis }},
	} {
		t.Log(o.name)
		func() {
			defer o.begin()()
			requireFewWait(t, func(i int) {
				liked := (i + 1) % 2
				c.nodes[i/2%2].as(user).Do([]string{"unlike", "like"}[liked], post)
				for _, n := range c.nodes {
					got := n.as(user).Node(post, "Post", "isLiked likeCount")
					require.EqualValues(t, []int{liked, liked}, []int{int(got.Get("isLiked").Int()), int(got.Get("likeCount").Int())})
				}
			})
			require.True(t, c.nodes[0].ready(), "a node without Redis is still ready")
		}()
		c.awaitRecovery()
		c.awaitJobs()
	}
}

func TestWithoutPostgresWritesAreRefusedQuicklyUntilItIsBack(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "")
	n := c.nodes[0]
	e := n.endpoint.Load()
	ann, bob := e.User("ann"), e.User("bob")
	ann.Fund(1000)
	post, packet := ann.Post("hello"), ann.SendPacket(10, 10, nil)
	writes := []struct {
		by    *testenv.Client
		name  string
		input testenv.V
	}{
		{bob, "like", testenv.V{"id": post}},
		{bob, "follow", testenv.V{"id": ann.ID}},
		{bob, "claimRedPacket", testenv.V{"id": packet}},
		{bob, "createPost", testenv.V{"body": "hello"}},
		{ann, "sendRedPacket", testenv.V{"totalAmount": 1, "shareCount": 1, "idempotencyKey": "send"}},
		{e.Admin, "creditWallet", testenv.V{"userId": bob.ID, "amount": 1, "idempotencyKey": "credit"}},
	}

	for _, o := range []outage{
		{"killed", func() func() { c.killPostgres(); return c.recoverPostgres }},
		{"black-holed", func() func() {
			return c.conditionLinks(func(n *node) *link { return n.toPostgres }, condition{stall: true})
		}},
	} {
		t.Log(o.name)
		end := o.begin()
		requireFewWait(t, func(i int) {
			w := writes[i%len(writes)]
			response := w.by.Try(testenv.Mutation(w.name, ""), testenv.V{"input": w.input})
			require.Equal(t, "UNAVAILABLE", response.Code(), "%s: %s", w.name, response.Raw)
		})
		require.Equal(t, http.StatusServiceUnavailable, n.readiness())
		c.awaitMissed("PostgreSQL")
		time.Sleep(2 * time.Second) // for the job queue to poll in vain several times
		end()

		c.awaitRecovery()
		log := n.takeLog()
		require.Equal(t, 1, strings.Count(log, "PostgreSQL is away;"), log)
		requireNoErrorRepeats(t, log)
		for _, w := range writes {
			w.by.OK(w.name, w.input, "")
		}
		bob.Do("unlike", post) // a change, and so a job, whatever the last outage left
		c.awaitJobs()
	}
}

func requireNoErrorRepeats(t *testing.T, log string) {
	seen := make(map[string]bool)
	for line := range strings.Lines(log) {
		if _, rest, isError := strings.Cut(line, `level=ERROR msg="`); isError {
			message, _, _ := strings.Cut(rest, `"`)
			require.False(t, seen[message] || message == "internal error", log)
			seen[message] = true
		}
	}
}

func TestAHeldLockAndACrowdBehindItAreNoOutage(t *testing.T) {
	t.Parallel()
	c := newCluster(t, "")
	n := c.nodes[0]
	e := n.endpoint.Load()
	user := e.User("ann")
	user.Fund(1)

	// The queues' tables too, so that as little as possible comes back from the database.
	holder, err := c.sql.Begin(t.Context())
	require.NoError(t, err)
	defer func() { _ = holder.Rollback(t.Context()) }()
	_, err = holder.Exec(t.Context(), `LOCK accounts, river_job, outbox`)
	require.NoError(t, err)

	var credits sync.WaitGroup
	for range 4 * poolSize {
		credits.Go(func() {
			input := testenv.V{"userId": user.ID, "amount": 1, "idempotencyKey": rand.Text()}
			response, err := e.Admin.Send(testenv.Mutation("creditWallet", ""), testenv.V{"input": input})
			assert.NoError(t, err)
			assert.Contains(t, []string{"", "UNAVAILABLE"}, response.Code())
		})
	}
	c.await("the credits to wait", func() bool {
		return c.count(`SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'accounts'::regclass`) > 0
	})
	time.Sleep(postgres.Timeout + time.Second) // so that statements time out as well
	require.True(t, n.ready())
	require.NoError(t, holder.Rollback(t.Context()))
	credits.Wait()

	require.NotContains(t, c.logs(), "PostgreSQL is away")
	user.Fund(1)
}
