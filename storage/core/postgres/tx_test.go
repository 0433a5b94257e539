package postgres_test

import (
	"context"
	"errors"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
)

type testJob struct {
	Text string `json:"text"`
}

func (testJob) Kind() string { return "test" }

func TestAWriteAndItsJobAreKeptWholeOrNotAtAll(t *testing.T) {
	t.Parallel()
	db, err := postgres.Open(t.Context(), testenv.Database(t), nil)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.Exec(t.Context(), `CREATE TABLE kept (n int PRIMARY KEY)`)
	require.NoError(t, err)

	const insert = `INSERT INTO kept VALUES (1)`
	send := func(ctx context.Context, tx *postgres.Tx, sql string) error {
		var statements pgx.Batch
		statements.Queue(sql)
		return tx.Send(ctx, &statements)
	}
	attempt := func(write func(context.Context, *postgres.Tx) error) (rows, queued int, after bool, err error) {
		err = db.Write(t.Context(), func(ctx context.Context, tx *postgres.Tx) error {
			jobs.Enqueue(tx, testJob{`"'火`})
			tx.AfterCommit(func(context.Context) { after = true })
			return write(ctx, tx)
		})
		require.NoError(t, db.QueryRow(t.Context(), `
			SELECT (SELECT count(*) FROM kept), count(*) FROM river_job WHERE kind = 'test' AND args->>'text' = $1`, `"'火`).Scan(&rows, &queued))
		return rows, queued, after, err
	}

	for name, write := range map[string]func(context.Context, *postgres.Tx) error{
		"a refusal after a batch": func(ctx context.Context, tx *postgres.Tx) error {
			return errors.Join(send(ctx, tx, insert), errors.New("refused"))
		},
		"a refusal after a statement": func(ctx context.Context, tx *postgres.Tx) error {
			_, err := tx.Exec(ctx, insert)
			return errors.Join(err, errors.New("refused"))
		},
		"a statement that fails beside COMMIT": func(ctx context.Context, tx *postgres.Tx) error {
			tx.Last().Queue(insert)
			return send(ctx, tx, insert)
		},
		"an error that is not passed on": func(ctx context.Context, tx *postgres.Tx) error {
			_, _ = send(ctx, tx, insert), send(ctx, tx, insert)
			return nil
		},
		"a statement after BEGIN was never sent": func(ctx context.Context, tx *postgres.Tx) error {
			_ = send(ctx, tx, `not SQL`)
			_, _ = tx.Exec(ctx, insert)
			return nil
		},
	} {
		rows, queued, after, err := attempt(write)
		require.Error(t, err, name)
		require.Equal(t, []any{0, 0, false}, []any{rows, queued, after}, name)
	}

	rows, queued, after, err := attempt(func(_ context.Context, tx *postgres.Tx) error {
		tx.Last().Queue(insert)
		return nil
	})
	require.NoError(t, err)
	require.Equal(t, []any{1, 1, true}, []any{rows, queued, after})
}
