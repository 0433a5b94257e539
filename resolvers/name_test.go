package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func issueAs(s *Site, username string) string {
	return s.Admin.Refusal("issueSession", V{"externalId": "for " + username, "username": username})
}

// inDigits writes the ASCII digits of typed in the script whose zero is given.
func inDigits(zero rune, typed string) string {
	return strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return r
		}
		return zero + r - '0'
	}, typed)
}

func TestALookAlikeOfAUsernameIsTaken(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	for name, twins := range map[string][]string{
		"marlow": {"mаrlow", "marlοw", "МARLOW", "MАRLOW", "marIow", "MarIow", "mar1ow", "marl0w", "rnarlow", "𝐦аrlow"},
		"pace":   {"расе", "РАСЕ", "paϲe"},
		"MIKE":   {"MlKE", "MІKE", "mіke", "МΙΚΕ"},
		"Ivy":    {"lvy", "Іvy"},
		"lucy":   {"Iucy"},
		"josé":   {"jоsé"},
		"user12": {"userl2", "user١٢"},
		"力口":     {"カロ"},
	} {
		s.User(name)
		for _, twin := range twins {
			assert.Equal(t, "TAKEN username", issueAs(s, twin), twin)
		}
	}
	require.Equal(t, "TAKEN username", s.Anon.Refusal("register", V{"username": "mаrlow", "password": password}))
	is(t, `{"user": null}`, s.Anon.Get(`{ user(username: "mаrlow") { id } }`, nil))

	for _, name := range []string{
		"marlowe", "mar_low", "mar.low", "jose", "Ian", "Lan", "ALI", "all", "mail", "mali", "user21", "мария", "марья", "李雷", "李蕾", "张三", "張三", "악기", "아끼", "かき", "がき",
	} {
		assert.Empty(t, issueAs(s, name), name)
	}
	require.Empty(t, s.Audit(false))
}

func TestOneOfManyLookAlikesMadeAtOnceWins(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	twins := []string{"marlow", "mаrlow", "marlоw", "mar1ow", "rnarlow", "marl0w"}
	const rounds = 10
	testenv.Parallel(rounds*len(twins), len(twins), func(i int) { issueAs(s, fmt.Sprint(twins[i%len(twins)], i/len(twins))) })
	require.EqualValues(t, rounds, s.Count(`SELECT count(*) FROM users`))
}

func TestAUsernameIsNoPhoneNumber(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	for _, name := range []string{
		"13800138000", "138-0013-8000", "138.0013.8000", "138_0013_8000", "8613800138000", "0086-13800138000", "16502530000", "010-62345678", "l38OOl38OOO",
		inDigits('０', "138－0013－8000"), inDigits('٠', "13800138000"), inDigits('०', "13800138000"),
	} {
		assert.Equal(t, "INVALID username", s.Anon.Refusal("register", V{"username": name, "password": password}), name)
		assert.Equal(t, "INVALID username", issueAs(s, name), name)
	}
	for _, name := range []string{"2024", "20240131", "12345678", "lol", "mei13800138000"} {
		assert.Empty(t, issueAs(s, name), name)
	}
	require.Equal(t, "INVALID username", s.AddNode("--phone-region=us").Anon.Refusal("register", V{"username": "650-253-0000", "password": password}))
}

func TestBothSignInWhereAUsernameIsAnothersNumber(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	stranger := s.Register("stranger", "")
	s.Exec(`UPDATE users SET username = '13800138000', username_key = '13800138000'`) // as an older release allowed
	owner := s.SignIn("loginWithPhoneCode", codeFor(s, number))
	owner.OK("changePassword", V{"newPassword": "the owner's own"}, "")
	for _, typed := range []string{"13800138000", inDigits('٠', "13800138000")} {
		require.Equal(t, owner.ID, s.SignIn("login", V{"username": typed, "password": "the owner's own"}).ID)
		require.Equal(t, stranger.ID, s.SignIn("login", V{"username": typed, "password": testenv.Password}).ID)
	}
	require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": "13800138000", "password": "neither of them"}))
	require.Equal(t, "WRONG_CREDENTIALS", s.Anon.Refusal("login", V{"username": number, "password": testenv.Password}))
}

func TestADeletedUsersNameIsHeldButForTheAdminToken(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	for _, giveOut := range []func(){
		func() { s.Register("marlow", "") },
		func() { s.User("marlow") },
		func() { s.Admin.OK("register", V{"username": "marlow", "password": password}, "") },
	} {
		giveOut()
		require.Equal(t, "TAKEN username", issueAs(s, "mаrlow"))
		id := s.Anon.Get(`{ user(username: "marlow") { id } }`, nil).Get("user.id").Str
		s.Admin.OK("deleteAccount", V{"userId": id}, "")
		for _, name := range []string{"marlow", "MARLOW", "mаrlow"} {
			require.Equal(t, "TAKEN username", s.Anon.Refusal("register", V{"username": name, "password": password}), name)
		}
		require.Zero(t, s.Count(`SELECT (SELECT count(*) FROM username_claims WHERE user_id > 0) + (SELECT count(*) FROM name_parts)`))
	}
	s.AwaitJobs()
	require.Empty(t, s.Audit(false))
}

func TestADisplayNameIsOneLineThatKeepsToItself(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	alice := s.User("alice")
	names := map[string]string{
		"Mei\u202egnp.exe": "Meignp.exe", "\u2067Mei\u2066\u200f\u061c": "Mei", " \u3000Mei\u00a0\u3164 ": "Mei", "Mei \r\n\r\n Zhou\n": "Mei Zhou",
		"a\u2028b\u2029c\u0085d\te": "a b c d e", "\x1b[31mMei\b": "[31mMei", "\u0301\u200dMei\u200d\u0600": "Mei",
		"x" + strings.Repeat("\u0316", 100): "x" + strings.Repeat("\u0316", 8), " " + strings.Repeat("x", 64) + " ": strings.Repeat("x", 64),
	}
	for _, kept := range []string{
		"👨‍👩‍👧‍👦 Lee", "Mei 🏳️‍🌈", "Mei ❤️", "1️⃣", "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "محمد علي", "שָׂרָה", "علی\u200cرضا", "മോഹന്\u200d", "山田\u3000太郎",
	} {
		names[kept] = kept
	}
	for typed, want := range names {
		assert.Equal(t, want, alice.OK("updateProfile", V{"displayName": typed}, "user { displayName }").Get("user.displayName").Str, "%q", typed)
		assert.Equal(t, want, s.Admin.OK("issueSession", V{"externalId": typed, "displayName": typed}, "user { displayName }").Get("user.displayName").Str)
	}
	for _, typed := range []string{"\u202e\n", "\u0301", "a\x00"} {
		require.Equal(t, "INVALID displayName", alice.Refusal("updateProfile", V{"displayName": typed}))
	}
}

func TestDigitsAreTakenAsAnyKeyboardMakesThem(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--captcha=always")
	s.Admin.OK("register", V{"username": "mei88", "password": password}, "")
	for i, zero := range []rune{'０', '٠', '۰', '०', '০', '๐', '၀', '𝟬'} {
		phone, captcha := fmt.Sprint("+86 138 0013 800", i), s.Captcha()
		captcha["answer"] = inDigits(zero, captcha["answer"].(string))
		understood := s.Anon.OK("requestPhoneCode", V{"phone": inDigits(zero, phone), "captcha": captcha}, "phone").Get("phone").Str
		require.Equal(t, strings.ReplaceAll(phone, " ", ""), understood)
		code := inDigits(zero, s.SentSecret())
		s.Anon.OK("loginWithPhoneCode", V{"phone": inDigits(zero, phone), "code": code}, "")
		s.Admin.OK("login", V{"username": inDigits(zero, "mei88"), "password": password}, "")
	}
}

func TestNoOtherNameAffectsTheTextAroundIt(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	require.Equal(t, "INVALID username", s.Anon.Refusal("register", V{"username": "a" + strings.Repeat("\u030d", 30) + "b", "password": "long enough"}))
	const typed = " Tea\u202e\nhouse "
	place := s.Place(typed, "food", 1, 1)
	s.Voucher(place, 1, V{"name": typed})
	is(t, `{"name": "Tea house", "vouchers": {"nodes": [{"name": "Tea house"}]}}`, s.Anon.Node(place, "Place", "name vouchers { nodes { name } }"))
}
