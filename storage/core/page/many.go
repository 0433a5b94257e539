package page

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Ask is a request for a page of one of many lists of a kind, such as the comments of one post.
type Ask struct {
	ID int64
	Request
}

// Lists is the SQL of a family of lists, of which any number are read in one query.
type Lists struct {
	// Rows selects the rank and the id of each row in the list ask.id, under those names. Its own
	// arguments start at $5.
	//
	// A list's index is partial, so that the planner can't take it for the lookup of one member and read the
	// whole list. To use it, a query must repeat its predicate, such as liked_at > '-infinity' or position > 0.
	Rows string

	// ByTime says that the rank is a timestamptz. Rising puts the lowest first.
	ByTime, Rising bool
}

// TimeSQL turns an SQL expression for microseconds into one for a time that an index can look up.
func TimeSQL(rank string) string {
	return `(timestamptz 'epoch' + ` + rank + ` * interval '1 microsecond')`
}

// RankSQL is the inverse of TimeSQL.
func RankSQL(time string) string { return `(extract(epoch FROM ` + time + `) * 1000000)::bigint` }

// Read returns a page for each ask.
func (l Lists) Read(ctx context.Context, q postgres.Querier, asks []Ask, args ...any) ([]Page[Key], error) {
	rank, from := `r.rank`, `ask.rank`
	if l.ByTime {
		rank, from = RankSQL(rank), TimeSQL(from)
	}
	follows, direction := `<`, ` DESC`
	start := Ask.Down
	if l.Rising {
		follows, direction = `>`, ``
		start = func(a Ask) Key { return a.After }
	}
	order := ` r.rank` + direction + `, r.id` + direction
	rows, _ := postgres.With(q, postgres.GenericPlan).Query(ctx, `
		SELECT ask.place - 1, `+rank+`, r.id
		FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[])
		     WITH ORDINALITY AS ask (id, rank, after, size, place),
		LATERAL (SELECT r.rank, r.id FROM (`+l.Rows+`) AS r
		    WHERE (r.rank, r.id) `+follows+` (`+from+`, ask.after) ORDER BY`+order+` LIMIT ask.size) AS r
		ORDER BY ask.place,`+order, append([]any{
		xslices.Map(asks, func(a Ask) int64 { return a.ID }),
		xslices.Map(asks, func(a Ask) int64 { return start(a).Rank }),
		xslices.Map(asks, func(a Ask) int64 { return start(a).ID }),
		xslices.Map(asks, Ask.Limit),
	}, args...)...)

	pages := make([]Page[Key], len(asks))
	var place int
	var key Key
	_, err := pgx.ForEachRow(rows, []any{&place, &key.Rank, &key.ID}, func() error {
		pages[place] = Of(asks[place].Request, append(pages[place].Rows, key))
		return nil
	})
	return pages, err
}

// One reads a page of one list.
func (l Lists) One(ctx context.Context, q postgres.Querier, id int64, r Request, args ...any) (Page[Key], error) {
	pages, err := l.Read(ctx, q, []Ask{{id, r}}, args...)
	return pages[0], err
}
