package resolvers_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/test/testenv"
)

func TestTheSchemaListsExactlyTheReasonsThatAreGiven(t *testing.T) {
	t.Parallel()
	because := regexp.MustCompile(`\.Because\("(\w+)"\)`)
	vague := regexp.MustCompile(`problem\.(New\(|In\([^,]+,)\s*problem\.(Invalid|NotAllowed|Taken|WrongCredentials|LimitReached),`)
	given := make(map[string]bool)
	repository := os.DirFS("..")
	for _, root := range []string{"internal", "resolvers", "storage"} {
		require.NoError(t, fs.WalkDir(repository, root, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(repository, path)
			require.Empty(t, vague.FindString(string(source)), "%s refuses without a reason", path)
			for _, match := range because.FindAllStringSubmatch(string(source), -1) {
				require.True(t, graph.UserErrorReason(match[1]).IsValid(), "%s gives %s", path, match[1])
				given[match[1]] = true
			}
			return err
		}))
	}
	for _, reason := range graph.AllUserErrorReason {
		require.True(t, given[string(reason)] || graph.UserErrorCode(reason).IsValid(), "nothing gives %s", reason)
	}
	narrowed := []graph.UserErrorCode{"INVALID", "NOT_ALLOWED", "TAKEN", "WRONG_CREDENTIALS", "LIMIT_REACHED"}
	for _, code := range graph.AllUserErrorCode {
		require.Equal(t, !slices.Contains(narrowed, code), graph.UserErrorReason(code).IsValid(), code)
	}
}

func TestARefusalHasItsReasonAndItsBounds(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	mei := s.Register("mei", "")
	refused := func(c *Client, call, want string) {
		t.Helper()
		is(t, want, c.Get(`mutation { it: `+call+` { userErrors { code reason field min max until } } }`, nil).Get("it.userErrors.0"))
	}
	refused(mei, `like(input: {id: "x"})`,
		`{"code": "NOT_FOUND", "reason": "NOT_FOUND", "field": "id", "min": null, "max": null, "until": null}`)
	refused(mei, `sendRedPacket(input: {idempotencyKey: "k", totalAmount: 1, shareCount: 0})`,
		`{"code": "INVALID", "reason": "OUT_OF_RANGE", "field": "shareCount", "min": 1, "max": 1000000, "until": null}`)
	refused(mei, `sendRedPacket(input: {idempotencyKey: "k", totalAmount: 1, shareCount: 1, post: {body: "x", title: "`+strings.Repeat("x", 301)+`"}})`,
		`{"code": "INVALID", "reason": "TOO_LONG", "field": "post.title", "min": null, "max": 300, "until": null}`)
	refused(s.Admin, `addSensitiveWords(input: {words: ["fine", "`+strings.Repeat("x", 65)+`"]})`,
		`{"code": "INVALID", "reason": "TOO_LONG", "field": "words", "min": null, "max": 64, "until": null}`)

	until := time.Now().Add(time.Hour).UTC().Format(time.RFC3339)
	s.Admin.OK("suspendUser", V{"userId": mei.ID, "until": until}, "")
	login := s.Anon.Get(`mutation ($password: String!) { login(input: {username: "mei", password: $password}) { userErrors { reason until } } }`,
		V{"password": testenv.Password}).Get("login.userErrors.0")
	require.Equal(t, "SUSPENDED_UNTIL", login.Get("reason").Str)
	require.Equal(t, until, login.Get("until").Time().UTC().Format(time.RFC3339))

	is(t, `{"code": "BAD_USER_INPUT", "reason": "TOO_LONG", "field": "query", "max": 100}`,
		s.Anon.Try(`{ searchPosts(query: "`+strings.Repeat("x", 101)+`") { nodes { id } } }`, nil).Get("errors.0.extensions"))
}
