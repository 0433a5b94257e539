// Package reaction owns likes, each subject's count, and the likes that each user has received.
//
// A subject's likers are a roster. A user's total equals the counts of their subjects that are not
// retired, and moves in the transaction that moves those.
package reaction

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/counted"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Kind is the type of a subject.
type Kind string

// The kinds.
const (
	Post    Kind = "post"
	Comment Kind = "comment"
)

// Topic is that of the notices that a subject's count has changed.
const Topic = "likers"

// Store reads and writes likes.
type Store struct {
	*counted.Roster
	db       *postgres.DB
	received *mirror.Mirror
}

// NewStore returns the store.
func NewStore(db *postgres.DB, mirrors *mirror.Registry, acts *outbox.Log) *Store {
	s := &Store{db: db}
	s.Roster = counted.New(db, mirrors, acts, counted.Kind{
		Name: Topic, Noun: "like", Subjects: "like_subjects", Rows: "likes", At: "liked_at", Live: true,
		Act:       fmt.Sprintf(`CASE kind WHEN 'post' THEN %d ELSE %d END`, outbox.LikedPost, outbox.LikedComment),
		NoSubject: problem.In("id", problem.NotFound, "There is nothing to like with that id."), Tally: s.lockTotals,
	})
	s.received = mirrors.Add(mirror.Kind{
		Name: "received",
		Head: `SELECT version, count, '' FROM likes_received WHERE user_id = ask.id`,
	})
	return s
}

// OpenUser makes a new user's counter.
func OpenUser(statements *pgx.Batch, userID int64) {
	statements.Queue(`INSERT INTO likes_received (user_id) VALUES ($1)`, userID)
}

// OpenSubject makes a new subject's counter.
func OpenSubject(statements *pgx.Batch, kind Kind, id, ownerID int64) {
	OpenSubjects(statements, kind, []int64{id}, []int64{ownerID})
}

// OpenSubjects is OpenSubject for many.
func OpenSubjects(statements *pgx.Batch, kind Kind, ids, ownerIDs []int64) {
	statements.Queue(`INSERT INTO like_subjects (kind, id, owner_id) SELECT $1, * FROM unnest($2::bigint[], $3::bigint[])`, kind, ids, ownerIDs)
}

// Received returns, as its count, the likes that each user has received.
func (s *Store) Received(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.received.Read(ctx, asks)
}

// LikedPosts lists the posts that a user likes, the latest like first.
func (s *Store) LikedPosts(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	return s.Joined(ctx, userID, `kind = 'post'`, r)
}

// MostLiked ranks the subjects of one kind. It reads the counts themselves, so it is always current.
func (s *Store) MostLiked(ctx context.Context, kind Kind, r page.Request) (page.Page[page.Key], error) {
	rows, _ := s.db.Query(ctx, `
		SELECT count, id FROM like_subjects
		WHERE kind = $4 AND (count, id) < ($1, $2) AND NOT retired
		ORDER BY count DESC, id DESC LIMIT $3`, r.Down().Rank, r.Down().ID, r.Limit(), kind)
	keys, err := pgx.CollectRows(rows, pgx.RowToStructByPos[page.Key])
	return page.Of(r, keys), err
}
