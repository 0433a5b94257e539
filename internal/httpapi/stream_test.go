package httpapi_test

import (
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const watch = `subscription ($id: ID!) { likeCountChanged(ids: [$id]) { likeCount } }`

func TestAStreamEndsWithItsSession(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *testenv.Site) {
		alice, other := s.User("alice"), s.AddNode()
		post := alice.Post("x")
		socket, events := alice.On(other.Endpoint).Connect(), alice.On(other.Endpoint).OverSSE(watch, V{"id": post})
		stays := s.User("alice").On(other.Endpoint).OverSocket(watch, V{"id": post})
		events.Next()
		stays.Next()

		alice.Get(`mutation { logout { __typename } }`, nil)
		require.Equal(t, 4403, socket.CloseCode())
		require.Equal(t, "UNAUTHENTICATED", events.Result().Code())
		events.Completes()
		s.User("bob").Do("like", post)
		stays.Until("likeCount", 1)
	})
}

func TestALogoutOnASocketIsAnsweredBeforeItCloses(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	socket := s.User("alice").Connect()
	socket.Start("1", `mutation { logout { __typename } slow: register(input: {username: "bob", password: "long enough"}) { __typename } }`, nil)
	require.Equal(t, "LogoutPayload", socket.Next().Get("payload.data.logout.__typename").Str)
	require.Equal(t, "complete", socket.Next().Get("type").Str)
	require.Equal(t, 4403, socket.CloseCode())
}

func TestASocketEndsWhenItsSessionExpires(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	socket := s.User("alice").Connect()
	s.Exec(`UPDATE sessions SET expires_at = now()`)
	require.Equal(t, 4403, socket.CloseCode())
}

func TestASocketRunsQueriesAndMutationsAsItsUser(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	socket, id := s.Dial(), V{"id": alice.Post("x")}
	socket.Write(V{"type": "connection_init", "payload": V{"AUTHORIZATION": "Bearer " + alice.Token}})
	require.Equal(t, "connection_ack", socket.Next().Get("type").Str)
	for _, step := range [][2]string{
		{`query ($id: ID!) { post(id: $id) { isLiked } }`, `{"post":{"isLiked":false}}`},
		{`mutation ($id: ID!) { like(input: {id: $id}) { userErrors { code } } }`, `{"like":{"userErrors":[]}}`},
		{`query ($id: ID!) { post(id: $id) { isLiked } }`, `{"post":{"isLiked":true}}`},
	} {
		socket.Start(step[1], step[0], id)
		require.Equal(t, step[1], socket.Next().Get("payload.data").Raw)
		require.Equal(t, "complete", socket.Next().Get("type").Str)
	}
	require.Equal(t, "GRAPHQL_VALIDATION_FAILED", alice.OverSocket(`{ nothing }`, nil).Result().Code())
}

func TestASocketIsClosedWithTheProtocolsCodes(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	wrongToken := s.Dial()
	wrongToken.Write(V{"type": "connection_init", "payload": V{"authorization": "Bearer wrong"}})
	require.Equal(t, 4403, wrongToken.CloseCode())
	require.Equal(t, "UNAUTHENTICATED", s.WithToken("wrong").OverSSE(watch, V{"id": "x"}).Result().Code())

	const start = `{"type": "subscribe", "id": "1", "payload": {"query": "subscription { likeCountChanged(ids: [\"POST\"]) { id } }"}}`
	const init = `{"type": "connection_init"}`
	post := s.User("alice").Post("x")
	for _, c := range []struct {
		messages []string
		code     int
	}{
		{[]string{start}, 4401},
		{[]string{`{"type": "ping"}`, init, init}, 4429},
		{[]string{init, start, start}, 4409},
		{[]string{`{"type": "connection_init", "payload": []}`}, 4400},
		{[]string{init, `{`}, 4400},
		{[]string{init, `{"type": "start"}`}, 4400},
		{[]string{init, `{"type": "subscribe", "id": "1"}`}, 4400},
		{[]string{init, `{"type": "subscribe", "payload": {"query": "{ serverTime }"}}`}, 4400},
	} {
		socket := s.Dial()
		for _, message := range c.messages {
			require.NoError(t, socket.Conn.Write(t.Context(), websocket.MessageText, []byte(strings.Replace(message, "POST", post, 1))))
		}
		require.Equal(t, c.code, socket.CloseCode(), c.messages)
	}

	open := s.Anon.Connect()
	go s.Stop()
	require.Equal(t, 1001, open.CloseCode())
}

func TestASubscriptionsErrorsAreWellFormed(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	variables := V{"id": s.User("alice").Post("x"), "if": nil}
	for _, subscribe := range testenv.Transports {
		require.Equal(t, "BAD_USER_INPUT", subscribe(s.Anon, `subscription ($id: ID!, $if: Boolean = true) {
			likeCountChanged(ids: [$id]) { ... on Post { author { id @include(if: $if) } } } }`, variables).Result().Code())
		require.Equal(t, "GRAPHQL_VALIDATION_FAILED", subscribe(s.Anon, `subscription { likeCountChanged(ids: []) @skip(if: true) { id } }`, nil).Result().Code())
		event := subscribe(s.Anon, `subscription ($id: ID!) { post: likeCountChanged(ids: [$id]) { likers(first: 500) { __typename } } }`, variables).Result()
		require.Equal(t, `[null,["post","likers"],"BAD_USER_INPUT"]`, event.Get("[data,errors.0.path,errors.0.extensions.code]").Raw)
	}
}
