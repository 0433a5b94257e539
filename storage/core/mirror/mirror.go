// Package mirror keeps a Redis set or sorted set, and its count, equal to rows in PostgreSQL, and
// answers from PostgreSQL whenever it can't be sure that they are equal.
//
// A collection has a version in PostgreSQL, which every change raises under the collection's row
// lock. Writers deliver their changes before they reply; a mirror applies them in version order and
// parks those that come early. It is trusted only while it is complete and has heard of no version
// beyond its own, so a missing, filling or lagging mirror is never taken for an empty one.
package mirror

import (
	"context"
	"log/slog"
	"strconv"
	"strings"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/renao-social/renao/internal/lib/metrics"
	"github.com/renao-social/renao/storage/core/batch"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/pubsub"
	"github.com/renao-social/renao/storage/core/redis"
)

// Kind describes a family of collections, such as the likers of each subject, by its SQL.
type Kind struct {
	// Name is part of keys, stored tasks and notices.
	Name string

	// Head selects the version, count and note of the collection ask.id.
	Head string

	// Has selects true if ask.member is in the collection ask.id. Empty where only the count is kept.
	Has string

	// Members makes the mirror a set. It selects every member of the collection $1.
	Members string

	// Newest makes the mirror a sorted set. It is a descending page.ByTime query of the collection $4.
	Newest string

	// Cap keeps only that many of a sorted set's newest members. Such a mirror serves pages and the
	// count, but not membership.
	Cap int

	// Live has changes announced on the bus, under Name.
	Live bool
}

// Head is what a mirror holds besides its members. Note is more state: one line, in the feature's own format.
type Head struct {
	Version, Count int64
	Note           string
}

// Registry holds the mirrors of all kinds, and the background work that they share.
type Registry struct {
	db    *postgres.DB
	redis *redis.Client
	bus   *pubsub.Bus
	log   *slog.Logger
	kinds map[string]*Mirror
	fills *filler
}

// NewRegistry returns a registry without kinds.
func NewRegistry(db *postgres.DB, r *redis.Client, bus *pubsub.Bus, log *slog.Logger) *Registry {
	mirrors := &Registry{db: db, redis: r, bus: bus, log: log, kinds: make(map[string]*Mirror)}
	mirrors.fills = newFiller(mirrors.fillSmall)
	return mirrors
}

// Close abandons the fills in progress. Their leases run out.
func (r *Registry) Close() { r.fills.close() }

// Mirror is all the collections of one kind.
type Mirror struct {
	*Registry
	kind      Kind
	prefix    string
	statesSQL string
	peeks     *batch.Batcher[[]Ask, []answer]

	hits, fallbacks prometheus.Counter
}

// Add declares a kind. All are declared before the first request.
func (r *Registry) Add(kind Kind) *Mirror {
	m := &Mirror{Registry: r, kind: kind, prefix: r.kindPrefix(kind.Name), statesSQL: statesSQL(kind)}
	m.peeks = batch.New(batch.Limits{Size: 512, Waiting: 128}, m.peekAll)
	m.hits = metrics.MirrorReads.WithLabelValues(kind.Name, "redis")
	m.fallbacks = metrics.MirrorReads.WithLabelValues(kind.Name, "sql")
	r.kinds[kind.Name] = m
	return m
}

// Name returns the kind's.
func (m *Mirror) Name() string { return m.kind.Name }

func (r *Registry) keyPrefix() string { return r.redis.Key("m:") }

func (r *Registry) kindPrefix(name string) string { return r.keyPrefix() + name + ":{" }

// keys returns the members' key and the head's, under one hash tag.
func (m *Mirror) keys(id int64) []string { return keysOf(m.prefix, id) }

func keysOf(kindPrefix string, id int64) []string {
	head := kindPrefix + strconv.FormatInt(id, 10) + "}:h"
	return []string{head[:len(head)-2], head}
}

// parseKey is the inverse of keys, for either one.
func (r *Registry) parseKey(key string) (*Mirror, int64, bool) {
	name, rest, _ := strings.Cut(strings.TrimPrefix(key, r.keyPrefix()), ":{")
	digits, _, _ := strings.Cut(rest, "}")
	id, err := strconv.ParseInt(digits, 10, 64)
	return r.kinds[name], id, err == nil && r.kinds[name] != nil
}

func (m *Mirror) sorted() bool { return m.kind.Newest != "" }

// member spells an id. A sorted set orders equal scores bytewise, so there a letter for the number
// of digits comes first, which makes that order the numeric one that PostgreSQL uses.
func (m *Mirror) member(id int64) string {
	if !m.sorted() {
		return strconv.FormatInt(id, 10)
	}
	var buffer [21]byte
	text := strconv.AppendInt(buffer[:1], id, 10)
	text[0] = 'a' + byte(len(text)-1)
	return string(text)
}

// marker is the member whose presence says that the set is trusted. It and the fill's token are
// negative numbers, which no id is, and which let Redis keep a small set as packed integers.
func marker(epoch redis.Epoch) string { return "-" + strconv.FormatInt(int64(epoch), 10) }

// Drop deletes a collection's mirror. The next read fills it again.
func (m *Mirror) Drop(ctx context.Context, id int64) error {
	return m.redis.Discard(ctx, m.keys(id)...)
}
