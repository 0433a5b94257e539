package notification

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
)

// checks returns the audit's check on notifications.
func (s *Store) checks() []audit.Check {
	return []audit.Check{audit.Rows{
		Name: "notifications", Noun: "notification", Table: "notifications", Key: "id", Find: miscounted,
		Repair: func(ctx context.Context, id int64) error {
			return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
				if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock`+windowsLock); err != nil {
					return err
				}
				return (&round{ctx: ctx, tx: tx}).recount(map[int64][]int64{id: nil})
			})
		},
	}.On(s.db)}
}

// miscount is a notification whose count differs from its rows.
type miscount struct {
	ID, SubjectID, UserID int64
	Detail                string
}

// miscounted compares each count with the rows in its window. It skips one that is past exactUpTo, whose subject
// is deleted, or whose subject or user has a task waiting. For comments the rows are only an upper bound.
func miscounted(ctx context.Context, tx pgx.Tx, from, to int64) ([]*audit.Row, error) {
	var wrong []*miscount
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		s := sources[name]
		found, err := postgres.Collect[miscount](ctx, tx, fmt.Sprintf(`
			SELECT id, subject_id, user_id, concat('it counts ', actor_count, ' actors, and its rows have ', actual)
			FROM notifications w, LATERAL (SELECT count(DISTINCT nullif(actor, 0)) AS actual %s AND %s) AS counted
			WHERE id BETWEEN $1 AND $2 AND source = $3 AND actor_count <= $4 AND (%s) IS NOT NULL
			  AND (actor_count > actual OR actor_count < actual AND NOT $5)`,
			s.between("w.since", "w.until"), heardSQL("w.user_id", "r.actor"), s.owner),
			from, to, name, exactUpTo, s.repeats)
		if err != nil {
			return nil, err
		}
		wrong = append(wrong, found...)
	}
	wrong, err := outbox.Unqueued(ctx, tx, queue, wrong,
		func(m *miscount) int64 { return m.SubjectID }, func(t task) int64 { return t.Subject })
	if err != nil {
		return nil, err
	}
	wrong, err = outbox.Unqueued(ctx, tx, blockQueue, wrong,
		func(m *miscount) int64 { return m.UserID }, func(t blockTask) int64 { return t.User })
	return xslices.Map(wrong, func(m *miscount) *audit.Row { return &audit.Row{Key: m.ID, Detail: m.Detail} }), err
}
