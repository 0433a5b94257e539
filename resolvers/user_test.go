package resolvers_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const whoAmI = `{ viewer { user { username } } }`

func TestRegisterLoginAndLogout(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		registered := s.Anon.OK("register", V{"username": " Alice ", "password": "pässword one"}, "token expiresAt user { username displayName bio avatarUrl }")
		is(t, `{"username": "Alice", "displayName": "Alice", "bio": "", "avatarUrl": null}`, registered.Get("user"))
		require.WithinDuration(t, time.Now().Add(30*24*time.Hour), registered.Get("expiresAt").Time(), time.Hour)
		first := s.WithToken(registered.Get("token").Str)

		require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": "alice", "password": "password one"}))
		require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": "nobody", "password": "pässword one"}))
		second := s.WithToken(s.Anon.OK("login", V{"username": "ＡＬＩＣＥ", "password": "pa\u0308ssword one"}, "token").Get("token").Str)

		other := s.AddNode()
		is(t, `{"viewer": {"user": {"username": "Alice"}}}`, first.On(other.Endpoint).Get(whoAmI, nil))
		for range 2 {
			is(t, `{"logout": {"userErrors": []}}`, first.Get(`mutation { logout { userErrors { code } } }`, nil))
		}
		require.Equal(t, "UNAUTHENTICATED", first.On(other.Endpoint).Try(whoAmI, nil).Code())
		require.Equal(t, "UNAUTHENTICATED", first.Try(`{ serverTime }`, nil).Code())
		is(t, `{"viewer": {"user": {"username": "Alice"}}}`, second.Get(whoAmI, nil))

		first.OK("login", V{"username": "alice", "password": "pässword one"}, "")
		require.Equal(t, "UNAUTHENTICATED", first.Try(`mutation { logout { __typename } createPost(input: {body: "x"}) { __typename } }`, nil).Code())

		require.Zero(t, s.Count(`SELECT count(*) FROM sessions s WHERE strpos(s::text, $1) > 0`, second.Token[3:]))
		require.EqualValues(t, 1, s.Count(`SELECT count(*) FROM users WHERE password_hash LIKE '$argon2id$v=19$%'`))
	})
}

func TestAPasswordIsHashedAtFullCostAndItsHashNamesThatCost(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.RealHashes = true
	s.AddNode().Register("alice", "")
	const atFullCost = `SELECT count(*) FROM users WHERE password_hash LIKE '$argon2id$v=19$m=19456,t=2,p=1$%'`
	require.EqualValues(t, 1, s.Count(atFullCost))

	// The first node makes cheaper hashes, so it has to take the cost from the stored one.
	s.Anon.OK("login", V{"username": "alice", "password": testenv.Password}, "")
	require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": "alice", "password": "guess"}))
}

func TestUseSlidesTheExpiry(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		fading, expired := s.User("fading"), s.User("expired")
		s.Exec(`UPDATE sessions SET expires_at = now() + CASE id WHEN 1 THEN interval '1 day' ELSE interval '-1 second' END`)
		fading.Get(whoAmI, nil)
		require.Equal(t, "UNAUTHENTICATED", expired.Try(whoAmI, nil).Code())
		const renewed = `SELECT count(*) FROM sessions WHERE expires_at > now() + interval '29 days'`
		require.Eventually(t, func() bool { return s.Count(renewed) > 0 }, 10*time.Second, 10*time.Millisecond)
		require.EqualValues(t, 1, s.Count(renewed))
	})
}

func TestUsernamesAndPasswordsAreChecked(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		for _, name := range []string{"李雷", "a.b-c_d", "नमस्ते", "สวัสดี", "Straße", "josé", "42", strings.Repeat("名", 32)} {
			require.Equal(t, name, s.Admin.OK("issueSession", V{"externalId": name, "username": name}, "user { username }").Get("user.username").Str)
		}
		for _, name := range []string{"STRASSE", "JOSE\u0301", "４２"} {
			require.Equal(t, "TAKEN username", s.Admin.Refusal("issueSession", V{"externalId": "other", "username": name}), name)
		}
		for _, name := range []string{"", "a", "_ab", "ab.", "a b", "a@b", "a\x00b", "\u3164\u3164", "a\u200bb", "a\ufe0fb", "😀😀", "\u0301ab", strings.Repeat("a", 33)} {
			require.Equal(t, "INVALID username", s.Anon.Refusal("register", V{"username": name, "password": "long enough"}), "%q", name)
		}
		for _, password := range []string{"", "seven77", "with\x00a NUL", strings.Repeat("x", 257)} {
			require.Equal(t, "INVALID password", s.Anon.Refusal("register", V{"username": "bob", "password": password}))
		}
		require.Equal(t, "INVALID username", s.Anon.Refusal("login", V{"username": "a\x00b", "password": "long enough"}))
		require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": "42", "password": ""}), "a user without a password")
		is(t, `{"a": {"username": "Straße"}, "b": null, "c": null}`,
			s.Anon.Get(`query ($nul: String!) { a: user(username: "strasse") { username } b: user(username: "bob") { id } c: user(username: $nul) { id } }`, V{"nul": "a\x00b"}))
	})
}

func TestOneOfTwoSpellingsRegisteringAtOnceWins(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		names, refusals := []string{"Alice", "alice"}, make([]string, 2)
		testenv.Parallel(2, 2, func(i int) {
			refusals[i] = s.Anon.Refusal("register", V{"username": names[i], "password": "long enough"})
		})
		require.ElementsMatch(t, []string{"", "TAKEN username"}, refusals)
		require.EqualValues(t, 1, s.Count(`SELECT count(*) FROM users`))
	})
}

func TestIssueSessionMakesEachUserOnce(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		require.Equal(t, "NOT_ALLOWED", s.Anon.Refusal("register", V{"username": "bob", "password": "long enough"}))

		ids := make([]string, 10)
		testenv.Parallel(10, 10, func(i int) {
			ids[i] = s.Admin.OK("issueSession", V{"externalId": "42", "displayName": "Zoë"}, "user { id }").Get("user.id").Str
		})
		for _, id := range ids {
			require.Equal(t, ids[0], id)
		}
		again := s.Admin.OK("issueSession", V{"externalId": "42", "username": "!", "displayName": "ignored"}, "user { username displayName }")
		require.Regexp(t, `^user_[a-z2-7]{12}$`, again.Get("user.username").Str)
		require.Equal(t, "Zoë", again.Get("user.displayName").Str)
		is(t, `{"a": {"id": "`+ids[0]+`"}, "b": null}`, s.Admin.Get(`{ a: userByExternalId(externalId: "42") { id } b: userByExternalId(externalId: "43") { id } }`, nil))

		for _, id := range []string{"", "a\x00", strings.Repeat("x", 256)} {
			require.Equal(t, "INVALID externalId", s.Admin.Refusal("issueSession", V{"externalId": id}))
		}
		require.EqualValues(t, 1, s.Count(`SELECT count(*) FROM users`))
	}, "--registration=closed")
}

func TestProfileChangesOnlyWhatIsGiven(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		update := func(input V, want string) {
			t.Helper()
			is(t, want, alice.OK("updateProfile", input, "user { displayName bio avatarUrl }").Get("user"))
			is(t, want, s.Anon.Node(alice.ID, "User", "displayName bio avatarUrl"))
		}
		const full = `{"displayName": "<b>Al</b>", "bio": "it's me", "avatarUrl": "https://example.com/a.png"}`
		update(V{"displayName": "<b>Al</b>", "bio": "it's me", "avatarUrl": " https://example.com/a.png\n"}, full)
		update(V{"displayName": nil, "bio": nil}, full)

		for field, values := range map[string][]string{
			"displayName": {"", " \u3164\u200b", strings.Repeat("x", 65)},
			"bio":         {"\x00", strings.Repeat("x", 301)},
			"avatarUrl":   {"", "javascript:alert(1)", "example.com/a.png", "https://", "https://example.com/#\x00"},
		} {
			for _, value := range values {
				require.Equal(t, "INVALID "+field, alice.Refusal("updateProfile", with(V{"bio": "changed"}, field, value)), "%q", value)
			}
		}
		update(V{}, full)
		update(V{"avatarUrl": nil, "bio": ""}, `{"displayName": "<b>Al</b>", "bio": "", "avatarUrl": null}`)
	})
}
