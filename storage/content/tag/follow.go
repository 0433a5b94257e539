package tag

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/allowance"
)

// MaxFollowed is the most tags that one user may follow.
const MaxFollowed = 100

var (
	errTooMany = problem.In("id", problem.LimitReached.Because("LIST_FULL").Max(MaxFollowed),
		"You can follow at most %d tags.", MaxFollowed)
	errDeleted = problem.New(problem.Unauthenticated, "This account has been deleted.")
)

type request struct {
	userID, tagID int64
	name          string // needed only to follow
	follows       bool
}

// Follow makes a user follow a tag, or not.
func (s *Store) Follow(ctx context.Context, userID int64, name string, follows bool) error {
	id := ID(name)
	refusal, err := s.writes.Do(ctx, id, request{userID, id, name, follows})
	return cmp.Or(err, refusal)
}

// write holds the lock on each user's following list, which guards their tags too. A change gives that list a new
// version, since the user's feed has changed.
func (s *Store) write(ctx context.Context, tx *postgres.Tx, requests []request) ([]error, error) {
	userIDs := xslices.Map(requests, func(r request) int64 { return r.userID })
	tagIDs := xslices.Map(requests, func(r request) int64 { return r.tagID })
	var statements pgx.Batch
	lists := s.follows.LockLists(&statements, userIDs)
	statements.Queue(`
		INSERT INTO tag_follow_counts (id, name)
		SELECT id, name FROM unnest($1::bigint[], $2::text[], $3::boolean[]) AS tag (id, name, follows)
		WHERE follows ORDER BY id ON CONFLICT DO NOTHING`, tagIDs,
		xslices.Map(requests, func(r request) string { return r.name }),
		xslices.Map(requests, func(r request) bool { return r.follows }))
	tags := s.followers.Lock(&statements, tagIDs)
	tags.LookUp(&statements, tagIDs, userIDs)
	followed := make(map[int64]int64)
	postgres.QueueEach(&statements, func(u *struct{ ID, Count int64 }) { followed[u.ID] = u.Count },
		`SELECT user_id, count(*) FROM tag_follows WHERE user_id = ANY ($1) GROUP BY user_id`, userIDs)
	allowed := s.limits.Lock(&statements, allowance.Follows, userIDs)
	now := postgres.QueueClock(&statements)
	if err := tx.Send(ctx, &statements); err != nil {
		return nil, err
	}

	refusals := make([]error, len(requests))
	for i, r := range requests {
		list, tag := lists.Rows[r.userID], tags.Rows[r.tagID]
		switch {
		case tx.Abandoned(i) != nil:
			refusals[i] = tx.Abandoned(i)
		case list == nil || r.follows && list.Facts:
			refusals[i] = errDeleted
		case !r.follows || tag.Has(r.userID):
		case followed[r.userID] >= MaxFollowed:
			refusals[i] = errTooMany
		default:
			refusals[i] = allowed.Take(r.userID, 1)
		}
		if refusals[i] != nil || tag == nil { // nobody has ever followed one that has no row
			continue
		}
		before := tag.Count
		tags.Put(tag, r.userID, r.follows, time.Time{}, *now)
		followed[r.userID] += tag.Count - before
		if tag.Count != before {
			list.Move(0)
		}
		lists.Redeliver(list.Change)
	}
	tags.Save(tx)
	lists.Save(tx)
	allowed.Save(tx)
	// A refused follow leaves no row.
	tx.Last().Queue(`DELETE FROM tag_follow_counts WHERE id = ANY ($1) AND version = 0`, tagIDs)
	return refusals, nil
}

// FollowerStates returns each tag's count of followers, and whether the ask's member is among them.
func (s *Store) FollowerStates(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.followers.Set.Read(ctx, asks)
}

// Followers lists each tag's followers, the latest first.
func (s *Store) Followers(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	return page.Lists{ByTime: true, Rows: `
		SELECT followed_at AS rank, user_id AS id FROM tag_follows WHERE tag_id = ask.id AND followed_at > '-infinity'`,
	}.Read(ctx, s.db, asks)
}

// Followed returns the names of the tags that each user follows, the latest first.
func (s *Store) Followed(ctx context.Context, userIDs []int64) ([][]string, error) {
	rows, _ := s.db.Query(ctx, `
		SELECT ARRAY(
			SELECT (SELECT name FROM tag_follow_counts WHERE id = tag_id) FROM tag_follows
			WHERE user_id = ask.id ORDER BY followed_at DESC)
		FROM unnest($1::bigint[]) WITH ORDINALITY AS ask (id, place) ORDER BY place`, userIDs)
	return pgx.CollectRows(rows, pgx.RowTo[[]string])
}

func (s *Store) eraser() feature.Eraser {
	return feature.Eraser{
		Name: "tag follows", Find: `SELECT tag_id FROM tag_follows WHERE user_id = $user`,
		Erase: func(ctx context.Context, userID int64, tagIDs []int64) error {
			_, err := s.writes.Apply(ctx, xslices.Map(tagIDs, func(id int64) request {
				return request{userID: userID, tagID: id}
			}))
			return err
		},
	}
}
