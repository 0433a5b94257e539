package resolvers_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/testenv"
)

func TestPeopleAreFoundByTheStartOfEitherName(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	users := map[string]*Client{}
	for _, names := range [][2]string{{"Anna", "Anna K."}, {"ann", "ann"}, {"an_y", "100% 安"}, {"zed", "Ann  Lee"}, {"yan", "ＡＮＮ Lee"}, {"bob", "Joanna"}, {"zo", "İpek Zoë"}, {"张三", "张三丰"}} {
		users[names[0]] = s.User(names[0])
		users[names[0]].OK("updateProfile", V{"displayName": names[1]}, "")
	}
	found := func(prefix string) []string {
		all := walk(t, s.Anon, "", "", `findUsers(prefix: "`+strings.ReplaceAll(prefix, "%", "%%")+`", %s)`, "username", 1)
		require.Equal(t, all, texts(s.Anon.Get(`query ($p: String!) { findUsers(prefix: $p) { edges { node { username } } } }`, V{"p": prefix}).Get("findUsers.edges.#.node.username")))
		return all
	}
	for prefix, want := range map[string][]string{
		"ANN": {"ann", "Anna", "zed", "yan"}, " ann l": {"zed", "yan"}, "@ann": {"ann", "Anna"}, "an_": {"an_y"}, "100%": {"an_y"},
		"张": {"张三"}, "张三丰": {"张三"}, "%": {}, "": {}, "nna": {}, "ipek zoe": {"zo"},
	} {
		require.Equal(t, want, found(prefix), prefix)
	}
	users["zed"].OK("updateProfile", V{"displayName": "Zed"}, "")
	users["ann"].OK("deleteAccount", V{}, "")
	require.Equal(t, []string{"Anna", "yan"}, found("ann"))

	const page = `query ($p: String!, $after: String) { findUsers(prefix: $p, first: 1, after: $after) { edges { cursor node { username } } } }`
	cursor := s.Anon.Get(page, V{"p": "ann"}).Get("findUsers.edges.0.cursor").Str
	require.Equal(t, "yan", s.Anon.Get(page, V{"p": "ann", "after": cursor}).Get("findUsers.edges.0.node.username").Str)
	sealed, _, _ := strings.Cut(cursor, ".")
	for _, variables := range []V{{"p": "a\x00"}, {"p": strings.Repeat("a", 65)}, {"p": "a", "after": sealed}, {"p": "a", "after": sealed + ".AA"}, {"p": "a", "after": "x.YQ"}} {
		require.Equal(t, "BAD_USER_INPUT", s.Anon.Try(page, variables).Code(), variables)
	}
}
