package mirror

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
	"github.com/riverqueue/river"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/event"
	"github.com/renao-social/renao/storage/page"
)

// maxParked bounds the changes that wait in one mirror. Past it the mirror is dropped.
const maxParked = 2000

// delivery is a change as Redis and the job get it. One whose version equals From changed nothing,
// and only reports the version that the writer saw.
type delivery struct {
	Kind string `json:"kind"`
	ID   int64  `json:"id"`
	From int64  `json:"from"`
	Head
	Removed string `json:"removed,omitempty"`
	Added   string `json:"added,omitempty"`
}

// ARGV: the versions before and after, the change as it is parked, the most that may be parked.
var deliverScript = script(`
	if not open() then return 0 end
	local from, to = tonumber(ARGV[5]), tonumber(ARGV[6])
	local version, seen = unpack(redis.call('HMGET', meta, 'version', 'seen'))
	if version and to <= tonumber(version) then return 0 end
	if to > tonumber(seen) then redis.call('HSET', meta, 'seen', ARGV[6]) end
	if from < to then redis.call('HSET', meta, 'p' .. ARGV[5], ARGV[7]) end
	if redis.call('HLEN', meta) > tonumber(ARGV[8]) then
		redis.call('UNLINK', members, meta)
	elseif version then
		settle()
	end
	return 0`)

// Deliver has the changes brought to their mirrors between the commit and the reply, and once more
// by a job, which covers a crash between the two. Pass the unchanged ones too: a writer may be
// repeating a write whose first delivery was lost.
func (r *Registry) Deliver(tx *storage.Tx, changes ...*Change) {
	var job deliverJob
	all := make([]delivery, len(changes))
	for i, change := range changes {
		if all[i] = change.delivery(); change.Changed() {
			job.Changes = append(job.Changes, all[i])
		}
	}
	if len(job.Changes) > 0 {
		tx.Enqueue(job)
	}
	tx.AfterCommit(func(ctx context.Context) { _ = r.deliver(ctx, all) })
}

// deliver returns nil if each mirror has got its change, or else is gone.
func (r *Registry) deliver(ctx context.Context, deliveries []delivery) error {
	replies := make([]*redis.Cmd, len(deliveries))
	_, away := r.redis.Pipe(ctx, func(p redis.Pipeliner, _ storage.Epoch) {
		for i, d := range deliveries {
			m := r.kinds[d.Kind]
			parked := fmt.Sprintf("%d|%s|%s|%s", d.Version, d.Removed, d.Added, d.value())
			replies[i] = deliverScript.EvalSha(ctx, p, m.keys(d.ID), m.args(d.From, d.Version, parked, maxParked)...)
		}
	})
	var stale []string
	var notices []event.Notice
	for i, d := range deliveries {
		m := r.kinds[d.Kind]
		if away != nil || replies[i].Err() != nil {
			stale = append(stale, m.keys(d.ID)...) // a Redis that is full still deletes
		}
		if m.kind.Live {
			notices = append(notices, event.Notice{Topic: d.Kind, ID: d.ID, Version: d.Version})
		}
	}
	defer r.bus.Publish(notices...)
	if len(stale) > 0 {
		return r.redis.Discard(ctx, stale...)
	}
	return nil
}

func (h Head) value() string { return strconv.FormatInt(h.Count, 10) + ":" + h.Note }

// words spells members as the arguments of SADD or ZADD.
func (m *Mirror) words(members []page.Key) string {
	var words strings.Builder
	for _, member := range members {
		if m.sorted() {
			words.WriteString(strconv.FormatInt(member.Rank, 10) + " ")
		}
		words.WriteString(m.member(member.ID) + " ")
	}
	return words.String()
}

type deliverJob struct {
	Changes []delivery `json:"changes"`
}

func (deliverJob) Kind() string { return "mirror.deliver" }

var errUnknownKind = errors.New("the job names a mirror that this release does not know")

func (r *Registry) redeliver(ctx context.Context, job *river.Job[deliverJob]) error {
	for _, d := range job.Args.Changes {
		if r.kinds[d.Kind] == nil {
			return errUnknownKind
		}
	}
	if r.deliver(ctx, job.Args.Changes) != nil {
		return r.redis.Undelivered(ctx, job.CreatedAt)
	}
	return nil
}
