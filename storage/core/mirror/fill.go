package mirror

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/lru"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/redis"
)

const (
	chunkSize      = 1000
	fillsAtOnce    = 2
	maxFillsWanted = 1024
	fillTimeout    = 2 * time.Minute

	// A fill that fails after costlyFill is not tried again for backoffFactor times as long as it took, and
	// each further failure doubles that. SQL answers meanwhile.
	costlyFill    = time.Second
	backoffFactor = 30
	maxBackoff    = 24 * time.Hour
)

// ARGV: a new token, the marker. Returns 1 if the lease was taken, which empties the mirror. One of
// this epoch or a later one is left alone: it is trusted, or filling, or waiting for a change.
var leaseScript = script(`
	if open() and tonumber(redis.call('HGET', meta, 'marker')) <= tonumber(ARGV[6]) then return 0 end
	redis.call('UNLINK', members, meta)
	redis.call('HSET', meta, 'token', ARGV[5], 'marker', ARGV[6], 'seen', 0, 'floor', 0)
	addSpecial(ARGV[5])
	expire(grace)
	return 1`)

// ARGV: the token and a chunk of members; with the last chunk, the version and value that they were
// read at. Returns 0 if the lease was lost.
var loadScript = script(`
	if open() ~= ARGV[5] then return 0 end
	add(ARGV[6])
	expire(grace)
	if not ARGV[7] then return 1 end
	trim()
	for _, field in ipairs(redis.call('HKEYS', meta)) do
		local from = field:match('^p(%d+)$')
		if from and tonumber(from) < tonumber(ARGV[7]) then redis.call('HDEL', meta, field) end
	end
	redis.call('HSET', meta, 'version', ARGV[7], 'value', ARGV[8])
	settle()
	return 1`)

var errNoLease = errors.New("the mirror is in other hands")

// fill takes the lease before it reads, so that each change is in the snapshot or gets parked.
func (m *Mirror) fill(ctx context.Context, id int64) error {
	token, err := m.lease(ctx, id)
	if err != nil {
		return err
	}
	var last []page.Key
	head, err := m.scan(ctx, id, func(chunk []page.Key) error {
		full := last
		last = chunk
		if full == nil {
			return nil
		}
		return m.load(ctx, id, token, full)
	})
	if err != nil {
		return err
	}
	return m.load(ctx, id, token, last, head.Version, head.value())
}

func (m *Mirror) lease(ctx context.Context, id int64) (string, error) {
	token := fmt.Sprintf("-1%018d", rand.Int64N(1e18)) // longer than any marker
	reply, _, err := m.redis.Eval(ctx, leaseScript, m.keys(id), func(epoch redis.Epoch) []any {
		return m.args(token, marker(epoch))
	})
	if err == nil && !present(reply.Val()) {
		err = errNoLease
	}
	return token, err
}

func (m *Mirror) load(ctx context.Context, id int64, token string, chunk []page.Key, end ...any) error {
	args := append(m.args(token, m.words(chunk)), end...)
	reply, _, err := m.redis.Eval(ctx, loadScript, m.keys(id), func(redis.Epoch) []any { return args })
	if err == nil && !present(reply.Val()) {
		err = errNoLease
	}
	return err
}

// scan reads a collection's head, and passes on its members in chunks, all from one snapshot. Of a
// capped collection it reads one more than the cap, so that trimming sets the floor.
func (m *Mirror) scan(ctx context.Context, id int64, each func(chunk []page.Key) error) (Head, error) {
	var head Head
	err := m.db.Snapshot(ctx, func(tx pgx.Tx) error {
		states, err := m.stored(ctx, tx, []Ask{{ID: id}})
		if err != nil {
			return err
		}
		head = states[0].Head
		switch {
		case m.sorted():
			all := page.Request{First: math.MaxInt32}
			if m.kind.Cap > 0 {
				all.First = m.kind.Cap + 1
			}
			found, err := page.ByTime(ctx, tx, all, m.kind.Newest, id)
			for chunk := range slices.Chunk(found.Rows, chunkSize) {
				if err == nil {
					err = each(chunk)
				}
			}
			return err
		case m.kind.Members != "":
			return m.scanSet(ctx, tx, id, each)
		}
		return nil
	})
	return head, err
}

// scanSet streams, because a set has no bound.
func (m *Mirror) scanSet(ctx context.Context, tx pgx.Tx, id int64, each func(chunk []page.Key) error) error {
	rows, _ := tx.Query(ctx, m.kind.Members, id)
	var chunk []page.Key
	var member int64
	_, err := pgx.ForEachRow(rows, []any{&member}, func() error {
		chunk = append(chunk, page.Key{ID: member})
		if len(chunk) < chunkSize {
			return nil
		}
		full := chunk
		chunk = nil
		return each(full)
	})
	if err != nil || len(chunk) == 0 {
		return err
	}
	return each(chunk)
}

// filler runs fills in the background. No request waits for one, and when too many are wanted the
// rest are forgotten: the next read asks again.
type filler struct {
	ctx      context.Context
	cancel   context.CancelFunc
	slots    chan struct{}
	running  sync.WaitGroup
	timeout  time.Duration
	backoffs lru.Table[collection, backoff]

	mu     sync.Mutex
	wanted map[collection]struct{}
}

// backoff is the pause after a collection's fill has failed.
type backoff struct {
	length time.Duration
	until  time.Time
}

type collection struct {
	mirror *Mirror
	id     int64
}

func newFiller() *filler {
	f := &filler{
		slots: make(chan struct{}, fillsAtOnce), wanted: make(map[collection]struct{}),
		timeout: fillTimeout, backoffs: lru.New[collection, backoff](maxFillsWanted, 2*maxBackoff),
	}
	f.ctx, f.cancel = context.WithCancel(context.Background())
	return f
}

func (f *filler) want(m *Mirror, id int64) {
	c := collection{m, id}
	if r, failed := f.backoffs.Get(c); failed && time.Now().Before(r.until) {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, already := f.wanted[c]; already || len(f.wanted) == maxFillsWanted || f.ctx.Err() != nil {
		return
	}
	f.wanted[c] = struct{}{}
	f.running.Go(func() {
		f.slots <- struct{}{}
		f.run(c)
		<-f.slots
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.wanted, c)
	})
}

func (f *filler) run(c collection) {
	ctx, cancel := context.WithTimeout(f.ctx, f.timeout)
	defer cancel()
	began := time.Now()
	err := c.mirror.fill(ctx, c.id)
	took := time.Since(began)
	redisDown := errors.Is(err, redis.ErrUnavailable) && ctx.Err() == nil
	switch {
	case err == nil:
		f.backoffs.Delete(c)
	case took < min(costlyFill, f.timeout) || f.ctx.Err() != nil || postgres.Unavailable(err) || redisDown:
		c.mirror.log.Debug("a mirror was not filled", "kind", c.mirror.kind.Name, "id", c.id, "cause", err)
	default:
		earlier, _ := f.backoffs.Get(c)
		length := min(max(backoffFactor*max(took, costlyFill), 2*earlier.length), maxBackoff)
		f.backoffs.Set(c, backoff{length, time.Now().Add(length)})
		c.mirror.log.Warn("a mirror is too large or too busy to fill, so PostgreSQL answers for it",
			"kind", c.mirror.kind.Name, "id", c.id, "for", length.Round(time.Second), "cause", err)
	}
}

func (f *filler) close() {
	f.mu.Lock()
	f.cancel()
	f.mu.Unlock()
	f.running.Wait()
}

// Filling returns the number of fills that are running or waiting on this node.
func (r *Registry) Filling() int {
	r.fills.mu.Lock()
	defer r.fills.mu.Unlock()
	return len(r.fills.wanted)
}
