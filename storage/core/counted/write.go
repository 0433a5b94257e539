package counted

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/block"
)

// Outcome is what a write left.
type Outcome struct {
	mirror.State

	// Hidden says that the caller, who has left the roster, may no longer see its subject.
	Hidden bool
}

type request struct {
	subjectID, userID int64
	joins             bool
	sweeping          bool // it takes a user off, also where the subject is retired

	imported bool
	at       time.Time
}

type result struct {
	Outcome
	refusal error
}

// Set puts the caller on a subject's roster, or takes them off it.
func (r *Roster) Set(ctx context.Context, caller auth.Caller, subjectID int64, joins bool) (Outcome, error) {
	userID, err := caller.User()
	if err != nil {
		return Outcome{}, err
	}
	if subjectID == 0 {
		return Outcome{}, r.kind.NoSubject
	}
	done, err := r.writes.Do(ctx, subjectID, request{subjectID: subjectID, userID: userID, joins: joins})
	if err == nil {
		err = done.refusal
	}
	return done.Outcome, err
}

// Import puts users on rosters, and returns a refusal or nil for each.
func (r *Roster) Import(ctx context.Context, rows []mirror.Row) ([]error, error) {
	results, err := r.writes.Apply(ctx, xslices.Map(rows, func(row mirror.Row) request {
		return request{subjectID: row.ID, userID: row.Member, joins: true, imported: true, at: row.At}
	}))
	return xslices.Map(results, func(done result) error { return done.refusal }), err
}

// subject is a locked row.
type subject struct {
	ID, OwnerID, Version, Count int64
	StampedAt                   time.Time
	Retired                     bool
	Act                         outbox.Kind

	members *mirror.Change
}

// round is the subjects that one transaction has locked.
type round struct {
	imported bool
	subjects map[int64]*subject
	tally    func(tx *postgres.Tx, gains map[int64]int64) []*mirror.Change
}

// lock adds the locks to statements. The round is there once they have been sent.
func (r *Roster) lock(statements *pgx.Batch, subjectIDs []int64) round {
	subjectIDs = xslices.Distinct(subjectIDs)
	locked := round{subjects: make(map[int64]*subject, len(subjectIDs)), tally: func(*postgres.Tx, map[int64]int64) []*mirror.Change { return nil }}
	if r.kind.Open != "" {
		statements.Queue(r.kind.Open, subjectIDs)
	}
	postgres.QueueEach(statements, func(row *subject) {
		row.members = r.members.Change(row.ID, mirror.Head{Version: row.Version, Count: row.Count})
		locked.subjects[row.ID] = row
	}, `SELECT id, owner_id, version, count, stamped_at, retired, `+r.kind.Act+` FROM `+r.kind.Subjects+`
		WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`, subjectIDs)
	if r.kind.Tally != nil {
		locked.tally = r.kind.Tally(statements, subjectIDs)
	}
	return locked
}

func (r *Roster) apply(ctx context.Context, tx *postgres.Tx, requests []request) ([]result, error) {
	subjectIDs := xslices.Map(requests, func(q request) int64 { return q.subjectID })
	userIDs := xslices.Map(requests, func(q request) int64 { return q.userID })
	var statements pgx.Batch
	locked := r.lock(&statements, subjectIDs)
	locked.imported = len(requests) > 0 && requests[0].imported
	r.table.QueueFound(&statements, subjectIDs, userIDs, func(subjectID, userID int64, at time.Time) {
		if s := locked.subjects[subjectID]; s != nil {
			s.members.Found(userID, at)
		}
	})
	barred := block.QueueBarred(&statements, `SELECT owner_id FROM `+r.kind.Subjects+` WHERE id = subject.id`, subjectIDs, userIDs)
	now := postgres.QueueClock(&statements)
	if err := tx.Send(ctx, &statements); err != nil {
		return nil, err
	}
	results := make([]result, len(requests))
	for i, q := range requests {
		switch s, apart := locked.subjects[q.subjectID], barred.Has(q.subjectID, q.userID); {
		case tx.Abandoned(i) != nil:
			results[i].refusal = tx.Abandoned(i)
		case s == nil || s.Retired && !q.sweeping:
			results[i].refusal = r.kind.NoSubject
		case apart && q.joins:
			results[i].refusal = block.Refusal
		default:
			results[i].Outcome = Outcome{s.apply(q, *now), apart}
		}
	}
	r.save(tx, locked)
	return results, nil
}

func (s *subject) apply(q request, now time.Time) mirror.State {
	switch has := s.members.Has(q.userID); {
	case q.joins && !has:
		q.at, s.StampedAt = page.StampOr(q.at, now, s.StampedAt)
		s.members.Add(q.userID, q.at)
	case !q.joins && has:
		s.members.Remove(q.userID)
	}
	return mirror.State{Head: s.members.Head, Has: q.joins}
}

func (r *Roster) save(tx *postgres.Tx, locked round) {
	var all, changed []*mirror.Change
	var stamps []time.Time
	var acts []outbox.Act
	gains := make(map[int64]int64)
	for _, s := range locked.subjects {
		if all = append(all, s.members); !s.members.Changed() {
			continue
		}
		changed, stamps = append(changed, s.members), append(stamps, s.StampedAt)
		if !s.Retired {
			gains[s.OwnerID] += s.members.Count - s.Count
			acts = append(acts, s.members.Acts(s.Act, locked.imported)...)
		}
	}
	if len(changed) > 0 {
		r.table.QueueRows(tx.Last(), changed)
		ids, versions, counts := mirror.NetHeads(changed)
		tx.Last().Queue(`
			UPDATE `+r.kind.Subjects+` SET (version, count, stamped_at) =
				(SELECT ($2::bigint[])[i], ($3::bigint[])[i], ($4::timestamptz[])[i] FROM array_position($1::bigint[], id) AS i)
			WHERE id = ANY ($1)`, ids, versions, counts, stamps)
		all = append(all, locked.tally(tx, gains)...)
		r.acts.Record(tx, acts...)
	}
	r.mirrors.Deliver(tx, all...)
}
