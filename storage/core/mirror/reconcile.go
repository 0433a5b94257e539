package mirror

import (
	"context"
	"errors"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/internal/lib/metrics"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/redis"
)

const (
	reconcileInterval = time.Minute

	// reconcileBudget is how long one run starts new comparisons. The next run goes on from there.
	reconcileBudget = 3 * time.Second

	// catchUp is the time that a delivery under way gets to arrive.
	catchUp = 1500 * time.Millisecond
)

// verify compares the mirrors from a SCAN cursor on with PostgreSQL, until all are done or more, which
// is given how many were compared, returns false. It returns the cursor to go on from: 0 at the end.
func (r *Registry) verify(
	ctx context.Context, cursor uint64, more func(compared int64) bool,
) ([]audit.Finding, uint64, error) {
	differing, behind := make(map[collection]string), make(map[collection]int64)
	findings := func() (found []audit.Finding) {
		for c, detail := range differing {
			found = append(found, c.finding(detail))
		}
		return found
	}
	for {
		collections, next, err := r.list(ctx, cursor)
		if err != nil {
			return findings(), cursor, err
		}
		var compared int64
		for c := range collections {
			switch v, err := c.mirror.compare(ctx, c.id); {
			case errors.Is(err, errUntrusted):
				continue
			case err != nil:
				return findings(), next, err // past this one, or a mirror too large to compare would stop every run
			case v.differs != "":
				differing[c] = v.differs
			case v.behind > 0:
				behind[c] = v.behind
			}
			compared++
		}
		cursor = next
		if !more(compared) || cursor == 0 {
			for _, c := range stillBehind(ctx, behind) {
				differing[c] = "it stays behind PostgreSQL"
			}
			return findings(), cursor, nil
		}
	}
}

// list returns the collections that one step of SCAN finds. Either key stands for its mirror, since
// the other may have been evicted.
func (r *Registry) list(ctx context.Context, cursor uint64) (map[collection]struct{}, uint64, error) {
	keys, next, err := r.redis.Scan(ctx, cursor, r.keyPrefix())
	collections := make(map[collection]struct{})
	for _, key := range keys {
		if m, id, ok := r.parseKey(key); ok {
			collections[collection{m, id}] = struct{}{}
		}
	}
	return collections, next, err
}

func stillBehind(ctx context.Context, behind map[collection]int64) []collection {
	if len(behind) == 0 {
		return nil
	}
	loop.Sleep(ctx, catchUp)
	if ctx.Err() != nil {
		return nil
	}
	var found []collection
	for c, version := range behind {
		if now, err := c.mirror.look(ctx, c.id); err == nil && now.Version < version {
			found = append(found, c)
		}
	}
	return found
}

// Reconcile verifies the next mirrors and drops those that differ. The protocol leaves
// none, so each one is logged: something else has written to Redis or to the tables.
func (r *Registry) Reconcile(ctx context.Context) error {
	bookmark := r.redis.Key("reconciled")
	var saved *goredis.StringCmd
	_, err := r.redis.Pipe(ctx, func(p redis.Pipeline, _ redis.Epoch) { saved = p.Get(ctx, bookmark) })
	if err != nil {
		return err
	}
	cursor, _ := saved.Uint64()
	deadline := time.Now().Add(reconcileBudget)
	found, cursor, err := r.verify(ctx, cursor, func(int64) bool { return time.Now().Before(deadline) })

	ctx = context.WithoutCancel(ctx) // what was found before a timeout still counts
	for _, d := range found {
		r.log.Warn("dropped a mirror that differs from PostgreSQL", "mirror", d.Subject, "detail", d.Detail)
		metrics.MirrorsDropped.Inc()
		err = errors.Join(err, d.Repair(ctx))
	}
	_, unsaved := r.redis.Pipe(ctx, func(p redis.Pipeline, _ redis.Epoch) { p.Set(ctx, bookmark, cursor, lifetime) })
	return errors.Join(err, unsaved)
}

type reconcileJob struct{}

func (reconcileJob) Kind() string { return "mirror.reconcile" }

// Reconciler returns the job that runs Reconcile each minute.
func (r *Registry) Reconciler() jobs.Handler {
	return jobs.Periodic[reconcileJob](reconcileInterval, func(ctx context.Context) error {
		if err := r.Reconcile(ctx); !errors.Is(err, redis.ErrUnavailable) {
			return err
		}
		return nil
	})
}
