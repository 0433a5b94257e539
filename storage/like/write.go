package like

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/mirror"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/problem"
)

type request struct {
	subjectID, userID int64
	liked             bool
	sweeping          bool // it takes a like off a retired subject
}

type result struct {
	state mirror.State
	found bool
}

var errNoSubject = problem.In("id", problem.NotFound, "There is nothing to like with that id.")

// Set makes the caller like a subject, or not, and returns the state that this left.
func (s *Store) Set(ctx context.Context, caller access.Caller, subjectID int64, liked bool) (mirror.State, error) {
	userID, err := caller.User()
	if err != nil {
		return mirror.State{}, err
	}
	if subjectID == 0 {
		return mirror.State{}, errNoSubject
	}
	r, err := s.writes.Do(ctx, subjectID, request{subjectID: subjectID, userID: userID, liked: liked})
	if err == nil && !r.found {
		err = errNoSubject
	}
	return r.state, err
}

// subject is a locked row of like_subjects.
type subject struct {
	ID, OwnerID, Version, Count int64
	StampedAt                   time.Time
	Retired                     bool

	likers *mirror.Change
}

func (s *Store) commit(ctx context.Context, requests []request) ([]result, error) {
	results := make([]result, len(requests))
	return results, s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		subjects, now, err := s.lock(ctx, tx, requests)
		if err != nil {
			return err
		}
		for i, r := range requests {
			if subject := subjects[r.subjectID]; subject != nil && subject.Retired == r.sweeping {
				results[i] = result{state: subject.apply(r, now), found: true}
			}
		}
		return s.save(ctx, tx, slices.Collect(maps.Values(subjects)))
	})
}

func (s *Store) lock(ctx context.Context, tx *storage.Tx, requests []request) (map[int64]*subject, time.Time, error) {
	subjectIDs := storage.Column(requests, func(r request) int64 { return r.subjectID })
	userIDs := storage.Column(requests, func(r request) int64 { return r.userID })
	subjects := make(map[int64]*subject)

	var statements pgx.Batch
	storage.QueueEach(&statements, func(row *subject) {
		row.likers = s.likers.Change(row.ID, mirror.Head{Version: row.Version, Count: row.Count})
		subjects[row.ID] = row
	}, `SELECT id, owner_id, version, count, stamped_at, retired FROM like_subjects
		WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`, subjectIDs)
	s.likers.QueueFound(&statements, subjectIDs, userIDs, func(subjectID, userID int64) {
		subjects[subjectID].likers.Found(userID)
	})
	now := storage.QueueClock(&statements)
	err := tx.Send(ctx, &statements)
	return subjects, *now, err
}

func (s *subject) apply(r request, now time.Time) mirror.State {
	switch has := s.likers.Has(r.userID); {
	case r.liked && !has:
		s.StampedAt = page.Stamp(now, s.StampedAt)
		s.likers.Add(r.userID, s.StampedAt)
	case !r.liked && has:
		s.likers.Remove(r.userID)
	}
	return mirror.State{Head: s.likers.Head, Has: r.liked}
}

func (s *Store) save(ctx context.Context, tx *storage.Tx, subjects []*subject) error {
	var all, changed []*mirror.Change
	var stamps []time.Time
	gains := make(map[int64]int64)
	for _, subject := range subjects {
		if all = append(all, subject.likers); !subject.likers.Changed() {
			continue
		}
		changed, stamps = append(changed, subject.likers), append(stamps, subject.StampedAt)
		if !subject.Retired {
			gains[subject.OwnerID] += subject.likers.Count - subject.Count
		}
	}
	if len(changed) > 0 {
		var statements pgx.Batch
		mirror.QueueRows(&statements, changed, "likes", "subject_id", "user_id", "liked_at")
		ids, versions, counts := mirror.NetHeads(changed)
		statements.Queue(`
			UPDATE like_subjects SET (version, count, stamped_at) =
				(SELECT ($2::bigint[])[i], ($3::bigint[])[i], ($4::timestamptz[])[i] FROM array_position($1::bigint[], id) AS i)
			WHERE id = ANY ($1)`, ids, versions, counts, stamps)
		s.queueGains(&statements, gains, func(total *mirror.Change) { all = append(all, total) })
		if err := tx.Send(ctx, &statements); err != nil {
			return err
		}
	}
	s.mirrors.Deliver(tx, all...)
	return nil
}

// queueGains adds to the totals that users have received, and passes on each change.
func (s *Store) queueGains(statements *pgx.Batch, gains map[int64]int64, each func(*mirror.Change)) {
	owners := slices.Collect(maps.Keys(gains))
	statements.Queue(`SELECT FROM likes_received WHERE user_id = ANY ($1) ORDER BY user_id FOR NO KEY UPDATE`, owners)
	storage.QueueEach(statements, func(row *struct{ UserID, Version, Count int64 }) {
		gain := gains[row.UserID]
		total := s.received.Change(row.UserID, mirror.Head{Version: row.Version - 1, Count: row.Count - gain})
		total.Move(gain)
		each(total)
	}, `UPDATE likes_received SET version = version + 1, count = count + ($2::bigint[])[array_position($1::bigint[], user_id)]
		WHERE user_id = ANY ($1) RETURNING user_id, version, count`, owners, storage.Column(owners, func(id int64) int64 { return gains[id] }))
}
