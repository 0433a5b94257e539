//go:build slow

package clients

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestWithoutTheAppMailedLinksOpenAPlainPage(t *testing.T) {
	s := testenv.NewSite(t, testenv.Warm, "--web-app=off")
	sentLink := func() string { return regexp.MustCompile(`http://\S+`).FindString(s.Sent()[0]) }
	open := func(link, password string) string { return string(node(t, "links.js", chromium(t), link, password)) }
	s.Register("alice", "alice@example.com")
	require.Equal(t, "Your address is confirmed.", open(sentLink(), ""))

	s.Anon.OK("requestPasswordReset", testenv.V{"email": "alice@example.com"}, "")
	link := sentLink()
	require.Contains(t, open(link, "short"), "too short")
	require.Contains(t, open(link, "a new password"), "Your password is set")
	require.Contains(t, open(link, "a new password"), "used up")
	s.SignIn("login", testenv.V{"username": "alice", "password": "a new password"})
}
