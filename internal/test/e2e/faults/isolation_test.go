//go:build slow

package faults

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// promptly is the time within which a fault that is not a bystander's must let their request be answered.
const promptly = 2 * time.Second

// bystander has a post that nobody else touches. What they do there leaves the history's facts as they were.
type bystander struct {
	*round
	user     *testenv.Client
	post     string
	comments int64
}

func (r *round) newBystander() *bystander {
	user := r.nodes[0].endpoint.Load().User("bystander")
	return &bystander{round: r, user: user, post: user.Post(r.prefix + "aside")}
}

// keepBusy comments, likes and reads on these nodes for that long, and requires right and prompt answers.
func (b *bystander) keepBusy(nodes []*node, lasting time.Duration) {
	for i, began := 0, time.Now(); time.Since(began) < lasting && !b.failed(); i++ {
		n := nodes[i%len(nodes)]
		write := func(name string, input testenv.V, fields string) testenv.Response {
			return b.timed(n, testenv.Mutation(name, fields), testenv.V{"input": input})
		}
		made := write("createComment", testenv.V{"subjectId": b.post, "body": "still here"}, "comment { id post { commentCount } }").Get("data.payload.comment")
		liked := write("like", testenv.V{"id": made.Get("id").Str}, "likeable { likeCount }").Get("data.payload.likeable.likeCount")
		write("unlike", testenv.V{"id": made.Get("id").Str}, "")
		if b.comments++; made.Get("post.commentCount").Int() != b.comments || liked.Int() != 1 {
			b.fail("%s told the bystander %s after comment %d, and that it has %s likes", n.name, made.Raw, b.comments, liked.Raw)
		}
		if status := n.readiness(); status != http.StatusOK {
			b.fail("%s answered /readyz with %d", n.name, status)
		}
		time.Sleep(thinkTime)
	}
}

func (b *bystander) timed(n *node, query string, variables testenv.V) testenv.Response {
	began := time.Now()
	response, err := n.as(b.user).Send(query, variables)
	if took := time.Since(began); err != nil || response.Code() != "" || took > promptly {
		b.fail("%s answered the bystander after %v with %s (%v)", n.name, took, response.Raw, err)
	}
	return response
}

// lockPost holds the rows of a post that the workers like, while a crowd comments on it and bookmarks it.
func lockPost(r *round) {
	b, held := r.newBystander(), pick(r.dice, r.history.posts)
	id := fmt.Sprintf(` WHERE id = (SELECT id FROM posts WHERE body = '%s') FOR UPDATE;`, held.name)
	unlock := testenv.Lock(r.t, r.sql, `SELECT FROM posts`+id+`SELECT FROM like_subjects`+id+`SELECT FROM comment_counts`+id)
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer unlock()
	for i := range 60 {
		user, n := r.history.users[i%userCount], r.nodes[i/userCount%2]
		crowd.Go(func() {
			r.ask(n, user, testenv.Mutation("createComment", ""), testenv.V{"input": testenv.V{"subjectId": held.id, "body": "waits"}})
		})
		crowd.Go(func() { r.ask(n, user, testenv.Mutation("bookmark", ""), testenv.V{"input": testenv.V{"id": held.id}}) })
	}
	r.await("writes to wait for the lock", func() bool { return r.count(`SELECT count(*) FROM pg_locks WHERE NOT granted`) > 0 })
	b.keepBusy(r.nodes[:], 2*promptly)
}

// poisonTask has the search index refuse one post, and requires that the next is found all the same.
func poisonTask(r *round) {
	b := r.newBystander()
	poisoned, healthy := strings.TrimSuffix(r.prefix, "-")+"poisoned", strings.TrimSuffix(r.prefix, "-")+"healthy"
	r.exec(`
		CREATE OR REPLACE FUNCTION refuse_poisoned() RETURNS trigger LANGUAGE plpgsql AS $$
		BEGIN
			ASSERT (SELECT body NOT LIKE '%poisoned' FROM posts WHERE id = NEW.id), 'this post is poisoned';
			RETURN NEW;
		END $$;
		CREATE TRIGGER poison BEFORE INSERT ON search_posts FOR EACH ROW EXECUTE FUNCTION refuse_poisoned()`)
	found := func(word string) bool {
		return b.timed(r.anyNode(), `query ($word: String!) { searchPosts(query: $word) { nodes { id } } }`, testenv.V{"word": word}).
			Get("data.searchPosts.nodes.#").Int() == 1
	}
	tasks := func(args ...string) string {
		output, err := r.anyNode().command(append([]string{"tasks"}, args...)...).CombinedOutput()
		require.NoError(r.t, err, string(output))
		return string(output)
	}
	b.user.Post(poisoned)
	b.user.Post(healthy)
	b.keepBusy(r.nodes[:], promptly/2)
	r.await("the next post to be found", func() bool { return found(healthy) })
	r.await("the task to be set aside", func() bool { return r.count(`SELECT count(*) FROM dead_letters`) == 1 })
	require.Regexp(r.t, `search\t.*this post is poisoned`, tasks("list"))

	r.exec(`DROP TRIGGER poison ON search_posts`)
	require.Contains(r.t, tasks("retry", "--all"), "queued again: 1")
	r.await("the task to be done", func() bool { return found(poisoned) })
}

// cutOneFromRedis requires that the other node keeps its cache, for longer than stale keys may wait.
func cutOneFromRedis(r *round) {
	b, first := r.newBystander(), r.dice.IntN(2)
	cut, other := r.nodes[first], r.nodes[1-first]
	epoch := r.count(`SELECT cache_epoch FROM installation`)
	cut.toRedis.set(condition{cut: true})
	defer cut.toRedis.heal()
	r.await(cut.name+" to miss Redis", func() bool { return cut.misses("Redis") })
	b.keepBusy([]*node{other}, 2*promptly+time.Second)
	r.advance()
	cut.toRedis.heal()
	r.awaitRecovery()
	if r.count(`SELECT cache_epoch FROM installation`) != epoch {
		r.fail("%s emptied the cache for all nodes", cut.name)
	}
}

// beGreedy asks one node for answers that are too large, and for costly events.
func beGreedy(r *round) {
	b, n := r.newBystander(), r.anyNode()
	e := n.endpoint.Load()
	long := e.User("greedy").Post(strings.Repeat("火", 20_000))
	var events, refusals atomic.Int64
	var loops []func(context.Context)
	for range 20 {
		socket := e.Anon.Connect()
		socket.Start("1", `subscription ($id: ID!) { likeCountChanged(ids: [$id]) { likers(first: 100) { nodes { `+
			testenv.Aliases(20, `posts(first: 1) { __typename }`)+` } } } }`, testenv.V{"id": r.history.posts[0].id})
		loops = append(loops, func(ctx context.Context) {
			defer context.AfterFunc(ctx, func() { _ = socket.Conn.CloseNow() })()
			for _, err := socket.Read(); err == nil; _, err = socket.Read() {
				events.Add(1)
			}
		})
	}
	for range 6 {
		loops = append(loops, func(ctx context.Context) {
			for ctx.Err() == nil {
				response, _ := e.Anon.SendUntil(ctx, `query ($ids: [ID!]!) { nodes(ids: $ids) { ... on Post { `+testenv.Aliases(19, "body")+` } } }`,
					testenv.V{"ids": slices.Repeat([]string{long}, 100)})
				if response.Code() == "QUERY_TOO_COMPLEX" {
					refusals.Add(1)
				} else if response.Get("data").Exists() {
					r.fail("%s sent an answer of %d bytes", n.name, len(response.Raw))
				}
			}
		})
	}
	defer background(r.t.Context(), loops)()
	b.keepBusy([]*node{n}, promptly)
	r.advance()
	r.await("the greedy caller to be served and refused", func() bool { return events.Load() >= 20 && refusals.Load() > 0 })
}
