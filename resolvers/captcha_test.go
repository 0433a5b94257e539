package resolvers_test

import (
	"encoding/base64"
	"image/png"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/redis"
)

const captchaRequired = "CAPTCHA_REQUIRED captcha"

func TestACaptchaTakesOneAnswerOnAnyNode(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--captcha=always")
	other := s.AddNode("--captcha=always").Anon
	account := V{"username": "alice", "password": password}
	for _, call := range []struct {
		mutation string
		input    V
	}{{"register", account}, {"login", account}, {"requestPhoneCode", V{"phone": number}}, {"requestPasswordReset", V{"email": "a@example.com"}}} {
		require.Equal(t, captchaRequired, other.Refusal(call.mutation, call.input))
		solved := with(call.input, "captcha", s.Captcha())
		other.OK(call.mutation, solved, "")
		require.Equal(t, captchaRequired, s.Anon.Refusal(call.mutation, solved))
	}
	other.OK("login", with(account, "captcha", s.SolveCaptcha()), "")
	missed := s.Captcha()
	require.Equal(t, captchaRequired, other.Refusal("login", with(account, "captcha", with(missed, "answer", ""))))
	require.Equal(t, captchaRequired, other.Refusal("login", with(account, "captcha", missed)))

	url := other.Get(`mutation { createCaptcha { captcha { imageUrl } } }`, nil).Get("createCaptcha.captcha.imageUrl").Str
	picture, err := png.DecodeConfig(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimPrefix(url, "data:image/png;base64,"))))
	require.NoError(t, err)
	require.Equal(t, []int{240, 80}, []int{picture.Width, picture.Height})
}

func TestRepeatedFailuresBringACaptchaWhetherOrNotTheAccountExists(t *testing.T) {
	t.Parallel()
	flags := []string{"--rate-limits=on", "--sign-in-rate=1000"}
	s := testenv.NewSite(t, testenv.Warm, flags...)
	other := s.AddNode(flags...).Anon
	s.Register("alice", "")
	s.Register("bob", "")
	for _, name := range []string{"alice", "nobody"} {
		for range 5 {
			require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": name, "password": "guess"}))
		}
		require.Equal(t, captchaRequired, other.Refusal("login", V{"username": strings.ToUpper(name), "password": password}))
	}
	other.OK("login", V{"username": "alice", "password": password, "captcha": s.Captcha()}, "")
	other.OK("login", V{"username": "bob", "password": password}, "")

	for range 20 {
		other.Refusal("loginWithPhoneCode", V{"phone": number, "code": "guess"})
	}
	require.Equal(t, captchaRequired, s.Anon.Refusal("register", V{"username": "carol", "password": password}))
}

func TestFailuresAreCountedAndCaptchasWorkWhateverRedisDoes(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		s.Register("alice", "")
		if s.Mode == testenv.Warm { // and so full
			masters, err := redis.Masters(t.Context(), s.RawRedis)
			require.NoError(t, err)
			for _, master := range masters {
				require.NoError(t, master.ConfigSet(t.Context(), "maxmemory", "1").Err())
				defer master.ConfigSet(t.Context(), "maxmemory", "0")
			}
		}
		for range 5 {
			require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": "alice", "password": "guess"}))
		}
		right := V{"username": "alice", "password": password}
		require.Equal(t, captchaRequired, s.Anon.Refusal("login", right))
		s.Anon.OK("login", with(right, "captcha", s.Captcha()), "")
	}, "--rate-limits=on")
}

func TestOthersTyposAtTheSameAddressCostAtWorstACaptcha(t *testing.T) {
	t.Parallel()
	for mode, refusal := range map[string]string{"failures": captchaRequired, "always": captchaRequired, "off": ""} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s := testenv.NewSite(t, testenv.Warm, "--rate-limits=on", "--sign-in-rate=2", "--captcha="+mode)
			for _, name := range []string{"clumsy", "careful"} {
				s.Admin.OK("register", V{"username": name, "password": password}, "")
			}
			typo := V{"username": "clumsy", "password": "guess"}
			require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", with(typo, "captcha", s.Captcha())))
			require.Equal(t, "RATE_LIMITED", s.Anon.Try(testenv.Mutation("login", ""), V{"input": with(typo, "captcha", s.Captcha())}).Code())

			right := V{"username": "careful", "password": password}
			require.Equal(t, refusal, s.Anon.Refusal("login", right))
			s.Anon.OK("login", with(right, "captcha", s.Captcha()), "")
			s.Anon.OK("requestPhoneCode", V{"phone": number, "captcha": s.Captcha()}, "")
			s.Anon.OK("loginWithPhoneCode", V{"phone": number, "code": s.SentSecret()}, "")

			testenv.Await(t, "the second bound", func() bool {
				return s.Anon.Try(`mutation { createCaptcha { captcha { id } } }`, nil).Code() == "RATE_LIMITED"
			})
		})
	}
}

func TestTheAdminTokenHasNoRateOnTheWaysIn(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--rate-limits=on", "--sign-in-rate=1")
	for _, name := range []string{"alice", "bob", "carol"} {
		s.Admin.OK("register", V{"username": name, "password": password}, "")
		require.Equal(t, "WRONG_CREDENTIALS code", s.Admin.Refusal("loginWithPhoneCode", V{"phone": number, "code": "guess"}))
	}
	require.Zero(t, s.Count(`SELECT count(*) FROM rate_limits`))
	s.Register("dave", "")
}
