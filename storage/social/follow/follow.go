// Package follow owns who follows whom, and both counts of each user.
//
// Nobody follows themself, more than MaxFollowing users, or across a block. Each count equals its
// rows, and moves in the transaction that moves them.
package follow

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// MaxFollowing is the most users that one user may follow.
	MaxFollowing = 2000

	// mirroredFollowers is how many of a user's newest followers Redis keeps. A user with at least
	// that many is a celebrity.
	mirroredFollowers = 10_000

	deepPagesAtOnce, deepPagesWaiting = 4, 1024
)

// Store reads and writes follows.
type Store struct {
	db        *postgres.DB
	acts      *outbox.Log
	mirrors   *mirror.Registry
	following *mirror.Mirror
	followers *mirror.Mirror
	writes    *postgres.GroupCommit[request, error]

	celebrities *cache.Local[int64, []page.Key]
	deepPages   *cache.Local[deepPage, page.Page[page.Key]]
	deepTurns   *fair.Limiter
}

// NewStore returns the store.
func NewStore(db *postgres.DB, mirrors *mirror.Registry, acts *outbox.Log) *Store {
	s := &Store{
		db:          db,
		acts:        acts,
		mirrors:     mirrors,
		celebrities: cache.NewLocal[int64, []page.Key](1000),
		deepPages:   cache.NewLocal[deepPage, page.Page[page.Key]](5000),
		deepTurns:   fair.NewLimiter(deepPagesAtOnce, deepPagesWaiting),
	}
	s.following = mirrors.Add(mirror.Kind{
		Name: "following",
		Head: `SELECT following_version, following_count, '' FROM follow_counts WHERE user_id = ask.id`,
		Has:  `SELECT true FROM follows WHERE follower_id = ask.id AND followee_id = ask.member`,
		Newest: `
			SELECT followed_at, followee_id FROM follows
			WHERE follower_id = $4 AND (followed_at, followee_id) < ($1, $2) AND followed_at > '-infinity'
			ORDER BY followed_at DESC, followee_id DESC LIMIT $3`,
	})
	s.followers = mirrors.Add(mirror.Kind{
		Name: "followers",
		Head: `SELECT follower_version, follower_count, '' FROM follow_counts WHERE user_id = ask.id`,
		Newest: `
			SELECT followed_at, follower_id FROM follows
			WHERE followee_id = $4 AND (followed_at, follower_id) < ($1, $2) AND followed_at > '-infinity'
			ORDER BY followed_at DESC, follower_id DESC LIMIT $3`,
		Cap: mirroredFollowers,
	})
	s.writes = postgres.NewGroupCommit(db, "followers", s.write)
	return s
}

// OpenUser makes a new user's counters.
func OpenUser(statements *pgx.Batch, userID int64) {
	statements.Queue(`INSERT INTO follow_counts (user_id) VALUES ($1)`, userID)
}

// FollowingStates returns how many users each one follows, and whether the ask's member is among them.
func (s *Store) FollowingStates(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.following.Read(ctx, asks)
}

// FollowerStates returns how many followers each user has.
func (s *Store) FollowerStates(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.followers.Read(ctx, asks)
}

// Follows reports whether one user follows each of the others.
func (s *Store) Follows(ctx context.Context, followerID int64, otherIDs []int64) ([]bool, error) {
	states, err := s.following.Read(ctx, xslices.Map(otherIDs, func(other int64) mirror.Ask {
		return mirror.Ask{ID: followerID, Member: other}
	}))
	return xslices.Map(states, func(state mirror.State) bool { return state.Has }), err
}

// Since is a user and a time.
type Since struct {
	UserID int64
	Time   time.Time
}

// HasFollowed reports, for each user and time, whether the follower follows the user and already did then.
func (s *Store) HasFollowed(ctx context.Context, followerID int64, asks []Since) ([]bool, error) {
	otherID := func(a Since) int64 { return a.UserID }
	rankOf := s.following.PeekRanks(ctx, followerID, xslices.Map(asks, otherID))
	return cache.ReadThrough(asks, func(i int) (bool, bool) {
		rank, has, trusted := rankOf(i)
		return has && rank <= asks[i].Time.UnixMicro(), trusted
	}, func(asks []Since) ([]bool, error) {
		rows, _ := s.db.Query(ctx, `
			SELECT coalesce((SELECT followed_at FROM follows WHERE follower_id = $1 AND followee_id = ask.id) <= ask.at, false)
			FROM unnest($2::bigint[], $3::timestamptz[]) WITH ORDINALITY AS ask (id, at, place) ORDER BY place`,
			followerID, xslices.Map(asks, otherID), xslices.Map(asks, func(a Since) time.Time { return a.Time }))
		return pgx.CollectRows(rows, pgx.RowTo[bool])
	})
}
