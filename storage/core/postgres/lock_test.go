package postgres_test

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

type V = testenv.V

// patient lets a request outwait any lock that a test holds.
const patient = "--operation-timeout=2m"

const lockWaiters = `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`

func awaitLockWaiter(t *testing.T, s *testenv.Site) {
	testenv.Await(t, "a write to wait for the lock", func() bool { return s.Count(lockWaiters) > 0 })
}

func TestALockedPostHoldsUpOnlyThoseWhoWriteToIt(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, patient)
	alice, bob, fans := s.User("alice"), s.User("bob"), s.Users("fan", 40)
	held, free := alice.Post("held"), alice.Post("free")
	doomed := make([]string, len(fans))
	for i, fan := range fans {
		doomed[i] = fan.Comment(held, "to be deleted")
	}
	alice.Do("unbookmark", held) // which makes its row
	unlock := testenv.Lock(t, s.SQL, `
		SELECT FROM posts p, like_subjects l, bookmark_subjects b, comment_counts c WHERE (p.id, l.id, b.id, c.id) = (1, 1, 1, 1) FOR UPDATE`)

	var waiters sync.WaitGroup
	var answered atomic.Int64
	for i, fan := range fans {
		for _, write := range []func(){
			func() { fan.Do("like", held) }, func() { fan.Do("bookmark", held) }, func() { fan.Comment(held, "waits") },
		} {
			waiters.Go(func() {
				write()
				answered.Add(1)
			})
		}
		waiters.Go(func() { // these give up after five seconds
			for {
				if code := fan.Try(testenv.Mutation("deleteComment", ""), V{"input": V{"id": doomed[i]}}).Code(); code != "UNAVAILABLE" {
					assert.Empty(t, code)
					return
				}
			}
		})
	}
	awaitLockWaiter(t, s)

	for range 10 {
		bob.Do("like", free)
		bob.Do("unlike", free)
		bob.Do("bookmark", free)
		bob.Comment(free, "goes through")
		bob.Post("goes through")
		require.Equal(t, 200, s.Anon.Status("/readyz"))
	}
	require.Zero(t, answered.Load())
	require.LessOrEqual(t, s.Count(lockWaiters), int64(3))

	unlock()
	waiters.Wait()
	require.JSONEq(t, `{"likeCount": 40, "bookmarkCount": 40, "commentCount": 40}`, bob.Node(held, "Post", "likeCount bookmarkCount commentCount").Raw)
	s.AwaitJobs()
	require.Empty(t, s.Audit(false))
}

func TestOneUsersLockedRowHoldsUpNobodyElseOnTheSameSubject(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, patient)
	stuck, alice, others := s.User("stuck"), s.User("alice"), s.Users("other", 12)
	alice.Fund(1000)
	stuck.Fund(10)
	packet := alice.SendPacket(130, 13, V{"split": "EQUAL"})
	stuck.SendPacket(10, 1, nil)
	alice.SendPacket(7, 1, nil)
	unlock := testenv.Lock(t, s.SQL, `
		SELECT FROM accounts WHERE kind = 'wallet' AND owner_id = 1 FOR UPDATE; SELECT FROM follow_counts WHERE user_id = 1 FOR UPDATE`)

	var waiters sync.WaitGroup
	waiters.Go(func() { stuck.Do("claimRedPacket", packet) })
	waiters.Go(func() { stuck.Do("follow", alice.ID) })
	awaitLockWaiter(t, s)
	testenv.Parallel(len(others), len(others), func(i int) {
		others[i].Do("claimRedPacket", packet)
		others[i].Do("follow", alice.ID)
	})
	s.Exec(`UPDATE red_packets SET expires_at = now() WHERE share_count = 1`)
	testenv.Await(t, "the refund that needs no locked row", func() bool { return alice.Balance() == 870 })

	unlock()
	waiters.Wait()
	testenv.Await(t, "the other refund", func() bool { return stuck.Balance() == 20 })
	require.EqualValues(t, 13, alice.Node(alice.ID, "User", "followerCount").Get("followerCount").Int())
}

func TestManySubjectsBehindOneLockHoldFewConnections(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, patient)
	alice, bob, carol := s.User("alice"), s.User("bob"), s.User("carol")
	posts, free := make([]string, 100), bob.Post("free")
	testenv.Parallel(len(posts), 8, func(i int) { posts[i] = alice.Post("x") })
	alice.Message(bob, "which makes their mailboxes")
	unlock := testenv.Lock(t, s.SQL, `SELECT FROM likes_received r, mailboxes m WHERE (r.user_id, m.user_id) = (1, 1) FOR UPDATE`)
	var waiters sync.WaitGroup
	for _, post := range posts {
		waiters.Go(func() { bob.Do("like", post) })
	}
	var sent atomic.Bool
	waiters.Go(func() {
		alice.Try(testenv.Mutation("sendMessage", ""), V{"input": V{"recipientId": bob.ID, "body": "waits"}})
		sent.Store(true)
	})
	awaitLockWaiter(t, s)
	time.Sleep(200 * time.Millisecond) // for the message to arrive
	carol.Message(bob, "goes through")
	require.False(t, sent.Load())
	for range 20 {
		require.Less(t, s.Count(lockWaiters), int64(7), "there are seven for writes")
		carol.Do("like", free)
	}
	unlock()
	waiters.Wait()
	require.JSONEq(t, `{"likesReceived": 100}`, bob.Node(alice.ID, "User", "likesReceived").Raw)
}

func TestAnAbandonedWriteDoesNotLandLater(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, patient)
	alice, bob := s.User("alice"), s.User("bob")
	post := alice.Post("x")
	bob.Do("bookmark", post)
	for _, c := range []struct {
		mutation, id, lock, landed string
	}{
		{"like", post, "like_subjects", `SELECT count(*) FROM likes`},
		{"unbookmark", post, "bookmark_subjects", `SELECT 1 - count(*) FROM bookmarks`},
		{"follow", alice.ID, "follow_counts", `SELECT count(*) FROM follows`},
		{"block", alice.ID, "follow_counts", `SELECT count(*) FROM blocks`},
	} {
		unlock := testenv.Lock(t, s.SQL, `SELECT FROM `+c.lock+` FOR UPDATE`)
		ctx, hangUp := context.WithCancel(t.Context())
		go func() { _, _ = bob.SendUntil(ctx, testenv.Mutation(c.mutation, ""), V{"input": V{"id": c.id}}) }()
		awaitLockWaiter(t, s)
		hangUp()
		gaveUp := regexp.MustCompile(`fields=` + c.mutation + ` \S+ code=UNAVAILABLE`)
		testenv.Await(t, "the node to notice", func() bool { return gaveUp.MatchString(s.Log.String()) })
		unlock()

		// Whatever was waiting for those rows gets them before these do.
		s.Exec(`SELECT FROM ` + c.lock + ` FOR UPDATE`)
		alice.Do("unlike", post)
		alice.Do("unbookmark", post)
		alice.Do("unfollow", bob.ID)
		require.Zero(t, s.Count(c.landed), c.mutation)
	}
}

func TestCommentsOnOnePostShareCommitsAndKeepTheirKeys(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, patient)
	alice, fans := s.User("alice"), s.Users("fan", 30)
	post := alice.Post("x")
	parent := alice.Comment(post, "parent")
	alice.Do("block", fans[0].ID)
	unlock := testenv.Lock(t, s.SQL, `SELECT FROM posts FOR UPDATE`)

	answers := make([]string, 3*len(fans))
	var sent sync.WaitGroup
	for i := range answers {
		input := V{"subjectId": []string{post, parent}[i/3%2], "body": "hello", "idempotencyKey": "once"}
		sent.Go(func() {
			payload := fans[i/3].Mutate("createComment", input, "comment { id }")
			answers[i] = payload.Get("comment.id").Str + testenv.RefusalIn(payload)
		})
	}
	awaitLockWaiter(t, s)
	time.Sleep(time.Second) // for the rest to arrive
	unlock()
	sent.Wait()

	for i := 0; i < len(answers); i += 3 {
		require.Equal(t, []string{answers[i], answers[i]}, answers[i+1:i+3], "a retry gets the first call's answer")
	}
	require.Equal(t, "NOT_ALLOWED", answers[0])
	require.JSONEq(t, `{"commentCount": 30}`, alice.Node(post, "Post", "commentCount").Raw)
	require.JSONEq(t, `{"replyCount": 15}`, alice.Node(parent, "Comment", "replyCount").Raw)
	require.EqualValues(t, 30, s.Count(`SELECT count(DISTINCT created_at) FROM comments`))
	require.Less(t, s.Count(`SELECT count(DISTINCT xmin::text) FROM comments`), int64(15))
	require.EqualValues(t, 29, s.Count(`SELECT count(*) FROM idempotency_keys`), "a refused call does not use its key up")
	require.Equal(t, "IDEMPOTENCY_CONFLICT idempotencyKey", fans[1].Refusal("createComment", V{"subjectId": post, "body": "other", "idempotencyKey": "once"}))
	s.AwaitJobs()
	require.Empty(t, s.Audit(false))
}

func TestARequestThatPostgresRefusesFailsAlone(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, patient)
	alice := s.User("alice")
	post := alice.Post("x")
	s.Exec(`ALTER TABLE comments ADD CHECK (body <> '7')`)
	unlock := testenv.Lock(t, s.SQL, `SELECT FROM posts FOR UPDATE`)
	codes := make([]string, 20)
	var sent sync.WaitGroup
	for i := range codes {
		sent.Go(func() {
			codes[i] = alice.Try(testenv.Mutation("createComment", ""), V{"input": V{"subjectId": post, "body": fmt.Sprint(i)}}).Code()
		})
	}
	awaitLockWaiter(t, s)
	unlock()
	sent.Wait()
	require.Equal(t, "INTERNAL", codes[7])
	require.Equal(t, "INTERNAL", strings.Join(codes, ""))
	require.Contains(t, s.Log.Take(), "comments_body_check")
}

func TestSlowReadsAreNoOutage(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--rate-limits=on", "--operation-timeout=3s")
	alice, bob := s.User("alice"), s.User("bob")
	post := alice.Post("x")
	testenv.Lock(t, s.SQL, `LOCK ledger_entries`)
	var slow sync.WaitGroup
	for range 40 {
		slow.Go(func() {
			response := alice.Try(`{ viewer { wallet { entries { nodes { id } } } } }`, nil)
			assert.Equal(t, "UNAVAILABLE", response.Code())
			assert.Contains(t, response.Raw, "ran out of time")
		})
	}
	awaitLockWaiter(t, s)
	require.Equal(t, 200, s.Anon.Status("/readyz"))
	bob.Comment(post, "goes through")
	require.Len(t, bob.Viewer(`sessions { nodes { id } }`).Get("sessions.nodes").Array(), 1)
	require.LessOrEqual(t, s.Count(lockWaiters), int64(4), "one caller has half of the connections for reads")
	slow.Wait()
	require.NotContains(t, s.Log.String(), "away")
}
