package like

import (
	"context"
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

// round is one batch under its locks.
type round struct {
	subjects map[int64]*subject
	totals   totals
	now      *time.Time
}

func (s *Store) commit(ctx context.Context, requests []request) ([]result, error) {
	results := make([]result, len(requests))
	return results, s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		locked, err := s.lock(ctx, tx, requests)
		if err != nil {
			return err
		}
		for i, r := range requests {
			if subject := locked.subjects[r.subjectID]; subject != nil && subject.Retired == r.sweeping {
				results[i] = result{state: subject.apply(r, *locked.now), found: true}
			}
		}
		s.mirrors.Deliver(tx, locked.save(tx)...)
		return nil
	})
}

func (s *Store) lock(ctx context.Context, tx *storage.Tx, requests []request) (round, error) {
	subjectIDs := storage.Column(requests, func(r request) int64 { return r.subjectID })
	userIDs := storage.Column(requests, func(r request) int64 { return r.userID })
	distinct := slices.Compact(slices.Sorted(slices.Values(subjectIDs)))
	r := round{subjects: make(map[int64]*subject, len(distinct))}

	var statements pgx.Batch
	storage.QueueEach(&statements, func(row *subject) {
		row.likers = s.likers.Change(row.ID, mirror.Head{Version: row.Version, Count: row.Count})
		r.subjects[row.ID] = row
	}, `SELECT id, owner_id, version, count, stamped_at, retired FROM like_subjects
		WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`, distinct)
	r.totals = s.lockTotals(&statements, distinct)
	s.likers.QueueFound(&statements, subjectIDs, userIDs, func(subjectID, userID int64) {
		r.subjects[subjectID].likers.Found(userID)
	})
	r.now = storage.QueueClock(&statements)
	return r, tx.Send(ctx, &statements)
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

// save returns all that is to be delivered.
func (r round) save(tx *storage.Tx) (all []*mirror.Change) {
	var changed []*mirror.Change
	var stamps []time.Time
	for _, subject := range r.subjects {
		if all = append(all, subject.likers); !subject.likers.Changed() {
			continue
		}
		changed, stamps = append(changed, subject.likers), append(stamps, subject.StampedAt)
		if !subject.Retired {
			r.totals.add(subject.OwnerID, subject.likers.Count-subject.Count)
		}
	}
	if len(changed) == 0 {
		return all
	}
	mirror.QueueRows(tx.Last(), changed, "likes", "subject_id", "user_id", "liked_at")
	ids, versions, counts := mirror.NetHeads(changed)
	tx.Last().Queue(`
		UPDATE like_subjects SET (version, count, stamped_at) =
			(SELECT ($2::bigint[])[i], ($3::bigint[])[i], ($4::timestamptz[])[i] FROM array_position($1::bigint[], id) AS i)
		WHERE id = ANY ($1)`, ids, versions, counts, stamps)
	return append(all, r.totals.save(tx)...)
}
