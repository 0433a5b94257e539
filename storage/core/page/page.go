// Package page is keyset paging. A list is ordered by a rank and then by id, so that ties never make
// a row repeat or go missing, and a page is one row longer than asked, to learn whether more follow.
package page

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/postgres"
)

// MaxSize is the most rows that one page may hold.
const MaxSize = 100

// ErrCursor refuses an `after` that the list did not give out.
var ErrCursor = problem.In("after", problem.BadUserInput,
	"after is not a cursor of this list. For the first page, leave it out.")

// Key is a row's place in its list. Rank is a time in microseconds, a count or a position.
type Key struct {
	Rank, ID int64
}

// Top comes before every row of a descending list. Its rank is a time in the year 4253.
var Top = Key{Rank: 1<<56 - 1, ID: 1<<48 - 1}

// Time reads the rank as a time.
func (k Key) Time() time.Time { return time.UnixMicro(k.Rank) }

// Before reports whether k comes before other in a descending list.
func (k Key) Before(other Key) bool {
	return k.Rank > other.Rank || k.Rank == other.Rank && k.ID > other.ID
}

// Descending compares keys for a sort.
func Descending(a, b Key) int { return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(b.ID, a.ID)) }

// Request asks for First rows that follow After, which is zero for the start of the list.
type Request struct {
	First int
	After Key
}

// Down returns the key that a descending page starts below.
func (r Request) Down() Key {
	if r.After == (Key{}) {
		return Top
	}
	return r.After
}

// Limit is the number of rows to fetch.
func (r Request) Limit() int { return r.First + 1 }

// Page is a run of rows.
type Page[T any] struct {
	Rows    []T
	HasNext bool

	// Next is the row that follows, where it is known.
	Next *T
}

// Of cuts a page from the rows that follow the request's cursor.
func Of[T any](r Request, rows []T) Page[T] {
	if len(rows) <= r.First {
		return Page[T]{Rows: rows}
	}
	return Page[T]{Rows: rows[:r.First], HasNext: true, Next: &rows[r.First]}
}

// Within cuts a page from a whole descending list.
func Within(r Request, list []Key) Page[Key] {
	for len(list) > 0 && !r.Down().Before(list[0]) {
		list = list[1:]
	}
	return Of(r, list)
}

// ByTime runs a query that selects (time, id) after the time $1 and the id $2, with LIMIT $3. Its
// own arguments follow those.
func ByTime(ctx context.Context, q postgres.Querier, r Request, sql string, args ...any) (Page[Key], error) {
	after := r.Down()
	rows, _ := q.Query(ctx, sql, append([]any{after.Time(), after.ID, r.Limit()}, args...)...)
	keys, err := pgx.CollectRows(rows, ScanTimed)
	return Of(r, keys), err
}

// ScanTimed reads a row of a ByTime query.
func ScanTimed(row pgx.CollectableRow) (Key, error) {
	var at time.Time
	var id int64
	err := row.Scan(&at, &id)
	return Key{Rank: at.UnixMicro(), ID: id}, err
}

// IDs returns the ids of the keys.
func IDs(keys []Key) []int64 {
	return xslices.Map(keys, func(k Key) int64 { return k.ID })
}

// Stamp returns the time for a new row: now, or just after the latest of the previous rows' times.
// Given under the list's lock, it keeps a row that commits late from falling behind a cursor.
func Stamp(now time.Time, previous ...time.Time) time.Time {
	for _, earlier := range previous {
		if !now.After(earlier) {
			now = earlier.Add(time.Microsecond)
		}
	}
	return now
}

// Keys returns the page of the rows' keys.
func Keys[T any](p Page[T], key func(T) Key) Page[Key] {
	keys := Page[Key]{Rows: xslices.Map(p.Rows, key), HasNext: p.HasNext}
	if p.Next != nil {
		keys.Next = new(key(*p.Next))
	}
	return keys
}

// StampOr returns the time for a new row, which is given if it is imported with one, and the list's latest time
// after it.
func StampOr(given, now time.Time, previous ...time.Time) (at, latest time.Time) {
	if given.IsZero() {
		at = Stamp(now, previous...)
		return at, at
	}
	return given, slices.MaxFunc(append(previous, given), time.Time.Compare)
}
