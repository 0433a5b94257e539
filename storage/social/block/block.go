// Package block owns who has blocked whom. Two users are apart while either has blocked the other,
// and that is all that the other features ask. Each user's count equals the users apart from them.
package block

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Refusal is the answer to acting across a block. It does not say who blocked whom.
var Refusal = problem.New(problem.NotAllowed, "One of you has blocked the other.")

// Pair is two users.
type Pair struct {
	UserID, OtherID int64
}

// Store reads and writes blocks.
type Store struct {
	db      *postgres.DB
	acts    *outbox.Log
	mirrors *mirror.Registry
	apart   *mirror.Mirror
}

// NewStore returns the store.
func NewStore(db *postgres.DB, mirrors *mirror.Registry, acts *outbox.Log) *Store {
	return &Store{db: db, acts: acts, mirrors: mirrors, apart: mirrors.Add(mirror.Kind{
		Name:    "apart",
		Head:    `SELECT version, count, '' FROM block_counts WHERE user_id = ask.id`,
		Has:     `SELECT ` + ApartSQL("ask.id", "ask.member"),
		Members: `SELECT other_id FROM blocks WHERE user_id = $1`,
	})}
}

// ApartSQL is an SQL expression that is true if two users are apart, and otherwise null.
func ApartSQL(user, other string) string {
	return fmt.Sprintf(`(SELECT true FROM blocks WHERE blocks.user_id = %s AND blocks.other_id = %s)`, user, other)
}

// Apart answers for each pair. Either user's set could, so a page asks the one set of its viewer, and
// a single question asks the other's, which all who look at the same post share.
func (s *Store) Apart(ctx context.Context, pairs []Pair) ([]bool, error) {
	states, err := s.apart.Read(ctx, xslices.Map(pairs, func(p Pair) mirror.Ask {
		if len(pairs) == 1 {
			return mirror.Ask{ID: p.OtherID, Member: p.UserID}
		}
		return mirror.Ask{ID: p.UserID, Member: p.OtherID}
	}))
	return xslices.Map(states, func(state mirror.State) bool { return state.Has }), err
}

// Blocking reports, for each pair, whether the user has blocked the other. Only pairs that are apart
// reach SQL.
func (s *Store) Blocking(ctx context.Context, pairs []Pair) ([]bool, error) {
	apart, err := s.Apart(ctx, pairs)
	if err != nil {
		return nil, err
	}
	return cache.ReadThrough(pairs, func(i int) (bool, bool) { return false, !apart[i] }, func(pairs []Pair) ([]bool, error) {
		rows, _ := s.db.Query(ctx, `
			SELECT (SELECT blocked_at FROM blocks WHERE user_id = ask.id AND other_id = ask.other) IS NOT NULL
			FROM unnest($1::bigint[], $2::bigint[]) WITH ORDINALITY AS ask (id, other, place) ORDER BY place`,
			xslices.Map(pairs, func(p Pair) int64 { return p.UserID }), xslices.Map(pairs, func(p Pair) int64 { return p.OtherID }))
		return pgx.CollectRows(rows, pgx.RowTo[bool])
	})
}

// Blocked lists whom a user has blocked, the latest first.
func (s *Store) Blocked(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	return page.Lists{
		Rows: `SELECT blocked_at AS rank, other_id AS id FROM blocks WHERE user_id = ask.id AND blocked_at > '-infinity'`, ByTime: true,
	}.One(ctx, s.db, userID, r)
}

// Barred holds the requests of a batch that reach across a block, as (subject, user).
type Barred map[[2]int64]bool

// Has reports whether the user is apart from the subject's owner.
func (b Barred) Has(subjectID, userID int64) bool { return b[[2]int64{subjectID, userID}] }

// QueueBarred checks a batch under its locks. Owner is SQL for the user who owns subject.id. An owner
// without blocks costs one lookup, however many the requests.
func QueueBarred(statements *pgx.Batch, owner string, subjectIDs, userIDs []int64) Barred {
	barred := make(Barred)
	postgres.QueueEach(statements, func(row *struct{ SubjectID, UserID int64 }) { barred[[2]int64{row.SubjectID, row.UserID}] = true }, `
		WITH wary AS MATERIALIZED (
			SELECT subject.id, found.user_id AS owner FROM unnest($3::bigint[]) AS subject (id),
			LATERAL (SELECT user_id FROM blocks WHERE user_id = (`+owner+`) LIMIT 1) AS found)
		SELECT ask.* FROM wary, LATERAL (
			SELECT * FROM unnest($1::bigint[], $2::bigint[]) AS ask (id, member) WHERE ask.id = wary.id OFFSET 0) AS ask
		WHERE `+ApartSQL("wary.owner", "ask.member"), subjectIDs, userIDs, xslices.Distinct(subjectIDs))
	return barred
}
