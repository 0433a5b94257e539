//go:build slow

package command_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestMigrateAndImportReadyAnEmptyDatabase(t *testing.T) {
	t.Parallel()
	database := testenv.EmptyDatabase(t)
	cache, _ := testenv.Redis(t, t.TempDir())
	renao := func(input string, args ...string) *exec.Cmd {
		command := in(t, t.TempDir(), testenv.Env(database, cache.URL), args...)
		command.Stdin = strings.NewReader(input)
		return command
	}
	require.Regexp(t, `^renao \S+ go1\.\S+ \w+/\w+\n$`, succeeds(t, renao("", "version")))
	succeeds(t, renao("", "migrate"))
	var migrated bool
	require.NoError(t, testenv.SQL(t, database).QueryRow(t.Context(), `SELECT to_regclass('follows') IS NOT NULL`).Scan(&migrated))
	require.True(t, migrated)

	const file = "a;b;gone\r\n1;2;0\r\n3;2;0\r\n3;1;1\r\n4;4;0\r\n"
	args := []string{"import", "follows", "-", "--map", "follower=a,followee=b", "--create-users", "--deleted", "gone"}
	require.Contains(t, fails(t, renao(file, append(args, "--separator", ",")...)), "check --separator")
	require.Contains(t, fails(t, renao(file, append(args, "--dry-run")...)), "Would import 2 follows and 3 unknown users")
	output := fails(t, renao(file, args...))
	require.Contains(t, output, "line 5: a user can't follow themself\nImported 2 follows and 3 unknown users")
	require.Contains(t, output, "Already there: 0. Marked as deleted: 1. Bad: 1.")
	require.Contains(t, succeeds(t, renao(strings.TrimSuffix(file, "4;4;0\r\n"), args...)), "Already there: 2.")

	server := testenv.Start(t, renao(""))
	require.EqualValues(t, 2, server.Admin.Get(`{ userByExternalId(externalId: "2") { followerCount } }`, nil).Get("userByExternalId.followerCount").Int())
}

func TestAMutationIsLoggedInJSONWithItsCaller(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	server, alice := testenv.Start(t, testenv.Command(t, append(testenv.Env(s.DatabaseURL, s.RedisURL), "RENAO_LOG_FORMAT=json"))), s.User("alice")
	alice.On(server.Endpoint).Post("x")
	testenv.Await(t, "the mutation's line", func() bool { return strings.Contains(server.Log.String(), "createPost") })
	for line := range strings.Lines(server.Log.String()) {
		if strings.Contains(line, "createPost") {
			require.JSONEq(t, `["mutation", "createPost", "`+alice.ID+`"]`, gjson.Get(line, "[msg,fields,caller]").Raw)
			require.NotEmpty(t, gjson.Get(line, "requestId").Str)
		}
	}
}
