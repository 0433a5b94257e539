package compat_test

import (
	"os"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestNamesAndWordsFromBeforeTheRulesForLookAlikesGoOnWorking(t *testing.T) {
	type V = testenv.V
	dump, err := os.ReadFile("testdata/format-4.sql")
	require.NoError(t, err)
	url := testenv.EmptyDatabase(t)
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	_, err = conn.Exec(t.Context(), string(dump)+`;
		SET search_path = public;
		WITH made AS (
			INSERT INTO users (username, username_key, display_name, name_key)
			SELECT name, name, name, '' FROM generate_series(1, 450) AS i, concat('user', i) AS name
			UNION ALL VALUES ('marlow', 'marlow', E' Mei\n\u202eZhouvik', 'mei zhouvik'), ('mаrlow', 'mаrlow', 'mаrlow', ''), ('13800138000', '13800138000', 'x', 'x')
			RETURNING id
		), a AS (INSERT INTO follow_counts (user_id) SELECT id FROM made
		), b AS (INSERT INTO likes_received (user_id) SELECT id FROM made)
		INSERT INTO accounts (kind, owner_id) SELECT 'wallet', id FROM made;
		INSERT INTO river_job (kind, args, max_attempts) VALUES ('user.key', '{}', 1);
		INSERT INTO sensitive_words (word, key) VALUES ('賭 博', '賭博'), ('Scam', 'scam');
		UPDATE word_list SET count = 2`)
	require.NoError(t, err)
	require.NoError(t, conn.Close(t.Context()))

	s := testenv.SiteOn(t, url, testenv.Warm)
	s.AwaitJobs()
	fresh := s.Register("fresh", "")
	s.Exec(`UPDATE users SET password_hash = (SELECT password_hash FROM users WHERE username = 'fresh')`)
	for _, name := range []string{"marlow", "mаrlow", "13800138000"} {
		require.Equal(t, name, s.SignIn("login", V{"username": name, "password": testenv.Password}).Name)
	}
	require.JSONEq(t, `[{"displayName": "Mei Zhouvik"}]`, s.Anon.Get(`{ findUsers(prefix: "Zhouvik") { nodes { displayName } } }`, nil).Get("findUsers.nodes").Raw)
	require.Empty(t, s.Audit(false))

	// One of the pair is left, so not even the admin token may add a third.
	s.Admin.OK("deleteAccount", V{"userId": s.Anon.Get(`{ user(username: "marlow") { id } }`, nil).Get("user.id").Str}, "")
	require.Equal(t, "TAKEN username", s.Admin.Refusal("issueSession", V{"externalId": "third", "username": "mar1ow"}))

	require.Equal(t, "** ****", fresh.OK("createPost", V{"body": "赌博 sсam"}, "post { body }").Get("post.body").Str)
	require.Zero(t, s.Admin.OK("removeSensitiveWords", V{"words": []string{"賭博", "scam"}}, "wordCount").Get("wordCount").Int())
}
