// Package like owns likes, each subject's count, and the likes that each user has received.
//
// A user likes a subject at most once. A subject's count equals its rows, and a user's total equals
// the counts of their subjects that are not retired; both move in the transaction that moves the rows.
package like

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/batch"
	"github.com/renao-social/renao/storage/mirror"
	"github.com/renao-social/renao/storage/page"
)

// Kind is the type of a subject.
type Kind string

// Post is the kind of a post.
const Post Kind = "post"

// Topic is that of the notices that a subject's count has changed.
const Topic = "likers"

// Store reads and writes likes.
type Store struct {
	db       *storage.DB
	likers   *mirror.Mirror
	received *mirror.Mirror
	mirrors  *mirror.Registry
	writes   *batch.Batcher[request, result]
}

// NewStore returns the store.
func NewStore(db *storage.DB, mirrors *mirror.Registry) *Store {
	s := &Store{db: db, mirrors: mirrors}
	s.likers = mirrors.Add(mirror.Kind{
		Name:    Topic,
		Head:    `SELECT version, count, '' FROM like_subjects WHERE id = ask.id`,
		Has:     `SELECT true FROM likes WHERE subject_id = ask.id AND user_id = ask.member`,
		Members: `SELECT user_id FROM likes WHERE subject_id = $1`,
		Live:    true,
	})
	s.received = mirrors.Add(mirror.Kind{
		Name: "received",
		Head: `SELECT version, count, '' FROM likes_received WHERE user_id = ask.id`,
	})
	s.writes = batch.New(batch.Commits, s.commit)
	return s
}

// OpenUser makes a new user's counter.
func OpenUser(statements *pgx.Batch, userID int64) {
	statements.Queue(`INSERT INTO likes_received (user_id) VALUES ($1)`, userID)
}

// OpenSubject makes a new subject's counter.
func OpenSubject(ctx context.Context, tx *storage.Tx, kind Kind, id, ownerID int64) error {
	_, err := tx.Exec(ctx, `INSERT INTO like_subjects (id, kind, owner_id) VALUES ($1, $2, $3)`, id, kind, ownerID)
	return err
}

// States returns each subject's count and version, and whether the ask's member likes it.
func (s *Store) States(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.likers.Read(ctx, asks)
}

// Received returns, as its count, the likes that each user has received.
func (s *Store) Received(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.received.Read(ctx, asks)
}

// NewestLikers lists who likes a subject, the latest first.
func (s *Store) NewestLikers(ctx context.Context, subjectID int64, r page.Request) (page.Page[page.Key], error) {
	return page.ByTime(ctx, s.db, r, r.Down(), `
		SELECT liked_at, user_id FROM likes
		WHERE subject_id = $4 AND (liked_at, user_id) < ($1, $2) AND liked_at > '-infinity'
		ORDER BY liked_at DESC, user_id DESC LIMIT $3`, subjectID)
}

// EarliestLikers lists who likes a subject, in the order in which they did.
func (s *Store) EarliestLikers(ctx context.Context, subjectID int64, r page.Request) (page.Page[page.Key], error) {
	return page.ByTime(ctx, s.db, r, r.After, `
		SELECT liked_at, user_id FROM likes
		WHERE subject_id = $4 AND (liked_at, user_id) > ($1, $2) AND liked_at > '-infinity'
		ORDER BY liked_at, user_id LIMIT $3`, subjectID)
}

// LikedBy lists the subjects of one kind that a user likes, the latest like first.
func (s *Store) LikedBy(ctx context.Context, userID int64, kind Kind, r page.Request) (page.Page[page.Key], error) {
	return page.ByTime(ctx, s.db, r, r.Down(), `
		SELECT liked_at, subject_id FROM likes
		WHERE user_id = $4 AND (liked_at, subject_id) < ($1, $2) AND liked_at > '-infinity'
		  AND (SELECT kind = $5 AND NOT retired FROM like_subjects WHERE id = subject_id)
		ORDER BY liked_at DESC, subject_id DESC LIMIT $3`, userID, kind)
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
