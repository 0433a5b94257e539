package mirror

import (
	"context"
	"errors"
	"fmt"

	"github.com/renao-social/renao/storage/core/audit"
)

// Check compares every trusted mirror with PostgreSQL. It comes after the checks on counts.
func (r *Registry) Check() audit.Check {
	run := func(ctx context.Context, examined func(int64, []audit.Finding) error) error {
		found, _, err := r.verify(ctx, 0, func(compared int64) bool { return examined(compared, nil) == nil })
		return errors.Join(err, examined(0, found)) // what was found before a failure still counts
	}
	return audit.Check{Name: "mirrors", OfRedis: true, Run: run}
}

func (c collection) finding(detail string) audit.Finding {
	return audit.Finding{
		Subject: fmt.Sprintf("%s of %d", c.mirror.kind.Name, c.id),
		Detail:  detail,
		Repair:  func(ctx context.Context) error { return c.mirror.Drop(ctx, c.id) },
	}
}
