package migrations_test

import (
	"testing"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/migrations"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func apply(t *testing.T, url string) error {
	config, err := pgxpool.ParseConfig(url)
	require.NoError(t, err)
	return migrations.Apply(t.Context(), config)
}

func TestNodesThatStartTogetherMigrateOnce(t *testing.T) {
	t.Parallel()
	url := testenv.EmptyDatabase(t)
	testenv.Parallel(4, 4, func(int) { require.NoError(t, apply(t, url)) })
	var installations, repeats int
	require.NoError(t, testenv.SQL(t, url).QueryRow(t.Context(), `
		SELECT (SELECT count(*) FROM installation), count(*) - count(DISTINCT version_id) FROM renao_migrations`).Scan(&installations, &repeats))
	require.Equal(t, []int{1, 0}, []int{installations, repeats})
}

func TestADatabaseFromALaterReleaseIsRefused(t *testing.T) {
	t.Parallel()
	url := testenv.Database(t)
	_, err := testenv.SQL(t, url).Exec(t.Context(), `INSERT INTO renao_migrations (version_id, is_applied) VALUES (9999, true)`)
	require.NoError(t, err)
	require.ErrorContains(t, apply(t, url), "schema version 9999")
}
