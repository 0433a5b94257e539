package mirror

import (
	"math/rand/v2"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/storage/core/redis"
)

const (
	// lifetime is that of a trusted mirror, before jitter.
	lifetime = time.Hour

	// grace is the lifetime of a mirror that is filling or waiting for a change, renewed by progress.
	// A dead filler's lease and a gap that never closes both end by simple expiry.
	grace = 5 * time.Second
)

// script declares a step of the protocol.
//
// KEYS: the members, and a hash with these fields:
//
//	token    the fill's random token, which is also a member: Redis evicts keys one at a time
//	marker   the member that shows trust in the fill's epoch
//	version  absent until the fill has ended
//	value    "count:note" at that version
//	seen     the highest version heard of
//	head     "marker:version:count:note", present exactly while the marker is
//	floor    a capped set holds every member with a higher score than this
//	p<v>     the parked change from version v: "version|removed|added|value"
//
// ARGV: 1 if the set is sorted, its cap or 0, lifetime and grace (ms); then the step's own.
// Versions, ids and times stay strings, because Lua prints only 14 digits of a number.
func script(body string) *goredis.Script {
	return redis.Script(`
	local members, meta = KEYS[1], KEYS[2]
	local sorted, cap, lifetime, grace = ARGV[1] == '1', tonumber(ARGV[2]), ARGV[3], ARGV[4]

	local function has(member)
		if sorted then return redis.call('ZSCORE', members, member) ~= false end
		return redis.call('SISMEMBER', members, member) == 1
	end

	-- The token, if both keys are there and belong together. Otherwise neither remains.
	local function open()
		local token = redis.call('HGET', meta, 'token')
		if token and has(token) then return token end
		redis.call('UNLINK', members, meta)
		return false
	end

	local function each(command, words)
		local list = {}
		for word in words:gmatch('%S+') do list[#list + 1] = word end
		if #list > 0 then redis.call(command, members, unpack(list)) end
	end
	local function add(words) each(sorted and 'ZADD' or 'SADD', words) end
	local function remove(words) each(sorted and 'ZREM' or 'SREM', words) end
	local function addSpecial(member) add(sorted and '0 ' .. member or member) end

	local function expire(ms)
		redis.call('PEXPIRE', members, ms)
		redis.call('PEXPIRE', meta, ms)
	end

	local function trim()
		if cap == 0 then return end
		local special = redis.call('ZCOUNT', members, '-inf', 0)
		local last = redis.call('ZCARD', members) - cap - 1
		if last < special then return end
		local score = redis.call('ZRANGE', members, last, last, 'WITHSCORES')[2]
		if tonumber(score) > tonumber(redis.call('HGET', meta, 'floor')) then
			redis.call('HSET', meta, 'floor', score)
		end
		redis.call('ZREMRANGEBYRANK', members, special, last)
	end

	-- Returns the version and the value after the change.
	local function apply(change)
		local version, removed, added, value = change:match('^(%d+)|([^|]*)|([^|]*)|(.*)$')
		remove(removed)
		add(added)
		trim()
		return version, value
	end

	-- Applies the parked changes that are next in line, then grants or withdraws trust.
	local function settle()
		local marker, version, value, seen, head =
			unpack(redis.call('HMGET', meta, 'marker', 'version', 'value', 'seen', 'head'))
		local before = version
		local change = redis.call('HGET', meta, 'p' .. version)
		while change do
			redis.call('HDEL', meta, 'p' .. version)
			version, value = apply(change)
			change = redis.call('HGET', meta, 'p' .. version)
		end
		redis.call('HSET', meta, 'version', version, 'value', value)
		if tonumber(version) >= tonumber(seen) then
			redis.call('HSET', meta, 'head', marker .. ':' .. version .. ':' .. value)
			if not head then
				addSpecial(marker)
				expire(lifetime)
			end
		elseif head or version ~= before then
			redis.call('HDEL', meta, 'head')
			remove(marker)
			expire(grace)
		end
	end
	` + body)
}

// args puts the arguments that every step takes before the step's own.
func (m *Mirror) args(own ...any) []any {
	jittered := lifetime + rand.N(lifetime/4)
	return append([]any{m.sorted(), m.kind.Cap, jittered.Milliseconds(), grace.Milliseconds()}, own...)
}
