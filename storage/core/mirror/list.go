package mirror

import (
	"context"
	"errors"
	"strconv"

	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/redis"
)

// Coverage says whether a sorted mirror could serve a page.
type Coverage int

const (
	// Served means that the page is whole.
	Served Coverage = iota
	// Cold means that Redis could not vouch for the page.
	Cold
	// Deep means that the page reaches past the newest members, which are all that the mirror keeps.
	Deep
)

// ARGV: the marker, the cursor's score and member, the number of members wanted.
// Returns the floor and then members and scores, or nil if the mirror is not trusted. Returns
// nothing if the cursor's member is gone from among equal scores: only SQL can place that cursor.
var pageScript = script(`
	if not open() or not has(ARGV[5]) then return false end
	local start
	if tonumber(redis.call('ZSCORE', members, ARGV[7]) or -1) == tonumber(ARGV[6]) then
		start = redis.call('ZREVRANK', members, ARGV[7]) + 1
	elseif redis.call('ZCOUNT', members, ARGV[6], ARGV[6]) == 0 then
		start = redis.call('ZCOUNT', members, ARGV[6], '+inf')
	else
		return {}
	end
	local found = redis.call('ZREVRANGE', members, start, start + tonumber(ARGV[8]) - 1, 'WITHSCORES')
	table.insert(found, 1, redis.call('HGET', meta, 'floor'))
	return found`)

// Page returns a page of a sorted collection, newest first, if Redis can serve all of it.
func (m *Mirror) Page(ctx context.Context, id int64, r page.Request) (page.Page[page.Key], Coverage) {
	reply, _, err := m.redis.Eval(ctx, pageScript, m.keys(id), func(epoch redis.Epoch) []any {
		return m.args(marker(epoch), r.Down().Rank, m.member(r.Down().ID), r.Limit())
	})
	if errors.Is(err, goredis.Nil) {
		m.fills.want(m, id)
	}
	var words []string
	if err == nil {
		words, _ = reply.StringSlice()
	}
	if len(words) == 0 {
		return page.Page[page.Key]{}, Cold
	}
	floor := parseScore(words[0])
	var keys []page.Key
	for i := 1; i < len(words) && parseScore(words[i+1]) > floor; i += 2 {
		member, _ := strconv.ParseInt(words[i][1:], 10, 64)
		keys = append(keys, page.Key{Rank: parseScore(words[i+1]), ID: member})
	}
	if floor > 0 && len(keys) < r.Limit() {
		return page.Page[page.Key]{}, Deep
	}
	return page.Of(r, keys), Served
}

// StoredPage returns the same page from PostgreSQL.
func (m *Mirror) StoredPage(ctx context.Context, id int64, r page.Request) (page.Page[page.Key], error) {
	return page.ByTime(ctx, m.db, r, m.kind.Newest, id)
}

// parseScore is exact, since a double holds any time in microseconds up to the year 2255.
func parseScore(score string) int64 {
	value, _ := strconv.ParseFloat(score, 64)
	return int64(value)
}
