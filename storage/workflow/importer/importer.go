// Package importer brings users, posts, likes and follows from CSV files.
//
// A file is first copied into a temporary table, where each row gets its verdict. So a file that can't be
// read changes nothing, and a dry run is that half alone. The rows that are left go through the features'
// own writes, in small transactions, which keeps a running server right and lets a second run go on.
//
// No run undoes what a user did: it updates nothing, and passes over what has been deleted, unliked or unfollowed.
package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// A transaction takes up to so many rows, and stops after the one that passes so many bytes of text.
	rowsAtOnce, bytesAtOnce = 500, 2 << 20

	// The verdicts that are no fault. Any other is the cause for which a row is bad.
	there, deleted, undone = "there", "deleted", "undone"
)

// Job is one file to be imported.
type Job struct {
	// Kind is users, posts, likes or follows.
	Kind   string
	Source io.Reader
	Format
	CreateUsers, DryRun bool

	// Progress is called with the number of rows written so far, and Bad for each bad row.
	Progress func(stage string, done, total int64)
	Bad      func(line int64, cause string)
}

// Report counts a file's rows by what became of them, or in a dry run would.
type Report struct {
	Imported, There, Deleted, Bad int64
	NewUsers                      int64

	// Undone are those that would restore what has been deleted or taken back here.
	Undone int64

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

	// Undone says that a user has taken it back since it was judged.
	Undone bool
}

type run struct {
	Job
	kind
	conn    *pgx.Conn
	writers writers
}

// Run imports a file.
func (s *Store) Run(ctx context.Context, job Job) (report Report, _ error) {
	r := run{Job: job, kind: kinds[job.Kind], writers: s.writers}
	from, release, err := newSource(ctx, job)
	if err != nil {
		return report, err
	}
	defer release()
	f, err := open(from, job.Format, r.fields)
	if err != nil {
		return report, err
	}
	// A connection of its own, whose temporary tables go when it closes.
	if r.conn, err = pgx.ConnectConfig(ctx, s.db.Config().ConnConfig); err != nil {
		return report, err
	}
	defer func() { _ = r.conn.Close(context.WithoutCancel(ctx)) }()
	report.Unread = f.header.unread()
	if err := r.stage(ctx, f); err != nil {
		return report, err
	}
	if report.NewUsers, err = r.judge(ctx); err != nil {
		return report, err
	}
	if !job.DryRun {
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
		CREATE TEMPORARY TABLE staged (line bigint PRIMARY KEY, a text, b text, texts text[],
			at timestamptz, unique_key text);
		CREATE TEMPORARY TABLE newcomers (LIKE staged INCLUDING ALL);
		CREATE TEMPORARY TABLE verdicts (line bigint PRIMARY KEY, verdict text NOT NULL);
		CREATE TEMPORARY TABLE copied (LIKE staged, verdict text)`)
	if err != nil {
		return err
	}
	var unreadable error
	columns := []string{"line", "a", "b", "texts", "at", "unique_key", "verdict"}
	_, err = r.conn.CopyFrom(ctx, pgx.Identifier{"copied"}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		cells, line, marked, err := f.next()
		var staged []any
		if err == nil && !marked {
			staged, err = r.read(f.Format, line, cells)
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

func (r run) read(format Format, line int, cells []string) (_ []any, err error) {
	read := row{Texts: cells[r.ids : len(cells)-1]}
	for i, id := range []*string{&read.A, &read.B}[:r.ids] {
		if *id, err = readID(r.fields[i].name, cells[i]); err != nil {
			return nil, err
		}
	}
	read.At, err = format.readTime(cells[len(cells)-1])
	switch {
	case err != nil:
		return nil, err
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
		if err := r.writers.CheckUsername(read.user().Username); err != nil {
			return nil, badRow(err.Error())
		}
	}
	return []any{line, read.A, read.B, read.Texts, read.At, unique, nil}, nil
}

// judge leaves in staged the rows that are to be written, and in newcomers the users whom those need.
func (r run) judge(ctx context.Context) (newUsers int64, _ error) {
	// These come first, so that a deleted user is neither missed nor made anew.
	var verdicts []string
	for _, column := range r.users {
		verdicts = append(verdicts, undoneSQL+deletedUserSQL("s."+column))
	}
	if r.deletedPost != "" {
		verdicts = append(verdicts, undoneSQL+r.deletedPost)
	}
	unknown := func(column string) string { return fmt.Sprintf(userOf, "s."+column) + ` IS NULL` }
	for _, column := range r.users {
		if !r.CreateUsers {
			verdicts = append(verdicts, `
				SELECT line, format('there is no user %s: import the users first, or pass --create-users',
				       to_json(`+column+`)) FROM s WHERE `+unknown(column))
		}
	}
	// Where the key is an id, only a row that says the same in every field is a mere repeat.
	repeated := `
		SELECT line,
		       CASE WHEN ` + fmt.Sprint(r.key != "a") + ` OR (b, texts) = (first_b, first_texts) THEN '` + there + `'
		            ELSE format('line %s has the same id, and differs', first) END
		FROM (SELECT *, first_value(line) OVER same AS first, first_value(b) OVER same AS first_b,
			first_value(texts) OVER same AS first_texts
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
			) AS s WHERE `+unknown("a")+` AND NOT EXISTS (SELECT FROM newcomers n WHERE n.a = s.a)`,
			newUsers-1<<62, time.Time{})
		newUsers += done.RowsAffected()
		if err != nil {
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
		// The import makes the tables grow, so this mode has each batch planned anew.
		rows, err := postgres.Collect[row](ctx, r.conn, `
			SELECT line, a, b, texts, at, coalesce(`+userA+`, 0), coalesce(`+userB+`, 0),
			       coalesce(`+postOf+`, 0), `+cmp.Or(k.takenBack, "false")+` FROM (
				SELECT *, sum(octet_length(texts::text))
				  OVER (ORDER BY line ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW) AS before
				FROM (SELECT * FROM `+table+` WHERE line > $1 ORDER BY line LIMIT $2) AS next
			) AS s WHERE coalesce(before, 0) < $3 ORDER BY line`,
			pgx.QueryExecModeCacheDescribe, after, rowsAtOnce, bytesAtOnce)
		if err != nil {
			return err
		}
		after = rows[len(rows)-1].Line
		done += int64(len(rows))
		verdicts, err := r.write(ctx, k, rows)
		if err == nil && table == "staged" { // a newcomer whom someone else has just made is there all the same
			for line, verdict := range verdicts {
				if _, err = r.conn.Exec(ctx, `INSERT INTO verdicts VALUES ($1, $2)`, line, verdict); err != nil {
					break
				}
			}
		}
		if err != nil {
			return fmt.Errorf("%w. Run it again to go on", err)
		}
	}
	return nil
}

// write returns, by line, the verdicts of the rows that were not written after all.
func (r run) write(ctx context.Context, k kind, rows []*row) (map[int64]string, error) {
	verdicts := make(map[int64]string)
	rows = slices.DeleteFunc(rows, func(next *row) bool {
		// Every user was there once the newcomers were in, so one who is missing has been deleted.
		gone := next.UserA == 0 && slices.Contains(k.users, "a") || next.UserB == 0 && slices.Contains(k.users, "b")
		if gone || next.Undone {
			verdicts[next.Line] = undone
		}
		return gone || next.Undone
	})
	if len(rows) == 0 {
		return verdicts, nil
	}
	refusals, err := k.write(ctx, r.writers, rows)
	if err != nil {
		return nil, err
	}
	for i, refusal := range refusals {
		if refusal != nil {
			verdicts[rows[i].Line] = refusal.Error()
		}
	}
	return verdicts, nil
}

func (r run) count(ctx context.Context, report *Report) error {
	err := r.conn.QueryRow(ctx, `
		SELECT (SELECT count(*) FROM staged s WHERE NOT EXISTS (SELECT FROM verdicts v WHERE v.line = s.line)),
		       count(*) FILTER (WHERE verdict = $1), count(*) FILTER (WHERE verdict = $2),
		       count(*) FILTER (WHERE verdict = $3)
		FROM verdicts`, there, deleted, undone).Scan(&report.Imported, &report.There, &report.Deleted, &report.Undone)
	if err != nil {
		return err
	}
	var line int64
	var cause string
	rows, _ := r.conn.Query(ctx, `
		SELECT line, verdict FROM verdicts WHERE verdict NOT IN ($1, $2, $3) ORDER BY line`, there, deleted, undone)
	_, err = pgx.ForEachRow(rows, []any{&line, &cause}, func() error {
		report.Bad++
		r.Bad(line, cause)
		return nil
	})
	return err
}
