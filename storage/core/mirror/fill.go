package mirror

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/jackc/pgx/v5"
	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/redis"
)

const chunkSize = 1000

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
		return m.load(ctx, id, token, full, nil)
	})
	if err != nil {
		return err
	}
	return m.load(ctx, id, token, last, &head)
}

// newToken returns a negative number that is longer than any marker.
func newToken() string { return fmt.Sprintf("-1%018d", rand.Int64N(1e18)) }

func (m *Mirror) lease(ctx context.Context, id int64) (string, error) {
	token := newToken()
	reply, _, err := m.redis.Eval(ctx, leaseScript, m.keys(id), func(epoch redis.Epoch) []any {
		return m.leaseArgs(token, epoch)
	})
	if err != nil {
		return "", err
	}
	return token, leaseError(reply)
}

func (m *Mirror) load(ctx context.Context, id int64, token string, chunk []page.Key, end *Head) error {
	args := m.loadArgs(token, chunk, end)
	reply, _, err := m.redis.Eval(ctx, loadScript, m.keys(id), func(redis.Epoch) []any { return args })
	if err != nil {
		return err
	}
	return leaseError(reply)
}

func (m *Mirror) leaseArgs(token string, epoch redis.Epoch) []any {
	return m.args(token, marker(epoch))
}

// loadArgs takes the collection's head with its last chunk, and nil before.
func (m *Mirror) loadArgs(token string, chunk []page.Key, end *Head) []any {
	if end == nil {
		return m.args(token, m.words(chunk))
	}
	return m.args(token, m.words(chunk), end.Version, end.value())
}

// leaseError reads the reply of leaseScript or loadScript.
func leaseError(reply *goredis.Cmd) error {
	if reply.Err() == nil && !present(reply.Val()) {
		return errNoLease
	}
	return reply.Err()
}

// scan reads a collection's head, and passes on its members in chunks, all from one snapshot.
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
			found, err := page.ByTime(ctx, tx, m.whole(), m.kind.Newest, id)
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

// whole asks for all that a sorted mirror holds. Of a capped one that is one more than the cap, so that
// trimming sets the floor.
func (m *Mirror) whole() page.Request {
	if m.kind.Cap > 0 {
		return page.Request{First: m.kind.Cap + 1}
	}
	return page.Request{First: math.MaxInt32}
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
