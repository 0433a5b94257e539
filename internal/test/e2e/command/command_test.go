//go:build slow

// Package command_test runs the renao binary as a user does.
package command_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

type V = testenv.V

func TestMain(m *testing.M) { testenv.Main(m) }

func in(t *testing.T, dir string, env []string, args ...string) *exec.Cmd {
	command := testenv.Command(t, env, args...)
	command.Dir = dir
	return command
}

func succeeds(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	require.NoError(t, err, string(output))
	return string(output)
}

func fails(t *testing.T, command *exec.Cmd) string {
	t.Helper()
	output, err := command.CombinedOutput()
	require.Error(t, err, string(output))
	return string(output)
}

func seed(t *testing.T, dir string) V {
	login := regexp.MustCompile(`username +(\S+)\n +password +(\S+)`).FindStringSubmatch(succeeds(t, in(t, dir, nil, "seed")))
	return V{"username": login[1], "password": login[2]}
}

func postCount(p *testenv.Process) int {
	return len(p.Anon.Get(`{ posts(first: 100) { nodes { id } } }`, nil).Get("posts.nodes").Array())
}

func TestTheSeedKeepsOutOfARealSiteThatHasUsers(t *testing.T) {
	t.Parallel()
	dir, public := t.TempDir(), []string{"RENAO_PUBLIC_URL=https://example.com"}
	server := testenv.Start(t, in(t, dir, nil))
	server.Register("mei", "")
	require.Contains(t, fails(t, in(t, dir, public, "seed")), "--force")
	require.Zero(t, postCount(server))
	succeeds(t, in(t, dir, public, "seed", "--force"))
	require.Contains(t, succeeds(t, in(t, dir, public, "seed")), "demo2")
}

func TestAFirstRunNeedsNothingAndDataSurvivesEveryStop(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	server := testenv.Start(t, in(t, dir, []string{"RENAO_REGISTRATION=", "RENAO_HOT_INTERVAL=1h"}))
	require.Contains(t, server.Log.String(), server.URL+"/playground")
	require.Contains(t, server.Log.String(), filepath.Join(".renao", "admin-token"))
	require.Contains(t, fails(t, in(t, dir, nil)), ".renao", "a second instance")
	adminToken, err := os.ReadFile(filepath.Join(dir, ".renao", "admin-token"))
	require.NoError(t, err)

	login := seed(t, dir)
	token := server.Anon.OK("login", login, "token").Get("token").Str
	testenv.Await(t, "the seeded posts", func() bool { return postCount(server) == 13 })
	testenv.Await(t, "the hot list", func() bool {
		return len(server.Anon.Get(`{ posts(order: HOT) { nodes { id } } }`, nil).Get("posts.nodes").Array()) == 13
	})

	for i, stop := range []os.Signal{os.Interrupt, os.Kill} {
		post := server.WithToken(token).Post("acknowledged")
		code := server.Signal(stop)
		if stop == os.Interrupt {
			require.Zero(t, code, server.Log.String())
			require.NoFileExists(t, filepath.Join(dir, ".renao", "postgres", "postmaster.pid"))
			require.NotEqual(t, login["username"], seed(t, dir)["username"], "it also works without a server")
		}
		server = testenv.Start(t, in(t, dir, nil))
		require.Equal(t, "acknowledged", server.Anon.Node(post, "Post", "body").Get("body").Str)
		require.Equal(t, 14+i, postCount(server))
		require.EqualValues(t, 100_00, server.WithToken(token).Balance())
		server.WithToken(strings.TrimSpace(string(adminToken))).OK("issueSession", V{"externalId": "x"}, "")
	}
}

func TestItServesOnMiniredisAndSaysSo(t *testing.T) {
	t.Parallel()
	server := testenv.Start(t, in(t, t.TempDir(), append(testenv.Env(testenv.Database(t), ""), "PATH="+t.TempDir())))
	require.Contains(t, server.Log.String(), "slower")
	alice, bob := server.User("alice"), server.User("bob")
	post := alice.Post("x")
	events := bob.OverSocket(`subscription ($id: ID!) { likeCountChanged(ids: [$id]) { likeCount } }`, V{"id": post})
	for i := range 20 {
		on := i%2 == 0
		bob.Do(map[bool]string{true: "like", false: "unlike"}[on], post)
		bob.Do(map[bool]string{true: "follow", false: "unfollow"}[on], alice.ID)
		got := bob.Node(post, "Post", "isLiked author { isFollowing followers { nodes { username } } }")
		require.Equal(t, map[bool]string{true: `[true,true,["bob"]]`, false: `[false,false,[]]`}[on],
			got.Get("[isLiked,author.isFollowing,author.followers.nodes.#.username]").Raw)
	}
	alice.Do("like", post)
	bob.Do("like", post)
	events.Until("likeCount", 2)
	require.NotContains(t, server.Log.String(), "Redis is away")
}

func TestCtrlCLetsARequestInProgressFinish(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	server, alice := testenv.Start(t, testenv.Command(t, testenv.Env(s.DatabaseURL, s.RedisURL))), s.User("alice")
	post := alice.Post("x")
	blocker, err := s.SQL.Begin(t.Context())
	require.NoError(t, err)
	_, err = blocker.Exec(t.Context(), `SELECT FROM like_subjects FOR UPDATE`)
	require.NoError(t, err)

	testenv.Parallel(3, 3, func(part int) {
		switch part {
		case 0:
			alice.On(server.Endpoint).Do("like", post)
		case 1:
			testenv.Await(t, "the like to wait", func() bool {
				return s.Count(`SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()`) > 0
			})
			require.Zero(t, server.Signal(os.Interrupt))
		case 2:
			testenv.Await(t, "the drain", func() bool { return strings.Contains(server.Log.String(), "finishing the requests") })
			require.NoError(t, blocker.Rollback(t.Context()))
		}
	})
	require.EqualValues(t, 1, s.Count(`SELECT count(*) FROM likes`))
}

func TestCacheResetMakesARunningServerReadPostgreSQLAgain(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	post := s.User("alice").Post("old")
	s.AwaitJobs()
	s.Anon.Node(post, "Post", "body likeCount")
	s.Exec(`UPDATE posts SET body = 'new'; UPDATE like_subjects SET count = 5`)
	require.Equal(t, `{"body":"old","likeCount":0}`, s.Anon.Node(post, "Post", "body likeCount").Raw)
	succeeds(t, testenv.Command(t, testenv.Env(s.DatabaseURL, s.RedisURL), "cache", "reset"))
	require.Equal(t, `{"body":"new","likeCount":5}`, s.Anon.Node(post, "Post", "body likeCount").Raw)
}

func TestAWrongSettingStopsTheStartAndIsNamed(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.User("alice").Fund(1)
	for _, setting := range []string{
		"RENAO_PUBLIC_URL=example.com", "RENAO_ACCOUNT_PAGE_URL=https://example.com/#/account", "RENAO_SMTP_URL=smtp://127.0.0.1", "RENAO_MAIL_FROM=me",
		"RENAO_SMS_WEBHOOK_URL=http://127.0.0.1", "RENAO_PHONE_REGION=86", "RENAO_CAPTCHA=yes", "RENAO_IMAGE_BUCKET=pictures",
		"RENAO_SEARCH_URL=localhost:9200", "RENAO_TIMEZONE=UTC+8", "RENAO_HOT_INTERVAL=0s",
		"RENAO_WEB_APP=no", "RENAO_REDIS_MODE=sentinel", "RENAO_EVENTS_URL=amqp://127.0.0.1", "RENAO_LOG_FORMAT=xml", "RENAO_LOG_LEVEL=loud",
		"RENAO_ADDR=8080", "RENAO_ADDR=" + strings.TrimPrefix(s.URL, "http://"), "RENAO_CURRENCY=yuan", "RENAO_CURRENCY=USD",
		"RENAO_CORS_ORIGINS=example.com", "RENAO_REGISTRATION=maybe", "RENAO_MAX_DEPTH=0", "RENAO_OPERATION_TIMEOUT=10",
		"RENAO_TRUSTED_PROXIES=proxy", "DATABASE_URL=mysql://u:hunter2@127.0.0.1/db", "REDIS_URL=redis://:hunter2@127.0.0.1:port",
	} {
		output := fails(t, testenv.Command(t, append(testenv.Env(s.DatabaseURL, s.RedisURL), setting)))
		name, _, _ := strings.Cut(setting, "=")
		require.Contains(t, output, name)
		require.NotContains(t, output, "hunter2")
	}
}

func TestAdminCallsAreOffOnAnOutsideDatabaseWithoutAToken(t *testing.T) {
	t.Parallel()
	s, dir := testenv.NewSite(t, testenv.Warm), t.TempDir()
	server := testenv.Start(t, in(t, dir, append(testenv.Env(s.DatabaseURL, s.RedisURL), "RENAO_ADMIN_TOKEN=")))
	for _, c := range []*testenv.Client{server.Anon, server.Admin, server.WithToken(" ")} {
		require.Equal(t, "UNAUTHENTICATED", c.Try(`{ userByExternalId(externalId: "x") { id } }`, nil).Code())
	}
	require.NoDirExists(t, filepath.Join(dir, ".renao"))
}

func TestTheAuditNamesADifferenceAndFailsUntilItIsRepaired(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.User("alice")
	audit := func(flags ...string) *exec.Cmd {
		return testenv.Command(t, testenv.Env(s.DatabaseURL, s.RedisURL), append([]string{"audit"}, flags...)...)
	}
	require.Regexp(t, `follower counts +1 examined +ok`, succeeds(t, audit()))

	s.Exec(`UPDATE follow_counts SET follower_count = 3`)
	require.Contains(t, fails(t, audit()), "follower counts, user 1: the count is 3, and there are 0 follows\n")
	report, err := audit("--json", "--repair").Output()
	require.Error(t, err)
	require.JSONEq(t, `[false, [{"check": "follower counts", "subject": "user 1", "detail": "the count is 3, and there are 0 follows", "repaired": true}]]`,
		gjson.GetBytes(report, "[ok,differences]").Raw)
	require.True(t, gjson.Get(succeeds(t, audit("--json")), "ok").Bool())

	require.Contains(t, fails(t, audit("--redis-url=unix://"+t.TempDir()+"/absent")), "could not finish")

	epoch := s.Count(`SELECT cache_epoch FROM installation`)
	forgotten := succeeds(t, audit("--redis-url=", "--data-dir="+t.TempDir()))
	require.Contains(t, forgotten, "the same REDIS_URL")
	require.NotContains(t, forgotten, "mirrors")
	require.Equal(t, epoch, s.Count(`SELECT cache_epoch FROM installation`), "the server keeps its Redis")
}

func TestACommandInTheWrongDirectoryMakesNoInstallation(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	require.Contains(t, fails(t, in(t, dir, nil, "audit")), "there is no database in")
	require.Contains(t, fails(t, in(t, dir, nil, "cache", "reset")), "there is no database in")
	require.NoDirExists(t, filepath.Join(dir, ".renao"))
}

func TestTheFirstAdminAndTheWordListComeFromTheCommandLine(t *testing.T) {
	t.Parallel()
	s, dir := testenv.NewSite(t, testenv.Warm), t.TempDir()
	alice := s.User("alice")
	renao := func(args ...string) *exec.Cmd { return in(t, dir, testenv.Env(s.DatabaseURL, s.RedisURL), args...) }
	require.Contains(t, fails(t, renao("user", "promote", "nobody")), `there is no user named "nobody"`)
	require.Contains(t, fails(t, renao("user", "promote", "alice", "--role", "king")), "--role must be")
	require.Contains(t, succeeds(t, renao("user", "promote", "ALICE")), "ADMIN")
	alice.OK("setRole", V{"userId": s.User("bob").ID, "role": "MODERATOR"}, "")

	var list strings.Builder
	for i := range 50_000 {
		fmt.Fprintf(&list, "word%d\r\n", i)
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "words.txt"), []byte("\ufeff赌博\r\n"+list.String()), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "gbk.txt"), []byte("fine\n\xb6\xc4\xb2\xa9\n"), 0o600))
	require.Contains(t, fails(t, renao("words", "load", "gbk.txt")), "line 2 is not utf-8 text")
	require.Contains(t, succeeds(t, renao("words", "load", "words.txt")), "Read 50001 words, of which 50001 are new. The list holds 50001.")
	require.Contains(t, succeeds(t, renao("words", "load", "gbk.txt", "--encoding", "gbk")), "Read 2 words, of which 1 are new. The list holds 50002.")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "mixed.txt"), []byte("apple\nwell, well\npear\n"+strings.Repeat("x", 65)+"\n"), 0o600))
	mixed := renao("words", "load", "mixed.txt")
	require.Regexp(t, `(?s)line 2: it has a ",".*line 4: the word is too long.*Read 2 words, of which 2 are new. The list holds 50004.*bad lines: 2`, fails(t, mixed))
	require.Equal(t, 1, mixed.ProcessState.ExitCode())
	require.Contains(t, succeeds(t, renao("words", "load", "gbk.txt", "--encoding", "gbk", "--allowed")), "The list holds 2.")
	s.Admin.OK("removeSensitiveWords", V{"words": []string{"fine", "赌博"}, "allowed": true}, "")
	testenv.Await(t, "the server to mask them", func() bool {
		return alice.OK("createPost", V{"body": "fine 赌博 word49999 word50000"}, "post { body }").Get("post.body").Str == "**** ** ********* word50000"
	})
}
