package resolvers_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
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

func TestPeopleAreFoundByAnyPartOfTheirName(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	users := map[string]*Client{}
	for _, names := range [][2]string{
		{"mei", "Mei Zhouvik"}, {"zhou", "Zhou"}, {"bob", "Zhou Zhouson Zhoux"}, {"old_zhou", "Old Zhou"}, {"zs", "张三丰"}, {"kim", "김민수"},
		{"pat", "🌸Pat Q. O'Brien-Núñez"}, {"NightOwl42", "…"}, {"ali", "محمد علي"},
	} {
		users[names[0]] = s.User(names[0])
		users[names[0]].OK("updateProfile", V{"displayName": names[1]}, "")
	}
	s.Admin.OK("issueSession", V{"externalId": "new", "username": "new", "displayName": "Lena Marsh"}, "")
	found := func(prefix string) []string {
		all := walk(t, s.Anon, "", "", `findUsers(prefix: "`+prefix+`", %s)`, "username", 1)
		require.Equal(t, all, walk(t, s.Anon, "", "", `findUsers(prefix: "`+prefix+`", %s)`, "username", 20))
		return all
	}
	for want, prefixes := range map[string][]string{
		"mei": {"Zhouvik", "zhouv", "Zhouvik Mei", "zhouvik, m", "meizhou"}, "zs": {"三丰", "丰", "張三", "张 三"}, "kim": {"민수"}, "new": {"marsh"}, "ali": {"علي"},
		"pat": {"O'Brien", "o’brien", "obrien", "brien", "nunez", "Pat O'B"}, "NightOwl42": {"owl", "42", "٤٢", "night owl"},
		"zhou bob old_zhou mei": {"zhou"}, "zhou": {"@zhou"}, "": {"houvik", "Zhouvik Lena"},
	} {
		for _, prefix := range prefixes {
			require.Equal(t, want, strings.Join(found(prefix), " "), prefix)
		}
	}
	users["mei"].OK("updateProfile", V{"displayName": "Mei Lindqvist"}, "")
	require.Empty(t, found("Zhouvik"))
	require.Equal(t, []string{"mei"}, found("lind"))
	require.Empty(t, s.Audit(false))
	users["mei"].OK("deleteAccount", V{}, "")
	require.Zero(t, s.Count(`SELECT count(*) FROM name_parts WHERE user_id = 1`))
}
