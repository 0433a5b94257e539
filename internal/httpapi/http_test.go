package httpapi_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

type V = testenv.V

func TestMain(m *testing.M) { testenv.Main(m) }

type reply struct {
	status int
	header http.Header
	body   gjson.Result
}

// call sends JSON unless the headers, given as name and value in turn, say otherwise.
func call(t *testing.T, method, address, body string, headers ...string) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Close = request.Header.Get("Upgrade") == ""
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusSwitchingProtocols {
		return reply{status: response.StatusCode}
	}
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return reply{response.StatusCode, response.Header, gjson.ParseBytes(data)}
}

func TestAMalformedRequestIsToldWhy(t *testing.T) {
	t.Parallel()
	address := testenv.NewSite(t, testenv.Warm).URL + "/graphql"
	for _, c := range []struct {
		method, query, body, contentType string
		status                           int
		cause                            string
	}{
		{"POST", "", `{"query": "secret`, "application/json", 400, "not valid JSON"},
		{"POST", "", `{"query": "{ serverTime }"} secret`, "application/json", 400, "not valid JSON"},
		{"POST", "", `[{"query": "secret"}]`, "application/json", 400, "must be a JSON object"},
		{"POST", "", `{"query": "{ serverTime }", "variables": "secret"}`, "application/json", 400, `"variables"`},
		{"POST", "", "{\"query\": \"caf\xe9\"}", "application/json", 400, "UTF-8"},
		{"POST", "", `{"query": "{ serverTime }"}`, "text/plain", 415, "application/json"},
		{"POST", "", `{"query": "` + strings.Repeat(" ", 1<<20) + `"}`, "application/json", 413, "1048576 bytes"},
		{"POST", "", `{"query": "subscription { likeCountChanged(ids: []) { id } }"}`, "application/json", 406, "WebSocket"},
		{"GET", "", "", "", 400, "/playground"},
		{"GET", "mutation { logout { __typename } }", "", "", 405, "POST"},
		{"PUT", "", "", "", 405, "GET or POST"},
	} {
		got := call(t, c.method, address+"?query="+url.QueryEscape(c.query), c.body, "Content-Type", c.contentType)
		require.Equal(t, c.status, got.status, c.cause)
		require.Equal(t, "BAD_USER_INPUT", got.body.Get("errors.0.extensions.code").Str)
		require.Contains(t, got.body.Get("errors.0.message").Str, c.cause)
		require.NotContains(t, got.body.Raw, "secret")
	}
	require.Equal(t, `{"data":{"viewer":null}}`, call(t, "POST", address, "\uFEFF{\"query\": \"{ viewer { id } }\"}\r\n",
		"Accept", "application/json, text/event-stream").body.Raw)
}

func TestTokensAreReadAsClientsSendThem(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	token := s.User("alice").Token
	ask := func(authorization string) reply {
		return call(t, "POST", s.URL+"/graphql", `{"query": "{ viewer { user { username } } }"}`,
			"Authorization", authorization, "Accept", "application/graphql-response+json")
	}
	for _, authorization := range []string{"Bearer " + token, "bearer  " + token, token} {
		require.Equal(t, "alice", ask(authorization).body.Get("data.viewer.user.username").Str)
	}
	for _, authorization := range []string{"", "Bearer ", "Bearer " + testenv.AdminToken} {
		require.Equal(t, `{"data":{"viewer":null}}`, ask(authorization).body.Raw)
	}
	for _, authorization := range []string{"Bearer null", "Basic " + token, "Bearer rn_" + strings.Repeat("A", 43)} {
		require.Equal(t, http.StatusUnauthorized, ask(authorization).status)
	}
}

func TestAnInternalErrorShowsOnlyItsRequestID(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.Exec(`ALTER TABLE posts RENAME TO broken`)
	response := s.Anon.Try(`{ posts { nodes { id } } }`, nil)
	require.Equal(t, "INTERNAL", response.Code())
	require.NotContains(t, response.Raw, "relation")
	require.Regexp(t, "requestId="+response.Get("errors.0.extensions.requestId").Str+" .*relation", s.Log.Take())
}

func TestBrowsersMayCallOnlyFromAllowedOrigins(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	for flag, origins := range map[string]map[string]bool{
		"--addr=127.0.0.1:1": {"http://localhost:5173": true, "http://127.0.0.1:3000": true, "http://localhost.example.com": false, "null": false},
		"--addr=0.0.0.0:1":   {"http://localhost:5173": false},
		"--cors-origins=*":   {"https://example.com": true},
		"--cors-origins=https://App.example.com:443/, capacitor://localhost,": {
			"https://app.example.com": true, "capacitor://localhost": true, "http://app.example.com": false, "http://localhost:5173": false},
	} {
		node := s.AddNode(flag) // which listens on loopback whatever the setting says
		upgrade := func(origin string) int {
			return call(t, "GET", node.URL+"/graphql", "", "Origin", origin, "Connection", "Upgrade", "Upgrade", "websocket",
				"Sec-WebSocket-Version", "13", "Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==").status
		}
		for origin, allowed := range origins {
			preflight := call(t, "OPTIONS", node.URL+"/graphql", "", "Origin", origin,
				"Access-Control-Request-Method", "POST", "Access-Control-Request-Headers", "authorization,content-type")
			require.Equal(t, allowed, preflight.header.Get("Access-Control-Allow-Origin") != "", "%s, %s", flag, origin)
			require.Equal(t, map[bool]int{true: 101, false: 403}[allowed], upgrade(origin), "%s, %s", flag, origin)
		}
		require.Equal(t, 101, upgrade(node.URL), "the playground's own origin")
	}
}

func TestReadinessNeedsPostgreSQLAndNotRedis(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	require.Equal(t, 200, call(t, "GET", s.URL+"/readyz", "").status)
	s.App.DB.Close()
	require.Equal(t, 503, call(t, "GET", s.URL+"/readyz", "").status)
	require.Equal(t, 200, call(t, "GET", s.URL+"/healthz", "").status)
	s.Stop()
	s.Log.Take()
}

func TestAWholeNumberIsAnIntHoweverJSONSpellsIt(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	alice.Fund(100)
	alice.Post("one")
	alice.Post("two")
	for number, want := range map[string]string{"1.0": "", "1e0": "", "10E-1": "", "1.5": "BAD_USER_INPUT", "3e9": "BAD_USER_INPUT", `"1.0"`: "BAD_USER_INPUT"} {
		page := alice.Try(`query ($n: Int!) { posts(first: $n) { nodes { body } } }`, V{"n": json.RawMessage(number)})
		require.Equal(t, want, page.Code(), number)
		input := V{"idempotencyKey": number, "totalAmount": "5", "shareCount": json.RawMessage(number)}
		sent := alice.Try(testenv.Mutation("sendRedPacket", "redPacket { shareCount }"), V{"input": input})
		if require.Equal(t, want, sent.Code(), number); want == "" {
			require.Equal(t, []int64{1, 1}, []int64{page.Get("data.posts.nodes.#").Int(), sent.Get("data.payload.redPacket.shareCount").Int()})
		}
	}
	money := V{"idempotencyKey": "k", "totalAmount": json.RawMessage("12.00"), "shareCount": 1}
	require.Equal(t, "BAD_USER_INPUT", alice.Try(testenv.Mutation("sendRedPacket", ""), V{"input": money}).Code(), "12.00 may mean 1200")
}

func TestAcceptIsReadWithItsQualities(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	const plain, newer, stream = "application/json", "application/graphql-response+json", "text/event-stream"
	for accept, want := range map[string]string{
		newer + ";q=0.5, " + plain:             plain,
		plain + "; q=0.9, " + newer:            newer,
		newer + ", " + plain:                   newer,
		plain + ";q=0, */*":                    newer,
		newer + ";q=0.1, application/*":        plain,
		stream + ";q=0.2, " + plain + ";Q=0.8": plain,
		"*/*, " + newer:                        newer,
		"Application/GraphQL-Response+JSON":    newer,
		stream:                                 stream,
		"text/html":                            plain,
	} {
		response, _ := s.Anon.HTTP("GET", "/graphql?query=%7BserverTime%7D", nil, "Accept", accept)
		require.Equal(t, want+"; charset=utf-8", response.Header.Get("Content-Type"), accept)
	}
	watch := "/graphql?query=" + url.QueryEscape(`subscription { likeCountChanged(ids: ["x"]) { id } }`)
	response, _ := s.Anon.HTTP("GET", watch, nil, "Accept", stream+";q=0, */*")
	require.Equal(t, 406, response.StatusCode)
}
