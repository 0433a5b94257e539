package mirror

import (
	"context"
	"errors"
	"fmt"

	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/redis"
)

// observation is a trusted mirror at one moment.
type observation struct {
	Head
	token string
	size  int64 // members above the floor
	floor int64
}

// ARGV: the marker. Returns the head, the token, the floor and the number of members above it; nil
// if neither key claims trust; and nothing if only one does.
var observeScript = script(`
	local token = open()
	if not token then return false end
	local head, floor = unpack(redis.call('HMGET', meta, 'head', 'floor'))
	local marked = has(ARGV[5])
	if marked ~= (head ~= false and head:sub(1, #ARGV[5] + 1) == ARGV[5] .. ':') then return {} end
	if not marked then return false end
	local size = sorted and redis.call('ZCOUNT', members, '(' .. floor, '+inf') or redis.call('SCARD', members) - 2
	return {head, token, floor, size}`)

var errUntrusted = errors.New("the mirror is not trusted")

// look returns errUntrusted for a mirror that nobody reads from. One that is trusted but can't be
// understood has version -1, and so differs from any collection.
func (m *Mirror) look(ctx context.Context, id int64) (observation, error) {
	reply, epoch, err := m.redis.Eval(ctx, observeScript, m.keys(id), func(epoch redis.Epoch) []any {
		return m.args(marker(epoch))
	})
	if errors.Is(err, goredis.Nil) {
		err = errUntrusted
	}
	if err != nil {
		return observation{}, err
	}
	if values, _ := reply.Slice(); len(values) == 4 {
		if head, ok := parseHead(fmt.Sprint(values[0]), epoch); ok {
			size, _ := values[3].(int64)
			floor := parseScore(fmt.Sprint(values[2]))
			return observation{Head: head, token: fmt.Sprint(values[1]), floor: floor, size: size}, nil
		}
	}
	return observation{Head: Head{Version: -1}}, nil
}

// verdict is the outcome of one comparison. With neither field set, the mirror is equal, untrusted,
// or moved while it was compared.
type verdict struct {
	differs string
	behind  int64 // the version that the mirror has yet to reach
}

// compare looks at the mirror, reads PostgreSQL, and looks again. Only a mirror that stood still, at
// the version of the snapshot, can be said to differ.
func (m *Mirror) compare(ctx context.Context, id int64) (verdict, error) {
	before, err := m.look(ctx, id)
	if err != nil {
		return verdict{}, err
	}
	var rows, absent int64
	stored, err := m.scan(ctx, id, func(chunk []page.Key) error {
		covered, missing, err := m.missing(ctx, id, chunk, before.floor)
		rows += covered
		absent += missing
		return err
	})
	if err != nil {
		return verdict{}, err
	}
	after, err := m.look(ctx, id)
	switch {
	case err != nil || after != before:
		return verdict{}, err
	case before.Version < stored.Version:
		return verdict{behind: stored.Version}, nil
	case before.Head != stored:
		return verdict{differs: fmt.Sprintf("Redis has %+v, PostgreSQL %+v", before.Head, stored)}, nil
	case absent > 0 || before.size != rows:
		extra := before.size - rows + absent
		return verdict{differs: fmt.Sprintf("%d members are missing and %d should not be there", absent, extra)}, nil
	}
	return verdict{}, nil
}

// missing counts the rows that the mirror should hold, and of those the ones that it does not.
func (m *Mirror) missing(
	ctx context.Context, id int64, chunk []page.Key, floor int64,
) (covered, missing int64, err error) {
	var reply *goredis.Cmd
	_, err = m.redis.Pipe(ctx, func(p redis.Pipeline, epoch redis.Epoch) {
		reply = m.queueHas(ctx, p, m.keys(id)[0], epoch, page.IDs(chunk))
	})
	if err != nil {
		return 0, 0, err
	}
	answers, trusted := membership(reply)
	if !trusted {
		return 0, 0, errUntrusted
	}
	for i, row := range chunk {
		if m.sorted() && row.Rank <= floor {
			break
		}
		covered++
		if !present(answers[i]) || m.sorted() && parseScore(fmt.Sprint(answers[i])) != row.Rank {
			missing++
		}
	}
	return covered, missing, nil
}
