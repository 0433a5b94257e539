package mirror

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/redis"
)

// smallSize is the highest count of a collection that is filled together with others. Most are that small: a new
// post's likers, or whom a visitor has blocked. One by one, the new post would wait behind every visitor.
const smallSize = 128

var errLarge = errors.New("the collection must be filled alone")

// smallFill is one collection's part in fillSmall.
type smallFill struct {
	collection
	token   string
	head    Head
	members []page.Key
	reply   *goredis.Cmd // to the latest step
	err     error
}

// fillSmall takes the steps of fill for many collections, with one snapshot and two trips to Redis. It returns
// what became of each: errLarge for one that it has left empty.
func (r *Registry) fillSmall(ctx context.Context, wanted []collection) ([]error, error) {
	fills := xslices.Map(wanted, func(c collection) *smallFill { return &smallFill{collection: c, token: newToken()} })
	leased, err := r.step(ctx, fills, leaseScript, func(f *smallFill, epoch redis.Epoch) []any {
		return f.mirror.leaseArgs(f.token, epoch)
	})
	if err == nil && len(leased) > 0 {
		err = r.db.Snapshot(ctx, func(tx pgx.Tx) error { return readSmall(ctx, tx, leased) })
	}
	if err != nil {
		return nil, err
	}
	var small []*smallFill
	for _, f := range leased {
		if f.err == nil {
			small = append(small, f)
		} else if err := f.mirror.Drop(ctx, f.id); err != nil { // the lease would not last until its turn
			return nil, err
		}
	}
	_, err = r.step(ctx, small, loadScript, func(f *smallFill, _ redis.Epoch) []any {
		return f.mirror.loadArgs(f.token, f.members, &f.head)
	})
	return xslices.Map(fills, func(f *smallFill) error { return f.err }), err
}

// step runs a script for each fill, and returns those that hold their lease afterwards.
func (r *Registry) step(
	ctx context.Context, fills []*smallFill, script *goredis.Script, args func(*smallFill, redis.Epoch) []any,
) (held []*smallFill, _ error) {
	_, err := r.redis.Pipe(ctx, func(p redis.Pipeline, epoch redis.Epoch) {
		for _, f := range fills {
			f.reply = script.EvalSha(ctx, p, f.mirror.keys(f.id), args(f, epoch)...)
		}
	})
	if err != nil {
		return nil, err
	}
	for _, f := range fills {
		if f.err = leaseError(f.reply); f.err == nil {
			held = append(held, f)
		}
	}
	return held, nil
}

// readSmall reads the heads, with a query for each kind, and then the members of the small ones in one round trip.
func readSmall(ctx context.Context, tx pgx.Tx, fills []*smallFill) error {
	kinds := make(map[*Mirror][]*smallFill)
	for _, f := range fills {
		kinds[f.mirror] = append(kinds[f.mirror], f)
	}
	var queries pgx.Batch
	for m, fills := range kinds {
		states, err := m.stored(ctx, tx, xslices.Map(fills, func(f *smallFill) Ask { return Ask{ID: f.id} }))
		if err != nil {
			return err
		}
		for i, f := range fills {
			f.head = states[i].Head
			f.queueMembers(&queries)
		}
	}
	return tx.SendBatch(ctx, &queries).Close()
}

func (f *smallFill) queueMembers(queries *pgx.Batch) {
	collect := func(key pgx.RowToFunc[page.Key]) func(pgx.Rows) error {
		return func(rows pgx.Rows) (err error) {
			f.members, err = pgx.CollectRows(rows, key)
			return err
		}
	}
	switch m := f.mirror; {
	case !m.sorted() && m.kind.Members == "": // only the count is kept
	case f.head.Count > smallSize:
		f.err = errLarge
	case m.sorted():
		queries.Queue(m.kind.Newest, page.Top.Time(), page.Top.ID, m.whole().First, f.id).Query(collect(page.ScanTimed))
	default:
		queries.Queue(m.kind.Members, f.id).Query(collect(func(row pgx.CollectableRow) (key page.Key, _ error) {
			err := row.Scan(&key.ID)
			return key, err
		}))
	}
}
