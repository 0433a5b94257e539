package follow

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/counted"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/subject"
)

// approval is who answers a request to follow.
type approval uint8

const (
	notApproval approval = iota
	byFollowee
	byOpening // the followee is no longer private
)

const approvedAtOnce = 200

var (
	errNoRequest    = problem.In("id", problem.NotFound, "That user has not asked to follow you.")
	errTooManyAsked = problem.In("id", problem.LimitReached.Because("LIST_FULL").Max(MaxFollowing),
		"You can have at most %d requests open.", MaxFollowing)
	errRequesterFull = problem.In("id", problem.LimitReached.Because("OTHERS_LIST_FULL"),
		"That user follows %d users already.", MaxFollowing)
)

// Approve turns a request to follow a user into a follow. Approving a follower again succeeds.
func (s *Store) Approve(ctx context.Context, userID, followerID int64) error {
	r := request{followerID: followerID, followeeID: userID, follows: true, approval: byFollowee}
	refusal, err := s.writes.Do(ctx, userID, r)
	return cmp.Or(err, refusal)
}

// Requested returns whether each user has asked to follow the ask's member.
func (s *Store) Requested(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.requests.Set.Read(ctx, asks)
}

// Requesters lists who has asked to follow a user, the latest first.
func (s *Store) Requesters(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	return s.requests.Inverse.StoredPage(ctx, userID, r)
}

func requestersSQL(userID string) string {
	return `SELECT follower_id FROM follow_requests
		WHERE followee_id = ` + userID + ` AND requested_at > '-infinity' ORDER BY requested_at`
}

// ApproveAll has a job approve the requests to a user who stops being private in tx. The lock makes sure that the
// job finds any request that was made while they still were.
func (s *Store) ApproveAll(ctx context.Context, tx *postgres.Tx, userID int64) error {
	jobs.Enqueue(tx, approveJob{UserID: userID})
	var statements pgx.Batch
	s.sets.Lock(&statements, []int64{userID})
	return tx.Send(ctx, &statements)
}

type approveJob struct {
	UserID int64 `json:"user_id"`
}

func (approveJob) Kind() string { return "follow.approve" }

// approveAll drops a request that can't be approved. It stops if the user is private again.
func (s *Store) approveAll(ctx context.Context, job *river.Job[approveJob]) error {
	userID := job.Args.UserID
	return jobs.Repeat(func() (more bool, _ error) {
		if private, err := user.IsPrivate(ctx, s.db, userID); err != nil || private {
			return false, err
		}
		followerIDs, err := postgres.IDs(ctx, s.db, requestersSQL("$1")+` LIMIT $2`, userID, approvedAtOnce)
		if err != nil || len(followerIDs) == 0 {
			return false, err
		}
		refusals, err := s.writes.Apply(ctx, xslices.Map(followerIDs, func(id int64) request {
			return request{followerID: id, followeeID: userID, follows: true, approval: byOpening}
		}))
		for i := 0; err == nil && i < len(refusals); i++ {
			if refusals[i] != nil && !errors.Is(refusals[i], errNoRequest) {
				err = s.Set(ctx, followerIDs[i], userID, false)
			}
		}
		return true, err
	})
}

// gates is the requests to follow, in one batch of follows. Most batches concern nobody who is private or has
// requests, and then lock nothing here.
type gates struct {
	private map[int64]bool // by followee; false for one who only has requests left
	locked  *counted.Batch[counted.NoFacts]

	approved map[[2]int64]bool // by follower and followee
}

// findGates adds the statement that finds those followees, under their locks.
func findGates(statements *pgx.Batch, followeeIDs []int64) *gates {
	g := &gates{private: make(map[int64]bool), approved: make(map[[2]int64]bool)}
	type followee struct {
		ID      int64
		Private bool
	}
	postgres.QueueEach(statements, func(f *followee) { g.private[f.ID] = f.Private }, `
		SELECT * FROM (
			SELECT followee.id,
			       `+user.PrivateSQL("followee.id")+` IS NOT NULL AS private
			FROM unnest($1::bigint[]) AS followee (id)) AS followee
		WHERE private OR (SELECT received_count > 0 FROM follow_request_counts WHERE user_id = followee.id)`,
		xslices.Distinct(followeeIDs))
	return g
}

func (g *gates) concern(r request) bool {
	_, found := g.private[r.followeeID]
	return found
}

func (g *gates) lock(ctx context.Context, tx *postgres.Tx, sets *counted.Sets[counted.NoFacts], all []request) error {
	var followerIDs, followeeIDs []int64
	for _, r := range all {
		if g.concern(r) && r.followerID != 0 {
			followerIDs, followeeIDs = append(followerIDs, r.followerID), append(followeeIDs, r.followeeID)
		}
	}
	if len(followerIDs) == 0 {
		return nil
	}
	var statements pgx.Batch
	g.locked = sets.Lock(&statements, slices.Concat(followerIDs, followeeIDs))
	g.locked.LookUp(&statements, followerIDs, followeeIDs)
	return tx.Send(ctx, &statements)
}

func (g *gates) has(r request) bool {
	return g.concern(r) && g.locked.Rows[r.followerID].Has(r.followeeID)
}

func (g *gates) mayApprove(r request) bool {
	return g.has(r) && (r.approval == byFollowee || !g.private[r.followeeID])
}

// full reports whether the follower has no room for this request.
func (g *gates) full(r request) bool {
	return g.locked.Rows[r.followerID].Count >= MaxFollowing && !g.has(r)
}

func (g *gates) add(r request, now time.Time) {
	g.locked.Put(g.locked.Rows[r.followerID], r.followeeID, true, time.Time{}, now)
}

// remove ends the request that a follow or an unfollow settles, if there is one.
func (g *gates) remove(r request) {
	if g.has(r) {
		g.approved[[2]int64{r.followerID, r.followeeID}] = r.approval != notApproval
	}
	if g.concern(r) {
		g.locked.Put(g.locked.Rows[r.followerID], r.followeeID, false, time.Time{}, time.Time{})
	}
}

// save follows that of the follows. It returns the events of requests and of approvals. Any follow that has ended may
// have been an approved one.
func (g *gates) save(tx *postgres.Tx, follows *counted.Batch[bool]) (events []subject.Event) {
	for id, row := range follows.Rows {
		if len(row.Removed) == 0 && len(g.approved) == 0 {
			continue
		}
		for _, e := range subject.EventsOf(row.Change, subject.Approved, subject.User, false) {
			if e.Undone {
				events = append(events, e)
			} else if g.approved[[2]int64{id, e.UserID}] {
				events = append(events, e)
				tx.Last().Queue(`UPDATE follows SET approved = true WHERE follower_id = $1 AND followee_id = $2`,
					id, e.UserID)
			}
		}
	}
	if g.locked != nil {
		g.locked.Save(tx)
		for _, row := range g.locked.Rows {
			events = append(events, subject.EventsOf(row.Inverse, subject.Requested, subject.User, false)...)
		}
	}
	return events
}
