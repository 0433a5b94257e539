package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const password = testenv.Password

func activated(s *Site, name string) *Client {
	user := s.Register(name, name+"@example.com")
	s.Anon.OK("activateEmail", V{"token": s.SentSecret()}, "")
	return user
}

func TestALinkConfirmsAnAddressOnceAndThenItsUserMayWrite(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--activation=required")
	host := s.User("host")
	post := host.Post("a user of the app's own backend needs no link")
	alice := s.Register("alice", " Alice <ALICE＠Example.com>\u200b")
	is(t, `{"email": null, "pendingEmail": "alice@example.com", "isActivated": false, "hasPassword": true}`, alice.Viewer(`email pendingEmail isActivated hasPassword`))
	writes := map[string]V{
		"createPost": {"body": "x"}, "createComment": {"subjectId": post, "body": "x"}, "sendMessage": {"recipientId": host.ID, "body": "x"},
		"sendRedPacket": {"totalAmount": 1, "shareCount": 1, "idempotencyKey": "k"},
	}
	alice.Fund(1)
	for mutation, input := range writes {
		require.Equal(t, "NOT_ACTIVATED", alice.Refusal(mutation, input))
	}
	alice.Do("like", post)

	token := s.SentSecret()
	require.Regexp(t, `written to a file.* file=`+s.DataDir, s.Log.String())
	require.NotContains(t, s.Log.String(), "example.com")
	require.Zero(t, s.Count(`SELECT count(*) FROM river_job WHERE strpos(args::text, $1) > 0`, token))
	require.Equal(t, "EXPIRED token", s.Anon.Refusal("activateEmail", V{"token": token[:len(token)-1]}))
	elsewhere := s.AddNode().WithToken("a stale token")
	require.Equal(t, alice.ID, elsewhere.OK("activateEmail", V{"token": token + "\n"}, "user { id }").Get("user.id").Str)
	require.Equal(t, "EXPIRED token", s.Anon.Refusal("activateEmail", V{"token": token}))
	is(t, `{"email": "alice@example.com", "pendingEmail": null, "isActivated": true}`, alice.Viewer(`email pendingEmail isActivated`))
	for mutation, input := range writes {
		alice.OK(mutation, input, "")
	}
	require.Equal(t, alice.ID, s.SignIn("login", V{"username": "Alice@Example.com ", "password": password}).ID)
}

func TestTheOldMailboxIsToldOfANewAddress(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	activated(s, "alice").OK("setEmail", V{"email": "new@example.com", "password": password}, "")
	s.Anon.OK("activateEmail", V{"token": s.SentSecret()}, "")
	mails := s.Sent()
	require.Len(t, mails, 1)
	require.Regexp(t, `(?s)To: <?alice@example.com.*now has another address`, mails[0])
	require.NotContains(t, mails[0], "new@example.com")
}

func TestANewAddressNeedsThePasswordAndItsOwnLink(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--account-page-url=https://app.example/welcome")
	alice := activated(s, "alice")
	require.Equal(t, "WRONG_CREDENTIALS password", alice.Refusal("setEmail", V{"email": "a@example.com"}))
	for _, address := range []string{"", "alice", "a@localhost", "a@b.c, d@e.f", "a@example.com\r\nBcc: b@example.com", `"a b"@example.com`, "a\x00@example.com"} {
		require.Equal(t, "INVALID email", s.Anon.Refusal("requestPasswordReset", V{"email": address}), address)
	}
	require.Equal(t, "INVALID email", s.Anon.Refusal("register", V{"username": "bob", "password": password, "email": "bob"}))

	alice.OK("setEmail", V{"email": "typo@example.com", "password": password}, "")
	mistyped := s.SentSecret()
	is(t, `{"email": "alice@example.com", "pendingEmail": "a@xn--fsqu00a.com"}`,
		alice.OK("setEmail", V{"email": "a@例子。com", "password": password}, "viewer { email pendingEmail }").Get("viewer"))
	require.Contains(t, s.Sent()[0], "\nhttps://app.example/welcome#activate=")
	require.Equal(t, "EXPIRED token", s.Anon.Refusal("activateEmail", V{"token": mistyped}))
	alice.Get(`mutation { resendActivation { userErrors { code } } }`, nil)
	s.Anon.OK("activateEmail", V{"token": s.SentSecret()}, "")
	require.Equal(t, "a@xn--fsqu00a.com", alice.Viewer(`email`).Get("email").Str)
	require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": "alice@example.com", "password": password}))
}

func TestOnlyTheMailboxLearnsWhetherItHasAnAccount(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	activated(s, "alice")
	answers := func(name, address string) []string {
		return []string{
			s.Anon.Mutate("requestPasswordReset", V{"email": address}, "").Raw, s.Register(name, address).Viewer(`email isActivated`).Raw,
			s.Anon.Mutate("login", V{"username": address, "password": "not the password"}, "").Raw,
		}
	}
	known := answers("mallory", "alice@example.com")
	require.Regexp(t, `(?s)Subject: You already have an account.*sign in as alice`, s.Sent())
	require.Equal(t, known, answers("bob", "nobody@example.com"))
	require.Len(t, s.Sent(), 1, "the activation, and no reset")

	for address, left := range map[string]int{"alice@example.com": 2, "nobody@example.com": 3} {
		for range left {
			s.Anon.OK("requestPasswordReset", V{"email": address}, "")
		}
		require.Equal(t, "RATE_LIMITED", s.Anon.Try(testenv.Mutation("requestPasswordReset", ""), V{"input": V{"email": address}}).Code())
	}
}

func TestANewPasswordEndsTheOtherSessionsAndTheOlderLinks(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	phone := activated(s, "alice")
	laptop := s.SignIn("login", V{"username": "alice", "password": password})
	link := func() string {
		s.Anon.OK("requestPasswordReset", V{"email": "alice@example.com"}, "")
		return s.SentSecret()
	}
	older := link()
	require.Equal(t, "WRONG_CREDENTIALS currentPassword", laptop.Refusal("changePassword", V{"newPassword": "the second one"}))
	require.Equal(t, "INVALID newPassword", laptop.Refusal("changePassword", V{"currentPassword": password, "newPassword": "short"}))
	for range 2 {
		laptop.OK("changePassword", V{"currentPassword": password, "newPassword": "the second one"}, "")
	}
	require.Equal(t, []bool{false, true}, []bool{phone.SignedIn(), laptop.SignedIn()})
	require.Equal(t, "EXPIRED token", s.Anon.Refusal("resetPassword", V{"token": older, "newPassword": "the third one"}))

	reset := V{"token": link(), "newPassword": "the third one"}
	require.Equal(t, "EXPIRED token", s.Anon.Refusal("activateEmail", V{"token": reset["token"]}))
	require.Equal(t, "INVALID newPassword", s.Anon.Refusal("resetPassword", with(reset, "newPassword", "short")))
	tablet := s.SignIn("resetPassword", reset)
	require.Equal(t, []bool{false, true}, []bool{laptop.SignedIn(), tablet.SignedIn()})
	require.Equal(t, "EXPIRED token", s.Anon.Refusal("resetPassword", reset))
	require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": "alice", "password": "the second one"}))
	require.Equal(t, phone.ID, s.SignIn("login", V{"username": "alice", "password": "the third one"}).ID)
}

func TestANewPasswordVoidsAnAddressThatTheOldOneNamed(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.Register("alice", "")
	alice.OK("setEmail", V{"email": "intruder@example.com", "password": password}, "")
	token := s.SentSecret()
	alice.OK("changePassword", V{"currentPassword": password, "newPassword": "another one"}, "")
	require.Equal(t, "EXPIRED token", s.Anon.Refusal("activateEmail", V{"token": token}))
}
