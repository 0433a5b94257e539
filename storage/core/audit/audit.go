// Package audit runs the checks with which each feature proves its invariants.
//
// It is safe on a live system. A check takes no locks, and compares within one snapshot what one
// transaction writes together, so a write in progress is never taken for a difference.
package audit

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// rangeSize is how many consecutive ids one snapshot covers.
	rangeSize = 1000

	// maxListed bounds the differences of one check that a report lists. All are counted and repaired.
	maxListed = 1000
)

// Finding is one thing that a check found wrong.
type Finding struct {
	Subject, Detail string

	// Repair is nil where the difference can't, or must not, be repaired.
	Repair func(ctx context.Context) error
}

// Check is one invariant. Run calls examined as it goes, with how many things it has looked at
// since the last call and what it found among them.
type Check struct {
	Name string

	// OfRedis marks a check that compares Redis with PostgreSQL. It runs after those that may repair PostgreSQL.
	OfRedis bool

	Run func(ctx context.Context, examined func(n int64, found []Finding) error) error
}

// Rows is a check on the rows of one table.
type Rows struct {
	Name string

	// Noun and a key name a row to the reader.
	Noun string

	// Table, which may be a subquery with an alias, is walked in ranges of its indexed Key.
	Table, Key string

	// Wrong selects the key and a description of each row from $1 to $2 that is wrong.
	Wrong string

	// Find stands in for Wrong where SQL is not enough.
	Find func(ctx context.Context, tx pgx.Tx, from, to int64) ([]*Row, error)

	// Whole makes all of the table one range, for a query that no index serves.
	Whole bool

	Repair func(ctx context.Context, key int64) error
}

// Row is a row that is wrong.
type Row struct {
	Key    int64
	Detail string
}

// Orphans is a check that each key in a table is the id of a row in parents.
func Orphans(name, noun, table, key, parents string) Rows {
	return Rows{Name: name, Noun: noun, Table: table, Key: key, Wrong: fmt.Sprintf(`
		SELECT key, format('it is missing, and %%s rows belong to it', rows)
		FROM (SELECT %[2]s AS key, count(*) AS rows FROM %[1]s WHERE %[2]s BETWEEN $1 AND $2 GROUP BY %[2]s) AS child
		WHERE NOT EXISTS (SELECT FROM %[3]s WHERE id = child.key)`, table, key, parents)}
}

// On returns the check for a database.
func (r Rows) On(db *postgres.DB) Check {
	return Check{Name: r.Name, Run: func(ctx context.Context, examined func(int64, []Finding) error) error {
		for from := new(int64(0)); from != nil; {
			var count int64
			var wrong []*Row
			err := db.Snapshot(ctx, func(tx pgx.Tx) (err error) {
				count, wrong, from, err = r.examine(ctx, tx, *from)
				return err
			})
			if err == nil {
				err = examined(count, xslices.Map(wrong, r.finding))
			}
			if err != nil {
				return err
			}
		}
		return nil
	}}
}

// examine looks at one range, and returns where the next begins.
func (r Rows) examine(ctx context.Context, tx pgx.Tx, from int64) (count int64, wrong []*Row, next *int64, err error) {
	to := from + rangeSize - 1
	if r.Whole {
		to = 1<<63 - 1
	}
	err = tx.QueryRow(ctx, fmt.Sprintf(`
		SELECT (SELECT count(*) FROM %[1]s WHERE %[2]s BETWEEN $1 AND $2),
		       (SELECT min(%[2]s) FROM %[1]s WHERE %[2]s > $2)`,
		r.Table, r.Key), from, to).Scan(&count, &next)
	switch {
	case err != nil:
	case r.Find != nil:
		wrong, err = r.Find(ctx, tx, from, to)
	default:
		wrong, err = postgres.Collect[Row](ctx, tx, r.Wrong, from, to)
	}
	return count, wrong, next, err
}

func (r Rows) finding(row *Row) Finding {
	found := Finding{Subject: fmt.Sprintf("%s %d", r.Noun, row.Key), Detail: row.Detail}
	if r.Repair != nil {
		found.Repair = func(ctx context.Context) error { return r.Repair(ctx, row.Key) }
	}
	return found
}
