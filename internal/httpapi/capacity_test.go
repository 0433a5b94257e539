package httpapi_test

import (
	"fmt"
	"net"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const tooComplex = "QUERY_TOO_COMPLEX"

func TestAnAnswerIsBoundedInBytesHoweverItIsWritten(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	for name, body := range map[string]string{"Chinese": strings.Repeat("火", 20_000), "escaped": "x" + strings.Repeat("\x01", 9_999)} {
		ids := V{"ids": slices.Repeat([]string{alice.Post(body)}, 100)}
		for _, more := range []string{"", "likers(first: 0) { __typename }"} { // a resolver leaves the post to the generated code
			ask := func(aliases int) testenv.Response {
				return s.Anon.Try(`query ($ids: [ID!]!) { nodes(ids: $ids) { ... on Post { `+testenv.Aliases(aliases, "body")+more+` } } }`, ids)
			}
			require.Equal(t, body, ask(1).Get("data.nodes.99.a0").Str, name)
			refused := ask(18)
			require.Equal(t, tooComplex, refused.Code(), name)
			require.Contains(t, refused.Raw, "bytes")
			require.Less(t, len(refused.Raw), 1000)
		}
	}
}

func TestTypeNamesCountTowardsAnAnswer(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--max-answer-bytes=50000")
	ids := V{"ids": slices.Repeat([]string{s.User("alice").Post("x")}, 100)}
	query := `query ($ids: [ID!]!) { nodes(ids: $ids) { ... on Post { ` + testenv.Aliases(90, "__typename") + ` likers(first: 0) { __typename } } } }`
	require.Equal(t, tooComplex, s.Anon.Try(query, ids).Code())
}

func TestOnlyTheCallerWhoHoldsTheirShareOfMemoryIsRefusedAndTheirEventsWait(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--rate-limits=on")
	greedy, neighbour := s.User("greedy"), s.User("neighbour")
	post := V{"id": neighbour.Post(strings.Repeat("x", 15_000))} // which is read for free, and takes a share to write
	events := greedy.OverSocket(`subscription ($id: ID!) { likeCountChanged(ids: [$id]) { likeCount ... on Post { body } } }`, post)
	events.Next()
	const read = `query ($id: ID!) { post(id: $id) { body } }`

	var stalled []net.Conn
	for size := 400_000; size > 16<<10; {
		body := strings.Repeat(" ", size)
		if greedy.Try(ping, V{"unused": body[:size/4]}).Code() == "UNAVAILABLE" {
			size = size * 2 / 3
			continue
		}
		require.Less(t, len(stalled), 100)
		stalled = append(stalled, dial(t, s, "POST /graphql HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\nContent-Length: 999999\r\n"+
			"Authorization: "+greedy.Token+"\r\n\r\n"+body))
	}
	require.Equal(t, "UNAVAILABLE", greedy.Try(read, post).Code())
	require.Empty(t, neighbour.Try(read, V{"id": post["id"], "unused": strings.Repeat("x", 100_000)}).Code())

	neighbour.Do("like", post["id"].(string))
	time.Sleep(500 * time.Millisecond) // for the event to be refused
	for _, conn := range stalled {
		require.NoError(t, conn.Close())
	}
	require.EqualValues(t, 1, events.Next().Get("likeCount").Int())
}

func TestAnEventIsBoundedInBytesAndEndsItsSubscription(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--max-answer-bytes=50000")
	post := V{"id": s.User("alice").Post(strings.Repeat("x", 20_000))}
	for name, subscribe := range testenv.Transports {
		watch := func(aliases int) *testenv.Subscription {
			return subscribe(s.Anon, `subscription ($id: ID!) { likeCountChanged(ids: [$id]) { ... on Post { `+testenv.Aliases(aliases, "body")+` } } }`, post)
		}
		require.Len(t, watch(2).Next().Get("a1").Str, 20_000, name)
		require.Equal(t, tooComplex, watch(3).Result().Code(), name)
	}
}

func TestWhatAnOperationReadsIsBoundedEvenIfItIsNotAskedFor(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *testenv.Site) {
		alice, bob := s.User("alice"), s.User("bob")
		small := bob.Post("small")
		s.Exec(`INSERT INTO posts (author_id, body) SELECT 1, repeat('x', 700000) FROM generate_series(1, 60)`)
		page := func(first int) testenv.Response {
			return alice.Try(`query ($n: Int!) { user(username: "alice") { posts(first: $n) { nodes { id } } } }`, V{"n": first})
		}
		require.Equal(t, tooComplex, page(60).Code())
		require.Len(t, page(8).Get("data.user.posts.nodes").Array(), 8)
		require.Equal(t, "small", bob.Node(small, "Post", "body").Get("body").Str)
	})
}

func TestARequestThatWouldDecodeToTooMuchIsRefused(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	objects := V{"unused": slices.Repeat([]V{{}}, 300_000)}
	require.Equal(t, tooComplex, s.Anon.Try(ping, objects).Code())
	require.Empty(t, s.Anon.Try(ping, V{"unused": strings.Repeat("x", 1_000_000)}).Code())

	socket := s.Anon.Connect()
	_ = wsjson.Write(t.Context(), socket.Conn, V{"type": "subscribe", "id": "1", "payload": V{"query": ping, "variables": objects}}) // it may be cut short
	require.Equal(t, 1009, socket.CloseCode())
}

func TestEventsAreChargedToTheirSubscriber(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--rate-limits=on", "--event-rate=2300")
	greedy, modest, alice := s.User("greedy"), s.User("modest"), s.User("alice")
	post := V{"id": alice.Post("x")}
	const watching = `subscription ($id: ID!) { likeCountChanged(ids: [$id]) { likeCount %s } }`
	socket := greedy.Connect()
	socket.Start("costly", fmt.Sprintf(watching, `likers(first: 100) { nodes { posts(first: 1) { __typename } } }`), post) // 2,222 an event
	require.Equal(t, "costly", socket.Next().Get("id").Str)

	cheap := modest.OverSocket(fmt.Sprintf(watching, ""), post)
	for count, fan := range []*testenv.Client{alice, modest} {
		fan.Do("like", post["id"].(string))
		cheap.Until("likeCount", int64(count+1))
	}
	socket.Start("query", ping, nil)
	require.Equal(t, "query", socket.Next().Get("id").Str, "the next event has to wait for most of a minute, and queries do not")
}
