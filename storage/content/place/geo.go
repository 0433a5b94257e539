package place

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	goredis "github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/redis"
)

// A category's map is a GEO set that is never changed, only replaced. Its members are "id x y z", and a
// marker that names its epoch and its category's version. Places change seldom, and SQL answers meanwhile.
const (
	mapLifetime, mapTimeout = time.Hour, time.Minute
	mappedAtOnce            = 1000

	// Redis refuses a point past 85.05°. It is asked only for circles well short of that, and of the date line.
	maxMappedLatitude, maxAskedLatitude = 85, 80
	maxAskedReach                       = 300_000

	// maxCandidates bounds Redis's work. A circle with more is left to SQL.
	maxCandidates = 3000
)

// KEYS: the map. ARGV: its marker, the longitude, the latitude, the radius (m), the most members.
// Returns nil unless the marker is there.
var searchScript = redis.Script(`
	if not redis.call('ZSCORE', KEYS[1], ARGV[1]) then return false end
	return redis.call('GEOSEARCH', KEYS[1], 'FROMLONLAT', ARGV[2], ARGV[3], 'BYRADIUS', ARGV[4], 'm', 'COUNT', ARGV[5], 'ANY')`)

// KEYS: the map, and a draft. ARGV: the draft's size, the marker, the lifetime (ms). A draft that has lost
// members to eviction is dropped.
var publishScript = redis.Script(`
	if redis.call('ZCARD', KEYS[2]) ~= tonumber(ARGV[1]) then return redis.call('UNLINK', KEYS[2]) end
	redis.call('ZADD', KEYS[2], 0, ARGV[2])
	redis.call('UNLINK', KEYS[1])
	redis.call('RENAME', KEYS[2], KEYS[1])
	return redis.call('PEXPIRE', KEYS[1], ARGV[3])`)

// categoryKey is fit for a Redis key whatever was typed. It is "" for all places.
func categoryKey(category string) string {
	if category = key(category); category == "" {
		return ""
	}
	return fmt.Sprintf("%.12x", sha256.Sum256([]byte(category)))
}

func (s *Store) mapKey(category string) string { return s.redis.Key("geo:{c" + category + "}") }

func marker(epoch redis.Epoch, version int64) string { return fmt.Sprint("v", epoch, ":", version) }

func (s *Store) loadVersions(ctx context.Context, categories []string) (map[string]*int64, error) {
	type row struct {
		Category string
		Version  int64
	}
	rows, err := postgres.Collect[row](ctx, s.db, `
		SELECT category_key, version FROM place_lists WHERE category_key = ANY ($1)`, categories)
	versions := make(map[string]*int64, len(rows))
	for _, r := range rows {
		versions[r.Category] = &r.Version
	}
	return versions, err
}

// searchRedis returns what searchPostgres would, if Redis can answer. It rebuilds a missing or stale map.
func (s *Store) searchRedis(
	ctx context.Context, category string, version int64, centre Point, reach float64, r page.Request,
) (found []page.Key, answered bool) {
	boxes := centre.boxes(reach)
	top, bottom := boxes[0].P[0].Y, boxes[0].P[1].Y
	if len(boxes) > 1 || reach > maxAskedReach || max(top, -bottom) > maxAskedLatitude {
		return nil, false
	}
	reply, _, err := s.redis.Eval(ctx, searchScript, []string{s.mapKey(category)}, func(epoch redis.Epoch) []any {
		// Redis's Earth is a little larger, and it rounds each point by up to a metre.
		return []any{marker(epoch, version), centre.Longitude, centre.Latitude, 1.001*reach + 2, maxCandidates}
	})
	if err == goredis.Nil && s.mapping.CompareAndSwap(false, true) { //nolint:errorlint // it is never wrapped
		go func() {
			defer s.mapping.Store(false)
			_ = s.rebuild(category) // the next search tries again
		}()
	}
	if err != nil {
		return nil, false
	}
	members, _ := reply.StringSlice()
	from := centre.spot()
	furthest := chordOf(reach)
	for _, member := range members {
		var n [4]int64
		for i, digits := range strings.SplitN(member, " ", len(n)) {
			n[i], _ = strconv.ParseInt(digits, 10, 64) // the marker has the id 0
		}
		k := page.Key{Rank: from.chord(spot{n[1], n[2], n[3]}), ID: n[0]}
		if k.ID != 0 && k.Rank <= furthest && k.Before(r.After) {
			found = append(found, k)
		}
	}
	slices.SortFunc(found, func(a, b page.Key) int { return page.Descending(b, a) })
	return found, len(members) < maxCandidates
}

// rebuild reads a category and its version in one snapshot.
func (s *Store) rebuild(category string) error {
	ctx, cancel := context.WithTimeout(context.Background(), mapTimeout)
	defer cancel()
	keys := []string{s.mapKey(category), s.mapKey(category) + rand.Text()}
	began, err := s.redis.Pipe(ctx, func(p redis.Pipeline, _ redis.Epoch) { p.Unlink(ctx, keys[1]) })
	if err != nil {
		return err
	}
	var version, size int64
	err = s.db.Snapshot(ctx, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `SELECT version FROM place_lists WHERE category_key = $1`, category).Scan(&version)
		for after := (row{Category: category}); err == nil; {
			var rows []*row
			if rows, err = readRows(ctx, tx, category, after); len(rows) == 0 {
				break
			}
			after = *rows[len(rows)-1]
			rows = slices.DeleteFunc(rows, func(r *row) bool { return math.Abs(r.Latitude) > maxMappedLatitude })
			size += int64(len(rows))
			_, err = s.redis.Pipe(ctx, func(p redis.Pipeline, _ redis.Epoch) {
				p.GeoAdd(ctx, keys[1], xslices.Map(rows, func(r *row) *goredis.GeoLocation {
					return &goredis.GeoLocation{Name: r.Member, Latitude: r.Latitude, Longitude: r.Longitude}
				})...)
				p.PExpire(ctx, keys[1], mapTimeout)
			})
		}
		return err
	})
	if err == nil {
		_, _, err = s.redis.Eval(ctx, publishScript, keys, func(redis.Epoch) []any {
			return []any{size, marker(began, version), mapLifetime.Milliseconds()}
		})
	}
	return err
}

type row struct {
	Category string
	ID       int64
	Member   string
	Point
}

func readRows(ctx context.Context, q postgres.Querier, category string, after row) ([]*row, error) {
	return postgres.Collect[row](ctx, q, `
		SELECT category_key, id, concat_ws(' ', id, x, y, z), latitude, longitude FROM places
		WHERE (category_key, id) > ($2, $3) AND category_key <= coalesce(nullif($1, ''), '~') AND category_key > ''
		ORDER BY category_key, id LIMIT $4`,
		category, after.Category, after.ID, mappedAtOnce)
}
