package importer_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/workflow/importer"
)

func TestSampleFilesAreStoredRightWithoutAFlag(t *testing.T) {
	t.Parallel()
	const bodies = `SELECT body FROM posts ORDER BY external_id`
	const users = `
		SELECT concat_ws('|', external_id, username, display_name, to_char(created_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI'))
		FROM users ORDER BY external_id`
	for _, c := range []struct {
		kind, name, query string
		want              []string
	}{
		{"posts", "indents", bodies, []string{"\u3000\u3000春天来了", "    code()", "a lost byte: \ufffd"}},
		{"posts", "mysql-escapes", bodies, []string{"line one\nline two", `C:\temp`, `she said "hi"`}},
		{"users", "compact-time", users, []string{"1|mei|mei|2024-01-31 08:00"}},
		{"users", "bare-quote", `SELECT bio FROM users`, []string{`I am 5'9" tall`}},
		{"users", "spreadsheet", users, []string{"1|mei|Mei Lin|2024-03-15 08:30", "2|jon|Jon Berg|2024-04-02 10:00"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := testenv.NewSite(t, testenv.Absent)
			content, err := os.ReadFile("testdata/" + c.kind + "-" + c.name + ".csv")
			require.NoError(t, err)
			says(t, run(t.Context(), s, c.kind, string(content), importer.Job{CreateUsers: true}), " 0 0 ")
			type row struct{ Text string }
			rows, err := postgres.Collect[row](t.Context(), s.App.DB, c.query)
			require.NoError(t, err)
			require.Equal(t, c.want, xslices.Map(rows, func(r *row) string { return r.Text }))
		})
	}
}

func TestAnIdThatADataFrameWroteAsAFloatNamesTheSameUser(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Absent)
	says(t, run(t.Context(), s, "users", "id\n12\n12.0\n12.000\n12345678901234567.0\n", importer.Job{}), "4: id is", "5: id is", "1 1 0 0 0")
}
