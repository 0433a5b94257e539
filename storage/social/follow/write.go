package follow

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/block"
)

var table = mirror.Table{Name: "follows", ID: "follower_id", Member: "followee_id", At: "followed_at"}

type request struct {
	followerID, followeeID int64
	follows                bool

	imported bool
	at       time.Time
}

var (
	errNoUser  = problem.In("id", problem.NotFound, "There is no user with that id.")
	errOneself = problem.In("id", problem.Invalid, "You can't follow yourself.")
	errTooMany = problem.In("id", problem.LimitReached, "You can follow at most %d users.", MaxFollowing)
)

// Set makes one user follow another, or not.
func (s *Store) Set(ctx context.Context, followerID, followeeID int64, follows bool) error {
	if followeeID == 0 {
		return errNoUser
	}
	if follows && followerID == followeeID {
		return errOneself
	}
	// The followee picks the lane, because that is the row which a crowd shares.
	refusal, err := s.writes.Do(ctx, followeeID, request{followerID: followerID, followeeID: followeeID, follows: follows})
	return cmp.Or(err, refusal)
}

// Import has each row's ID follow its Member, who is another, and returns a refusal or nil for each.
func (s *Store) Import(ctx context.Context, rows []mirror.Row) ([]error, error) {
	return s.writes.Apply(ctx, xslices.Map(rows, func(row mirror.Row) request {
		return request{followerID: row.ID, followeeID: row.Member, follows: true, imported: true, at: row.At}
	}))
}

// Sever ends the follows between two users, both ways, and holds their locks until tx ends.
func (s *Store) Sever(ctx context.Context, tx *postgres.Tx, userID, otherID int64) error {
	refusals, err := s.write(ctx, tx, []request{{followerID: userID, followeeID: otherID}, {followerID: otherID, followeeID: userID}})
	return cmp.Or(append(refusals, err)...)
}

// Traces are a deleted user's follows, both ways.
func (s *Store) Traces() []user.Trace {
	trace := func(name, own, other string, ending func(userID, otherID int64) request) user.Trace {
		return user.Trace{
			Name: name, Find: `SELECT ` + other + ` FROM follows WHERE ` + own + ` = gone.id AND followed_at > '-infinity' ORDER BY followed_at`,
			Erase: func(ctx context.Context, userID int64, otherIDs []int64) error {
				_, err := s.writes.Apply(ctx, xslices.Map(otherIDs, func(otherID int64) request { return ending(userID, otherID) }))
				return err
			},
		}
	}
	return []user.Trace{
		trace("follows", "follower_id", "followee_id", func(userID, otherID int64) request { return request{followerID: userID, followeeID: otherID} }),
		trace("followers", "followee_id", "follower_id", func(userID, otherID int64) request { return request{followerID: otherID, followeeID: userID} }),
	}
}

// counter is a locked row of follow_counts.
type counter struct {
	UserID                           int64
	FollowingVersion, FollowingCount int64
	FollowerVersion, FollowerCount   int64
	StampedAt                        time.Time
	Gone                             bool

	following, followers *mirror.Change
}

func (s *Store) write(ctx context.Context, tx *postgres.Tx, requests []request) ([]error, error) {
	counters, barred, now, err := s.lock(ctx, tx, requests)
	if err != nil {
		return nil, err
	}
	refusals := make([]error, len(requests))
	var touched []*mirror.Change
	for i, r := range requests {
		follower, followee := counters[r.followerID], counters[r.followeeID]
		switch {
		case tx.Abandoned(i) != nil:
			refusals[i] = tx.Abandoned(i)
		case follower == nil || followee == nil || r.follows && (follower.Gone || followee.Gone):
			refusals[i] = errNoUser
		case r.follows && barred.Has(r.followeeID, r.followerID):
			refusals[i] = block.Refusal
		default:
			refusals[i] = apply(follower, followee, r, now)
			for _, change := range []*mirror.Change{follower.following, followee.followers} {
				if !slices.Contains(touched, change) {
					touched = append(touched, change)
				}
			}
		}
	}
	s.mirrors.Deliver(tx, touched...)
	s.save(tx, counters, len(requests) > 0 && requests[0].imported)
	return refusals, nil
}

// lock takes both users' rows in one statement, so that two users who follow each other at the same
// moment can't deadlock, and the cap and the blocks are checked under the follower's lock.
func (s *Store) lock(ctx context.Context, tx *postgres.Tx, requests []request) (map[int64]*counter, block.Barred, time.Time, error) {
	followerIDs := xslices.Map(requests, func(r request) int64 { return r.followerID })
	followeeIDs := xslices.Map(requests, func(r request) int64 { return r.followeeID })
	counters := make(map[int64]*counter)

	var statements pgx.Batch
	postgres.QueueEach(&statements, func(c *counter) {
		c.following = s.following.Change(c.UserID, mirror.Head{Version: c.FollowingVersion, Count: c.FollowingCount})
		c.followers = s.followers.Change(c.UserID, mirror.Head{Version: c.FollowerVersion, Count: c.FollowerCount})
		counters[c.UserID] = c
	}, `SELECT user_id, following_version, following_count, follower_version, follower_count, stamped_at, `+user.GoneSQL("user_id")+`
		FROM follow_counts WHERE user_id = ANY ($1) ORDER BY user_id FOR NO KEY UPDATE`, slices.Concat(followerIDs, followeeIDs))
	table.QueueFound(&statements, followerIDs, followeeIDs, func(followerID, followeeID int64, at time.Time) {
		if follower, followee := counters[followerID], counters[followeeID]; follower != nil && followee != nil {
			follower.following.Found(followeeID, at)
			followee.followers.Found(followerID, at)
		}
	})
	barred := block.QueueBarred(&statements, `subject.id`, followeeIDs, followerIDs)
	now := postgres.QueueClock(&statements)
	err := tx.Send(ctx, &statements)
	return counters, barred, *now, err
}

func apply(follower, followee *counter, r request, now time.Time) error {
	switch has := follower.following.Has(followee.UserID); {
	case r.follows && !has:
		if follower.following.Count >= MaxFollowing {
			return errTooMany
		}
		at, latest := page.StampOr(r.at, now, follower.StampedAt, followee.StampedAt)
		follower.StampedAt, followee.StampedAt = latest, latest
		follower.following.Add(followee.UserID, at)
		followee.followers.Add(follower.UserID, at)
	case !r.follows && has:
		follower.following.Remove(followee.UserID)
		followee.followers.Remove(follower.UserID)
	}
	return nil
}

func (s *Store) save(tx *postgres.Tx, counters map[int64]*counter, imported bool) {
	var following, followers []*mirror.Change
	var stamps []time.Time
	var acts []outbox.Act
	for id, c := range counters {
		if c.following.Changed() || c.followers.Changed() {
			following, followers, stamps = append(following, c.following), append(followers, c.followers), append(stamps, c.StampedAt)
			acts = append(acts, c.followers.Acts(outbox.FollowedUser, imported)...)
		}
		if c.following.Changed() && c.FollowerCount >= mirroredFollowers {
			tx.AfterCommit(func(context.Context) { s.celebrities.Invalidate(id) })
		}
	}
	if len(following) == 0 {
		return
	}
	s.acts.Record(tx, acts...)
	table.QueueRows(tx.Last(), following)
	ids, followingVersions, followingCounts := mirror.NetHeads(following)
	_, followerVersions, followerCounts := mirror.NetHeads(followers)
	tx.Last().Queue(`
		UPDATE follow_counts SET (following_version, following_count, follower_version, follower_count, stamped_at) =
			(SELECT ($2::bigint[])[i], ($3::bigint[])[i], ($4::bigint[])[i], ($5::bigint[])[i], ($6::timestamptz[])[i]
			 FROM array_position($1::bigint[], user_id) AS i)
		WHERE user_id = ANY ($1)`, ids, followingVersions, followingCounts, followerVersions, followerCounts, stamps)
}
