package reaction

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/social/subject"
)

// Likers returns each subject's count of likes, and whether the ask's member has liked it.
func (s *Store) Likers(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.Likes.sets.Set.Read(ctx, asks)
}

// Bookmarkers is Likers for bookmarks.
func (s *Store) Bookmarkers(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.Bookmarks.sets.Set.Read(ctx, asks)
}

// Followers is Likers for follows.
func (s *Store) Followers(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.Follows.sets.Set.Read(ctx, asks)
}

// Received returns, as its count, the likes that each user has received.
func (s *Store) Received(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.Likes.totals.Set.Read(ctx, asks)
}

// NewestLikers lists each subject's likers, the latest first.
func (s *Store) NewestLikers(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	return s.Likes.list("subject_id", "user_id").Read(ctx, s.db, asks)
}

// EarliestLikers is NewestLikers the other way round.
func (s *Store) EarliestLikers(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	list := s.Likes.list("subject_id", "user_id")
	list.Rising = true
	return list.Read(ctx, s.db, asks)
}

// NewestFollowers lists each post's followers, the latest first.
func (s *Store) NewestFollowers(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	return s.Follows.list("subject_id", "user_id").Read(ctx, s.db, asks)
}

// PostsOf lists the posts that a user has put this mark on, the latest mark first.
func (s *Set) PostsOf(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	list := s.list("user_id", "subject_id")
	list.Rows += `
		AND (SELECT ` + s.kindSQL() + ` = 'post' AND NOT retired FROM ` + s.subjects + ` WHERE id = subject_id)`
	return list.One(ctx, s.db, userID, r)
}

// list returns the lists of one column's values for each value of the other, by time.
func (s *Set) list(of, listed string) page.Lists {
	return page.Lists{ByTime: true, Rows: fmt.Sprintf(
		`SELECT %[1]s AS rank, %[2]s AS id FROM %[3]s WHERE %[4]s = ask.id AND %[1]s > '-infinity'`,
		s.at, listed, s.rows, of)}
}

// MostLiked ranks the subjects of one kind. It reads the counts themselves, so it is always current.
func (s *Store) MostLiked(ctx context.Context, kind subject.Kind, r page.Request) (page.Page[page.Key], error) {
	rows, _ := s.db.Query(ctx, `
		SELECT count, id FROM like_subjects
		WHERE kind = $4 AND (count, id) < ($1, $2) AND NOT retired
		ORDER BY count DESC, id DESC LIMIT $3`, r.Down().Rank, r.Down().ID, r.Limit(), kind)
	keys, err := pgx.CollectRows(rows, pgx.RowToStructByPos[page.Key])
	return page.Of(r, keys), err
}
