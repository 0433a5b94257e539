// Package importer brings users, posts, likes and follows from CSV files.
//
// A file is first copied into a temporary table, where each row gets its verdict. So a file that can't be
// read changes nothing, and a dry run is that half alone. The rows that are left go through the features'
// own writes, in small transactions, which keeps a running server right and lets a second run go on.
package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/mirror"
	"github.com/renao-social/renao/storage/post"
	"github.com/renao-social/renao/storage/user"
)

const (
	// A transaction takes up to so many rows, and stops after the one that passes so many bytes of text.
	rowsAtOnce, bytesAtOnce = 500, 2 << 20

	// The verdicts that are no fault. Any other is the cause for which a row is bad.
	there, deleted = "there", "deleted"
)

// Stores are the features' writes. Each returns a refusal, or nil, for each row.
type Stores struct {
	Users          func(context.Context, []user.Draft) ([]error, error)
	Posts          func(context.Context, []post.Imported) ([]error, error)
	Likes, Follows func(context.Context, []mirror.Row) ([]error, error)

	// CheckUsername refuses one that the installation's settings rule out.
	CheckUsername func(string) error
}

// Job is one file to be imported.
type Job struct {
	// Kind is users, posts, likes or follows.
	Kind   string
	Source io.Reader
	Format
	CreateUsers, DryRun bool

	// Progress is told how many rows have been written, and Bad of each bad row.
	Progress func(stage string, done, total int64)
	Bad      func(line int64, cause string)
}

// Report counts a file's rows by what became of them, or in a dry run would.
type Report struct {
	Imported, There, Deleted, Bad int64
	NewUsers                      int64

	// Unread names the columns that were left out.
	Unread []string
}

// row is a staged one. At is zero where the file gives no time.
type row struct {
	Line                int64
	A, B                string
	Texts               []string
	At                  time.Time
	UserA, UserB, PostB int64
}

type run struct {
	Job
	kind
	conn   *pgx.Conn
	stores Stores
}

// Run imports a file.
func Run(ctx context.Context, db *storage.DB, stores Stores, job Job) (report Report, _ error) {
	r := run{Job: job, kind: kinds[job.Kind], stores: stores}
	f, err := open(job.Source, job.Format, r.fields)
	if err != nil {
		return report, err
	}
	// A connection of its own, with PostgreSQL's usual planner, and which takes its tables along as it closes.
	if r.conn, err = pgx.ConnectConfig(ctx, db.Config().ConnConfig); err != nil {
		return report, err
	}
	defer func() { _ = r.conn.Close(context.WithoutCancel(ctx)) }()
	report.Unread = f.unread()
	if err := r.stage(ctx, f); err != nil {
		return report, err
	}
	if report.NewUsers, err = r.judge(ctx); err != nil {
		return report, err
	}
	if !job.DryRun {
		// Tables grow under the plans from here on, so one that was made for an empty table must not scan it.
		if _, err := r.conn.Exec(ctx, `SET enable_seqscan = off`); err != nil {
			return report, err
		}
		if err := r.apply(ctx, "adding users", "newcomers", kinds["users"]); err != nil {
			return report, err
		}
		if err := r.apply(ctx, "writing", "staged", r.kind); err != nil {
			return report, err
		}
	}
	err = r.count(ctx, &report)
	return report, err
}

func (r run) stage(ctx context.Context, f *file) error {
	_, err := r.conn.Exec(ctx, `
		SET jit = off; SET statement_timeout = 0;
		CREATE TEMPORARY TABLE staged (line bigint PRIMARY KEY, a text, b text, texts text[], at timestamptz, unique_key text);
		CREATE TEMPORARY TABLE newcomers (LIKE staged INCLUDING ALL);
		CREATE TEMPORARY TABLE verdicts (line bigint PRIMARY KEY, verdict text NOT NULL);
		CREATE TEMPORARY TABLE copied (LIKE staged, verdict text)`)
	if err != nil {
		return err
	}
	var unreadable error
	_, err = r.conn.CopyFrom(ctx, pgx.Identifier{"copied"}, []string{"line", "a", "b", "texts", "at", "unique_key", "verdict"}, pgx.CopyFromFunc(func() ([]any, error) {
		cells, line, marked, err := f.next()
		var staged []any
		if err == nil && !marked {
			staged, err = r.read(line, cells)
		}
		switch cause, bad := errors.AsType[badRow](err); {
		case errors.Is(err, io.EOF):
			return nil, nil
		case bad:
			return []any{line, nil, nil, nil, nil, nil, string(cause)}, nil
		case err != nil:
			unreadable = err
		case marked:
			return []any{line, nil, nil, nil, nil, nil, deleted}, nil
		}
		return staged, err
	}))
	if unreadable != nil {
		return fmt.Errorf("%w. Nothing was imported", unreadable)
	}
	if err == nil {
		_, err = r.conn.Exec(ctx, `
			INSERT INTO verdicts SELECT line, verdict FROM copied WHERE verdict IS NOT NULL;
			INSERT INTO staged SELECT line, a, b, texts, at, unique_key FROM copied WHERE verdict IS NULL;
			DROP TABLE copied; ANALYZE staged`)
	}
	return err
}

func (r run) read(line int, cells []string) (_ []any, err error) {
	read := row{Texts: cells[r.ids : len(cells)-1]}
	for i, id := range []*string{&read.A, &read.B}[:r.ids] {
		if *id, err = readID(r.fields[i].name, cells[i]); err != nil {
			return nil, err
		}
	}
	read.At, err = r.readTime(cells[len(cells)-1])
	switch _, bad := errors.AsType[badRow](err); {
	case bad:
		return nil, err
	case err != nil:
		return nil, fmt.Errorf("line %d: %w", line, err)
	case read.At.After(time.Now()):
		return nil, badRow("its time is in the future: if the file is in local time, pass --timezone")
	case !read.At.IsZero() && read.At.Unix() <= 0:
		return nil, badRow("its time is not after the start of 1970")
	}
	var unique string
	if r.check != nil {
		if unique, err = r.check(&read); err != nil {
			return nil, badRow(err.Error())
		}
	}
	if r.Kind == "users" {
		if err := r.stores.CheckUsername(read.user().Username); err != nil {
			return nil, badRow(err.Error())
		}
	}
	return []any{line, read.A, read.B, read.Texts, read.At, unique, nil}, nil
}

// judge leaves in staged the rows that are to be written, and in newcomers the users whom those need.
func (r run) judge(ctx context.Context) (newUsers int64, _ error) {
	var verdicts []string
	unknown := func(column string) string { return fmt.Sprintf(userOf, "s."+column) + ` IS NULL` }
	for _, column := range r.users {
		if !r.CreateUsers {
			verdicts = append(verdicts, `
				SELECT line, format('there is no user %s: import the users first, or pass --create-users', to_json(`+column+`)) FROM s WHERE `+unknown(column))
		}
	}
	// Where the key is an id, only a row that says the same in every field is a mere repeat.
	repeated := `
		SELECT line, CASE WHEN ` + fmt.Sprint(r.key != "a") + ` OR (b, texts) = (first_b, first_texts) THEN '` + there + `'
		                  ELSE format('line %s has the same id, and differs', first) END
		FROM (SELECT *, first_value(line) OVER same AS first, first_value(b) OVER same AS first_b, first_value(texts) OVER same AS first_texts
		      FROM s WINDOW same AS (PARTITION BY ` + r.key + ` ORDER BY line)) AS s WHERE line > first`
	verdicts = append(append(verdicts, repeated), r.verdicts...)
	for i, verdict := range verdicts {
		r.Progress("checking", int64(i), int64(len(verdicts)))
		_, err := r.conn.Exec(ctx, `
			WITH s AS NOT MATERIALIZED (TABLE staged), judged AS (INSERT INTO verdicts `+verdict+` RETURNING line)
			DELETE FROM staged WHERE line IN (TABLE judged)`)
		if err != nil {
			return 0, err
		}
	}
	for _, column := range r.users {
		done, err := r.conn.Exec(ctx, `
			INSERT INTO newcomers (line, a, b, at) SELECT $1 + row_number() OVER (ORDER BY first), a, '', $2 FROM (
				SELECT `+column+` AS a, min(line) AS first FROM staged GROUP BY 1
			) AS s WHERE `+unknown("a")+` AND NOT EXISTS (SELECT FROM newcomers n WHERE n.a = s.a)`, newUsers-1<<62, time.Time{})
		if newUsers += done.RowsAffected(); err != nil {
			return 0, err
		}
	}
	return newUsers, nil
}

// apply writes a table's rows. The stores check each again, under their locks.
func (r run) apply(ctx context.Context, stage, table string, k kind) error {
	var total int64
	if err := r.conn.QueryRow(ctx, `SELECT count(*) FROM `+table).Scan(&total); err != nil {
		return err
	}
	for after, done := int64(-1<<63), int64(0); done < total; r.Progress(stage, done, total) {
		rows, err := storage.Collect[row](ctx, r.conn, `
			SELECT line, a, b, texts, at, coalesce(`+userA+`, 0), coalesce(`+userB+`, 0), coalesce(`+postOf+`, 0) FROM (
				SELECT *, sum(octet_length(texts::text)) OVER (ORDER BY line ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS before
				FROM (SELECT * FROM `+table+` WHERE line > $1 ORDER BY line LIMIT $2) AS next
			) AS s WHERE coalesce(before, 0) < $3 ORDER BY line`, after, rowsAtOnce, bytesAtOnce)
		if err != nil {
			return err
		}
		refusals, err := k.write(ctx, r.stores, rows)
		for i := 0; err == nil && i < len(refusals); i++ {
			if refusals[i] != nil && table == "staged" { // a newcomer whom someone else has just made is there all the same
				_, err = r.conn.Exec(ctx, `INSERT INTO verdicts VALUES ($1, $2)`, rows[i].Line, refusals[i].Error())
			}
		}
		if err != nil {
			return fmt.Errorf("%w. Run it again to go on", err)
		}
		after, done = rows[len(rows)-1].Line, done+int64(len(rows))
	}
	return nil
}

func (r run) count(ctx context.Context, report *Report) error {
	err := r.conn.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM staged s WHERE NOT EXISTS (SELECT FROM verdicts v WHERE v.line = s.line)),
		       count(*) FILTER (WHERE verdict = $1), count(*) FILTER (WHERE verdict = $2) FROM verdicts`, there, deleted).
		Scan(&report.Imported, &report.There, &report.Deleted)
	if err != nil {
		return err
	}
	var line int64
	var cause string
	rows, _ := r.conn.Query(ctx, `SELECT line, verdict FROM verdicts WHERE verdict NOT IN ($1, $2) ORDER BY line`, there, deleted)
	_, err = pgx.ForEachRow(rows, []any{&line, &cause}, func() error {
		report.Bad++
		r.Bad(line, cause)
		return nil
	})
	return err
}
