package follow

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/counted"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/allowance"
	"github.com/renao-social/renao/storage/social/block"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

type request struct {
	followerID, followeeID int64
	follows                bool

	// approval, if set, says that it is the followee's answer to a request to follow.
	approval approval

	imported bool
	at       time.Time
}

// limited reports whether it counts against the follower's allowance, unless it changes nothing.
func (r request) limited() bool { return r.follows && !r.imported && r.approval == notApproval }

func limitedUsers(requests []request) (ids []int64) {
	for _, r := range requests {
		if r.limited() {
			ids = append(ids, r.followerID)
		}
	}
	return ids
}

var (
	errNoUser  = problem.In("id", problem.NotFound, "There is no user with that id.")
	errOneself = problem.In("id", problem.Invalid.Because("ONESELF"), "You can't follow yourself.")
	errTooMany = problem.In("id", problem.LimitReached.Because("LIST_FULL").Max(MaxFollowing),
		"You can follow at most %d users.", MaxFollowing)
)

// Set makes one user follow another, or ask to. Not following takes back a request too.
func (s *Store) Set(ctx context.Context, followerID, followeeID int64, follows bool) error {
	if followeeID == 0 {
		return errNoUser
	}
	if follows && followerID == followeeID {
		return errOneself
	}
	// The followee picks the lane, because that is the row which a crowd shares.
	r := request{followerID: followerID, followeeID: followeeID, follows: follows}
	refusal, err := s.writes.Do(ctx, followeeID, r)
	return cmp.Or(err, refusal)
}

// Import has each row's ID follow its user, who is another, and returns a refusal or nil for each.
func (s *Store) Import(ctx context.Context, rows []counted.Member) ([]error, error) {
	return s.writes.Apply(ctx, xslices.Map(rows, func(row counted.Member) request {
		return request{followerID: row.ID, followeeID: row.UserID, follows: true, imported: true, at: row.At}
	}))
}

// Sever ends the follows and the requests between two users, both ways, and holds their locks until tx ends.
func (s *Store) Sever(ctx context.Context, tx *postgres.Tx, userID, otherID int64) error {
	refusals, err := s.write(ctx, tx, []request{unfollow(userID, otherID), dropFollower(userID, otherID)})
	return cmp.Or(append(refusals, err)...)
}

func unfollow(userID, otherID int64) request { return request{followerID: userID, followeeID: otherID} }

func dropFollower(userID, otherID int64) request { return unfollow(otherID, userID) }

// erasers take away a deleted user's follows, both ways.
func (s *Store) erasers() []feature.Eraser {
	eraser := func(name, find string, end func(userID, otherID int64) request) feature.Eraser {
		return feature.Eraser{
			Name: name, Find: find,
			Erase: func(ctx context.Context, userID int64, otherIDs []int64) error {
				requests := xslices.Map(otherIDs, func(otherID int64) request { return end(userID, otherID) })
				_, err := s.writes.Apply(ctx, requests)
				return err
			},
		}
	}
	const byTime = ` = $user AND followed_at > '-infinity' ORDER BY followed_at`
	return []feature.Eraser{
		eraser("follows", `SELECT followee_id FROM follows WHERE follower_id`+byTime, unfollow),
		eraser("followers", `SELECT follower_id FROM follows WHERE followee_id`+byTime, dropFollower),
		eraser("requests to follow", `SELECT followee_id FROM follow_requests WHERE follower_id = $user`, unfollow),
		eraser("requests from followers", requestersSQL("$user"), dropFollower),
	}
}

// write locks both users' rows in one statement, so that two users who follow each other at the same
// moment can't deadlock, and the cap and the blocks are checked under the follower's lock.
func (s *Store) write(ctx context.Context, tx *postgres.Tx, requests []request) ([]error, error) {
	followerIDs := xslices.Map(requests, func(r request) int64 { return r.followerID })
	followeeIDs := xslices.Map(requests, func(r request) int64 { return r.followeeID })
	var statements pgx.Batch
	locked := s.sets.Lock(&statements, slices.Concat(followerIDs, followeeIDs))
	locked.LookUp(&statements, followerIDs, followeeIDs)
	blocks := block.Find(&statements, func(id string) string { return id }, followeeIDs, followerIDs)
	waiting := findGates(&statements, followeeIDs)
	allowed := s.limits.Lock(&statements, allowance.Follows, limitedUsers(requests))
	now := postgres.QueueClock(&statements)
	if err := tx.Send(ctx, &statements); err != nil {
		return nil, err
	}
	if err := waiting.lock(ctx, tx, s.requests, requests); err != nil {
		return nil, err
	}

	refusals := make([]error, len(requests))
	for i, r := range requests {
		refusal := cmp.Or(tx.Abandoned(i), check(locked, waiting, r, blocks.Relation(r.followeeID, r.followerID)))
		if errors.Is(refusal, policy.ErrMustAsk) && waiting.full(r) {
			refusal = errTooManyAsked
		}
		passed := refusal == nil || errors.Is(refusal, policy.ErrMustAsk)
		if passed && r.limited() && !locked.Rows[r.followerID].Has(r.followeeID) && !waiting.has(r) {
			refusal = cmp.Or(allowed.Take(r.followerID, 1), refusal)
		}
		switch {
		case errors.Is(refusal, policy.ErrMustAsk):
			waiting.add(r, *now)
			refusal = nil
		case refusal == nil:
			waiting.remove(r)
			locked.Put(locked.Rows[r.followerID], r.followeeID, r.follows, r.at, *now)
		}
		refusals[i] = refusal
	}
	locked.Save(tx)
	allowed.Save(tx)

	// An imported follow tells nobody. It matters to a notification only if its time is among those of earlier ones.
	heard := slices.ContainsFunc(requests, func(r request) bool { return !r.imported || !r.at.IsZero() })
	var events []subject.Event
	for id, row := range locked.Rows {
		if heard {
			events = append(events,
				subject.EventsOf(row.Inverse, subject.Followed, subject.User, requests[0].imported)...)
		}
		if row.Changed() && row.Inverse.Count >= mirroredFollowers {
			tx.AfterCommit(func(context.Context) { s.celebrities.Invalidate(id) })
		}
	}
	s.events.Record(tx, append(events, waiting.save(tx, locked)...)...)
	return refusals, nil
}

// check returns a request's refusal. A follow can be ended whatever has become of its users.
func check(locked *counted.Batch[bool], waiting *gates, r request, relation policy.Relation) error {
	follower, followee := locked.Rows[r.followerID], locked.Rows[r.followeeID]
	if follower == nil || followee == nil {
		return errNoUser
	}
	if !r.follows {
		return nil
	}
	relation.Follows = follower.Has(r.followeeID)
	if r.approval != notApproval && !relation.Follows && !waiting.mayApprove(r) {
		return errNoRequest
	}
	facts := subject.OfUser(r.followeeID, follower.Facts || followee.Facts) // not found if either is deleted
	facts.OwnerPrivate = waiting.private[r.followeeID]
	action := policy.Follow
	if !r.limited() {
		action = policy.Interact
	}
	err := policy.Decide(policy.Viewer{UserID: r.followerID}, action, facts, relation)
	switch {
	case err != nil && !errors.Is(err, policy.ErrMustAsk), follower.Count < MaxFollowing, relation.Follows:
		return policy.OrNotFound(err, errNoUser)
	case r.approval != notApproval:
		return errRequesterFull
	}
	return errTooMany
}
