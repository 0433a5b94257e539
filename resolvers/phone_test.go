package resolvers_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	webhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

const number = "+8613800138000"

func codeFor(s *Site, phone string) V {
	s.Anon.OK("requestPhoneCode", V{"phone": phone}, "")
	return V{"phone": phone, "code": s.SentSecret()}
}

func TestANumberIsOneAccountHoweverItIsTyped(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	var ids []string
	for _, typed := range []string{"+86 138 0013 8000", "13800138000", "\u202d１３８-００１３-８０００\u202c", "0086 (138) 0013.8000"} {
		require.Equal(t, number, s.Anon.OK("requestPhoneCode", V{"phone": typed}, "phone").Get("phone").Str)
		code := s.SentSecret()
		user := s.SignIn("loginWithPhoneCode", V{"phone": typed, "code": " " + code[:3] + " " + code[3:]})
		is(t, `{"phone": "+8613800138000", "hasPassword": false, "isActivated": true}`, user.Viewer(`phone hasPassword isActivated`))
		require.NotContains(t, user.Name, "138001")
		ids = append(ids, user.ID)
		require.Equal(t, ids[0], user.ID)
	}
	for _, typed := range []string{"", "138", "1380013800012", "hello", "010-62345678", "4008123123", "(650) 253-0000", "13800138000 ext. 2", "1\x00"} {
		require.Equal(t, "INVALID phone", s.Anon.Refusal("requestPhoneCode", V{"phone": typed}), typed)
	}
	american := s.AddNode("--phone-region=us")
	require.Equal(t, "+16502530000", american.Anon.OK("requestPhoneCode", V{"phone": "(650) 253-0000"}, "phone").Get("phone").Str)
}

func TestACodeWorksOnceForOneNumberWithinFiveAttempts(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	const wrong = "WRONG_CREDENTIALS code"
	for misses, want := range map[int]string{4: "", 5: wrong} {
		right := codeFor(s, number)
		require.Equal(t, wrong, s.Anon.Refusal("loginWithPhoneCode", with(right, "phone", "13900139000")))
		for range misses {
			require.Equal(t, wrong, s.Anon.Refusal("loginWithPhoneCode", with(right, "code", "x")))
		}
		require.Equal(t, want, s.Anon.Refusal("loginWithPhoneCode", right))
	}
	right := codeFor(s, number)
	var sessions atomic.Int64
	testenv.Parallel(8, 8, func(int) {
		if s.Anon.Refusal("loginWithPhoneCode", right) == "" {
			sessions.Add(1)
		}
	})
	require.EqualValues(t, 1, sessions.Load())

	user := s.SignIn("loginWithPhoneCode", codeFor(s, number))
	user.OK("changePassword", V{"newPassword": password}, "")
	require.Equal(t, user.ID, s.SignIn("login", V{"username": "138 0013 8000", "password": password}).ID)
}

func TestClosedRegistrationSendsNoCodeToAStrangerAndDoesNotSaySo(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	member := s.SignIn("loginWithPhoneCode", codeFor(s, number))
	s.Stop()
	s.Node = s.AddNode("--registration=closed")
	s.Anon.OK("requestPhoneCode", V{"phone": "13900139000"}, "")
	require.Empty(t, s.Sent())
	require.Equal(t, member.ID, s.SignIn("loginWithPhoneCode", codeFor(s, number)).ID)
}

func TestSecretsOutlastRedisAndARestartUntilTheyExpire(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		issue := func(name string) (link, code, captcha V) {
			s.Admin.OK("register", V{"username": name, "password": password, "email": name + "@example.com"}, "")
			link = V{"token": s.SentSecret()}
			s.Admin.OK("requestPhoneCode", V{"phone": number}, "")
			return link, V{"phone": number, "code": s.SentSecret()}, V{"email": "nobody@example.com", "captcha": s.Captcha()}
		}
		link, code, captcha := issue("alice")
		for kind, lifetime := range map[string]time.Duration{"activate": 24 * time.Hour, "phone": 5 * time.Minute, "captcha": 5 * time.Minute} {
			require.InDelta(t, lifetime.Seconds(), s.Count(`
				SELECT extract(epoch FROM expires_at - now())::bigint FROM one_time_secrets WHERE name LIKE $1 || ':%'`, kind), 120)
		}
		require.NoError(t, s.App.Redis.Reset(t.Context())) // as a restart of Redis or of PostgreSQL does
		other := s.AddNode("--captcha=always").Anon
		other.OK("activateEmail", link, "")
		other.OK("loginWithPhoneCode", code, "")
		other.OK("requestPasswordReset", captcha, "")

		link, code, captcha = issue("bob")
		s.Exec(`UPDATE one_time_secrets SET expires_at = now()`)
		require.Equal(t, "EXPIRED token", s.Anon.Refusal("activateEmail", link))
		require.Equal(t, "WRONG_CREDENTIALS code", s.Anon.Refusal("loginWithPhoneCode", code))
		require.Equal(t, "CAPTCHA_REQUIRED captcha", s.Anon.Refusal("requestPasswordReset", captcha))
	}, "--captcha=always")
}

func TestALinkIsStillGoodAfterTheWriteThatItWasForHasFailed(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.Register("alice", "alice@example.com")
	link, hasty := V{"token": s.SentSecret()}, s.AddNode("--operation-timeout=2s")
	unlock := testenv.Lock(t, s.SQL, `SELECT FROM users FOR UPDATE`)
	require.Equal(t, "UNAVAILABLE", hasty.Anon.Try(testenv.Mutation("activateEmail", ""), V{"input": link}).Code())
	unlock()
	s.Anon.OK("activateEmail", link, "")
}

func TestADeletedUsersLinksGoWithThem(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.Register("alice", "alice@example.com")
	s.SentSecret()
	s.Admin.OK("deleteAccount", V{"userId": alice.ID}, "")
	s.AwaitJobs()
	require.Zero(t, s.Count(`SELECT count(*) FROM one_time_secrets`))
}

func TestCodesGoToTheWebhookSignedAndAgainIfItFails(t *testing.T) {
	t.Parallel()
	const secret = "whsec_c2l4dGVlbiBieXRlcyBvciBtb3Jl"
	verifier, err := webhooks.NewWebhook(secret)
	require.NoError(t, err)
	var calls atomic.Int64
	received := make(chan gjson.Result, 8)
	operator := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if verifier.Verify(body, r.Header) == nil {
			received <- gjson.Parse(`[` + quote(r.Header.Get("Webhook-Id")) + `,` + string(body) + `]`)
		}
		if calls.Add(1) == 1 {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	defer operator.Close()

	s := testenv.NewSite(t, testenv.Warm, "--sms-webhook-url="+operator.URL+"/sms?key=private", "--sms-webhook-secret="+secret)
	s.Anon.OK("requestPhoneCode", V{"phone": "138 0013 8000"}, "")
	require.Empty(t, s.Sent())
	require.Len(t, received, 2)
	first, retry := <-received, <-received
	require.Equal(t, first.Get("[0,1.data]").Raw, retry.Get("[0,1.data]").Raw)
	event := first.Get("1")
	require.Equal(t, []string{"phone.code", number}, texts(event.Get("[type,data.phone]")))
	require.WithinDuration(t, time.Now().Add(5*time.Minute), event.Get("data.expiresAt").Time(), 2*time.Minute)
	s.SignIn("loginWithPhoneCode", V{"phone": number, "code": event.Get("data.code").Str})
	log := s.Log.String()
	require.Contains(t, log, "status 502")
	require.False(t, strings.Contains(log, "private") || strings.Contains(log, number[1:]), log)
}
