// Package analytics counts each day's visitors, active users and post views.
//
// Each node counts in memory and merges into PostgreSQL every five seconds, so no request waits and Redis is
// not involved. Users are a bitmap, and visitors a HyperLogLog stored as one, so both merge by OR across nodes
// and days. No address is stored: it only picks a bit, through a keyed hash.
package analytics

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"net/netip"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/renao-social/renao/internal/lib/calendar"
	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	saveInterval = 5 * time.Second
	chunkBits    = 8192

	visitors, users = "visitors", "users"
)

type chunkKey struct {
	day    time.Time
	bitmap string
	chunk  int64
}

// tally is what is yet to be saved. A day's takes at most a bit for each user, and about 100 KB more.
type tally struct {
	bits  map[chunkKey][]byte
	views map[time.Time]int64
}

func newTally() tally { return tally{make(map[chunkKey][]byte), make(map[time.Time]int64)} }

func (t tally) chunk(p chunkKey) []byte {
	chunk := t.bits[p]
	if chunk == nil {
		chunk = make([]byte, chunkBits/8)
		t.bits[p] = chunk
	}
	return chunk
}

func (t tally) set(day time.Time, bitmap string, bit int64) {
	t.chunk(chunkKey{day, bitmap, bit / chunkBits})[bit%chunkBits/8] |= 0x80 >> (bit % 8)
}

func (t tally) add(other tally) {
	for p, bits := range other.bits {
		chunk := t.chunk(p)
		for i := range chunk {
			chunk[i] |= bits[i]
		}
	}
	for day, views := range other.views {
		t.views[day] += views
	}
}

// Store counts, and reports.
type Store struct {
	db       *postgres.DB
	calendar *calendar.Calendar
	hash     cipher.Block

	saving  sync.Mutex
	mu      sync.Mutex
	unsaved tally
}

// NewStore returns the store.
func NewStore(core *feature.Core, days *calendar.Calendar) *Store {
	key := sha256.Sum256(append([]byte("traffic"), core.DB.IDKey...))
	hash, _ := aes.NewCipher(key[:]) // the length is right
	return &Store{db: core.DB, calendar: days, hash: hash, unsaved: newTally()}
}

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts {
	return feature.Parts{
		Loops: []loop.Loop{{Name: "traffic figures", Interval: saveInterval, Step: s.Save, StepOnStop: true}},
	}
}

// Visit counts a request. The user is 0 if it has none.
func (s *Store) Visit(from netip.Addr, userID int64) {
	today := s.calendar.Today()
	block := from.As16()
	s.hash.Encrypt(block[:], block[:])
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsaved.set(today, visitors, sketchBit(binary.BigEndian.Uint64(block[:])))
	if userID != 0 {
		s.unsaved.set(today, users, userID)
	}
}

// View counts a view of a post.
func (s *Store) View() {
	today := s.calendar.Today()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsaved.views[today]++
}

// Save adds the counts to PostgreSQL, and keeps what it could not. Views count twice if the write committed but its
// reply was lost.
func (s *Store) Save(ctx context.Context) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	s.mu.Lock()
	taken := s.unsaved
	s.unsaved = newTally()
	s.mu.Unlock()
	if len(taken.bits)+len(taken.views) == 0 {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), postgres.Timeout)
	defer cancel()
	keys, days := slices.Collect(maps.Keys(taken.bits)), slices.Collect(maps.Keys(taken.views))
	_, err := s.db.Exec(ctx, `
		WITH viewed AS (
			INSERT INTO traffic_views AS t SELECT * FROM unnest($5::date[], $6::bigint[]) ORDER BY 1
			ON CONFLICT (day) DO UPDATE SET count = t.count + excluded.count)
		INSERT INTO traffic_bits AS t SELECT * FROM unnest($1::date[], $2::text[], $3::bigint[], $4::varbit[])
		ORDER BY 1, 2, 3
		ON CONFLICT (day, bitmap, chunk) DO UPDATE SET bits = t.bits | excluded.bits
		WHERE t.bits | excluded.bits <> t.bits`,
		xslices.Map(keys, func(p chunkKey) time.Time { return p.day }),
		xslices.Map(keys, func(p chunkKey) string { return p.bitmap }),
		xslices.Map(keys, func(p chunkKey) int64 { return p.chunk }),
		xslices.Map(keys, func(p chunkKey) pgtype.Bits {
			return pgtype.Bits{Bytes: taken.bits[p], Len: chunkBits, Valid: true}
		}),
		days, xslices.Map(days, func(day time.Time) int64 { return taken.views[day] }))
	if err != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unsaved.add(taken)
	}
	return err
}
