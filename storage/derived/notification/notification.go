// Package notification tells users what others have done to them and theirs.
//
// A notification copies no rows. It is a window on rows that another feature keeps, such as a post's
// likes between two times, with the count of their actors and the latest three. While it is unread,
// new rows widen it; a row that is taken away leaves it, and an empty one goes. So 50,000 likes are
// one row here, and doing a thing ten times counts once. A notification's actors never include its
// recipient, nor anyone who has a block with them or whom they have muted.
package notification

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/pubsub"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/subject"
)

const (
	// Topic announces that a user has a new notification. The version is its time.
	Topic = "notifications"

	queue outbox.Queue[task] = "notification"

	maxMarked = 1000
)

// Kind is what has happened.
type Kind string

// The kinds.
const (
	Like      Kind = "LIKE"
	Reaction  Kind = "REACTION"
	Comment   Kind = "COMMENT"
	Mention   Kind = "MENTION"
	Follow    Kind = "FOLLOW"
	Requested Kind = "FOLLOW_REQUESTED"
	Approved  Kind = "FOLLOW_APPROVED"
	Claimed   Kind = "RED_PACKET_CLAIMED"
	Refunded  Kind = "RED_PACKET_REFUNDED"
	Received  Kind = "RED_PACKET_RECEIVED"
	Removed   Kind = "CONTENT_REMOVED"
)

// Kinds are all of them.
var Kinds = []Kind{Like, Comment, Follow, Claimed, Refunded, Reaction, Requested, Approved, Removed, Mention, Received}

// Notification is one entry in a user's list.
type Notification struct {
	ID, UserID int64
	Kind       Kind
	Source     string
	SubjectID  int64
	window
	IsRead    bool
	UpdatedAt time.Time
}

// Facts returns what the policy needs to know of it.
func (n *Notification) Facts() subject.Facts {
	return subject.Facts{OwnerID: n.UserID, Visibility: subject.OwnerOnly}
}

// window is the rows with Since < rank <= Until, and what is shown of them.
type window struct {
	Since, Until int64
	ActorCount   int64
	ActorIDs     []int64 // the latest first
	CommentID    int64   // the latest, or 0
}

const columns = `id, user_id, kind, source, subject_id, since, until, actor_count, actor_ids,
		comment_id, is_read, updated_at`

// Subject returns what it is about.
func (n *Notification) Subject() subject.Ref { return sources[n.Source].subject.Ref(n.SubjectID) }

// RemovalID returns the latest removal that it tells of, or 0.
func (n *Notification) RemovalID() int64 {
	if n.Kind != Removed {
		return 0
	}
	return n.Until
}

// Store reads and writes notifications.
type Store struct {
	db      *postgres.DB
	bus     *pubsub.Bus
	events  *subject.Events
	workers []outbox.Worker
}

// NewStore returns the store.
func NewStore(core *feature.Core, events *subject.Events) *Store {
	s := &Store{db: core.DB, bus: core.Bus, events: events}
	events.Listen(plan)
	events.Listen(planBlocks)
	s.workers = []outbox.Worker{
		outbox.NewWorker(core.DB, core.Log, outbox.Consumer[task]{Queue: queue, Work: s.work, Budget: 1000, Yield: 5}),
		outbox.NewWorker(core.DB, core.Log, outbox.Consumer[blockTask]{
			Queue: blockQueue, Work: s.applyBlocks, Budget: blockTasksAtOnce, Yield: 5,
		}),
	}
	return s
}

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts {
	return feature.Parts{
		Exports: exports,
		Workers: s.workers,
		Checks:  s.checks(),
		Topics:  map[string]mirror.ReadFunc{Topic: s.Heads},
		Erasers: s.erasers(),
	}
}

// Get returns the notification for each id, or nil.
func (s *Store) Get(ctx context.Context, ids []int64) ([]*Notification, error) {
	found, err := postgres.Collect[Notification](ctx, s.db, `
		SELECT `+columns+` FROM notifications AS w WHERE id = ANY ($1) AND `+shownSQL, ids)
	return xslices.Align(ids, found, func(n *Notification) int64 { return n.ID }), err
}

// listOf merges a user's lists of the kinds $5, so that one index serves one kind and all of them.
func listOf(follows, order string) string {
	return `
		SELECT n.* FROM unnest($5::text[]) AS wanted (kind), LATERAL (
			SELECT updated_at AS rank, id FROM notifications
			WHERE user_id = ask.id AND kind = wanted.kind
			  AND (updated_at, id) ` + follows + ` (` + page.TimeSQL("ask.rank") + `, ask.after)
			  AND updated_at > '-infinity'
			ORDER BY ` + order + ` LIMIT ask.size) AS n`
}

// Latest lists a user's notifications of some kinds, the last to have gained an actor first.
func (s *Store) Latest(ctx context.Context, userID int64, kinds []Kind, r page.Request) (page.Page[page.Key], error) {
	return page.Lists{Rows: listOf(`<`, `updated_at DESC, id DESC`), ByTime: true}.One(ctx, s.db, userID, r, kinds)
}

// Since lists all of a user's notifications the other way round.
func (s *Store) Since(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	return page.Lists{Rows: listOf(`>`, `updated_at, id`), ByTime: true, Rising: true}.One(ctx, s.db, userID, r, Kinds)
}

// Heads returns, as each user's version, the rank of their latest notification.
func (s *Store) Heads(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return mirror.Heads(ctx, s.db, `
		SELECT coalesce(`+page.RankSQL(`max(updated_at)`)+`, 0), 0, ''
		FROM unnest($3::text[]) AS wanted (kind), LATERAL (
			SELECT updated_at FROM notifications
			WHERE user_id = ask.id AND kind = wanted.kind AND updated_at > '-infinity'
			ORDER BY updated_at DESC LIMIT 1) AS latest`, asks, Kinds)
}

// Unread counts each user's unread notifications by kind.
func (s *Store) Unread(ctx context.Context, userIDs []int64) ([]map[Kind]int64, error) {
	counts := xslices.Map(userIDs, func(int64) map[Kind]int64 { return make(map[Kind]int64) })
	rows, _ := s.db.Query(ctx, `
		SELECT place - 1, counted.* FROM unnest($1::bigint[]) WITH ORDINALITY AS ask (id, place),
		LATERAL (SELECT kind, count(*) FROM notifications AS w
			WHERE user_id = ask.id AND NOT is_read AND `+shownSQL+` GROUP BY kind) AS counted`, userIDs)
	var place, count int64
	var kind Kind
	_, err := pgx.ForEachRow(rows, []any{&place, &kind, &count}, func() error {
		counts[place][kind] = count
		return nil
	})
	return counts, err
}

// windowsLock is held exclusively by whoever moves windows, and shared by those who mark them read. One
// lock for all spares a round a row lock for each of its thousand notifications.
const windowsLock = `(hashtext('notifications'), 0)`

// MarkRead marks the caller's notifications, or with nil all of them. Other ids are ignored.
func (s *Store) MarkRead(ctx context.Context, caller auth.Caller, ids []int64) error {
	userID, err := caller.User()
	if err != nil {
		return err
	}
	if len(ids) > maxMarked {
		return problem.In("ids", problem.Invalid.Because("TOO_MANY").Max(maxMarked),
			"ids may hold at most %d. To mark all, leave it out.", maxMarked)
	}
	return s.db.Write(ctx, func(_ context.Context, tx *postgres.Tx) error {
		user.AnnounceChange(s.bus, tx, userID)
		tx.Last().Queue(`SELECT pg_advisory_xact_lock_shared` + windowsLock)
		tx.Last().Queue(`
			UPDATE notifications SET is_read = true WHERE id = ANY (ARRAY(
				SELECT id FROM notifications
				WHERE user_id = $1 AND NOT is_read AND ($2::bigint[] IS NULL OR id = ANY ($2))
				ORDER BY id FOR NO KEY UPDATE))`, userID, ids)
		return nil
	})
}
