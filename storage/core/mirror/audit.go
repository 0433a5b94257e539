package mirror

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Check holds every trusted mirror against PostgreSQL. It comes after the checks on counts.
func (r *Registry) Check() audit.Check {
	return audit.Check{Name: "mirrors", Run: func(ctx context.Context, examined func(int64, []audit.Finding) error) error {
		found, _, err := r.verify(ctx, 0, func(compared int64) bool { return examined(compared, nil) == nil })
		return errors.Join(err, examined(0, found))
	}}
}

func (c collection) finding(detail string) audit.Finding {
	return audit.Finding{
		Subject: fmt.Sprintf("%s of %d", c.mirror.kind.Name, c.id),
		Detail:  detail,
		Repair:  func(ctx context.Context) error { return c.mirror.Drop(ctx, c.id) },
	}
}

// Recount returns the repair of a collection's count. The first statement locks the row of the
// collection $1, and the second sets its count and raises its version. The mirror is dropped, since
// whatever broke the count may have changed the rows too.
func (m *Mirror) Recount(lock, update string) func(ctx context.Context, id int64) error {
	return func(ctx context.Context, id int64) error {
		err := m.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
			var statements pgx.Batch
			statements.Queue(lock, id)
			statements.Queue(update, id)
			if err := tx.Send(ctx, &statements); err != nil {
				return err
			}
			states, err := m.stored(ctx, tx, []Ask{{ID: id}})
			if err == nil {
				m.Deliver(tx, m.Change(id, states[0].Head)) // subscribers hear of the new version
			}
			return err
		})
		if err == nil && m.Drop(ctx, id) != nil {
			err = m.redis.HandOver(ctx)
		}
		return err
	}
}
