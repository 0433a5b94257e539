package analytics

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/renao-social/renao/internal/lib/calendar"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
)

const maxDays = 1000

// Day is one day's figures.
type Day struct {
	Date                   time.Time
	Visitors, Users, Views int64
}

// Report is the figures of a range, in which a visitor or a user counts once.
type Report struct {
	Visitors, Users int64
	Days            []*Day
}

// Report covers the days from first to last, for an admin.
func (s *Store) Report(ctx context.Context, caller auth.Caller, first, last time.Time) (r Report, _ error) {
	switch err := policy.Require(ctx, s.db, caller, policy.Administer); {
	case err != nil:
		return r, err
	case last.Before(first):
		return r, problem.In("to", problem.BadUserInput, "to is before from.")
	case last.Sub(first) >= maxDays*calendar.Day:
		return r, problem.In("to", problem.BadUserInput, "A range can have at most %d days.", maxDays)
	}
	if err := s.Save(ctx); err != nil {
		return r, err
	}
	var statements pgx.Batch
	postgres.QueueEach(&statements, func(day *Day) { r.Days = append(r.Days, day) }, `
		SELECT $1::date + n, 0,
		       (SELECT coalesce(sum(bit_count(bits)), 0) FROM traffic_bits WHERE day = $1 + n AND bitmap = $3),
		       coalesce((SELECT count FROM traffic_views WHERE day = $1 + n), 0)
		FROM generate_series(0, $2::date - $1) AS n ORDER BY n`, first, last, users)
	postgres.QueueEach(&statements, func(chunk *struct{ Users int64 }) { r.Users += chunk.Users }, `
		SELECT bit_count(bit_or(bits)) FROM traffic_bits WHERE day BETWEEN $1 AND $2 AND bitmap = $3 GROUP BY chunk`,
		first, last, users)
	type chunk struct {
		Day    int
		Number int64
		Bits   pgtype.Bits
	}
	whole, daily := new(sketch), make(map[int]*sketch)
	postgres.QueueEach(&statements, func(c *chunk) {
		if daily[c.Day] == nil {
			daily[c.Day] = new(sketch)
		}
		daily[c.Day].add(c.Number, c.Bits.Bytes)
		whole.add(c.Number, c.Bits.Bytes)
	}, `SELECT day - $1::date, chunk, bits FROM traffic_bits WHERE day BETWEEN $1 AND $2 AND bitmap = $3`,
		first, last, visitors)
	if err := s.db.Snapshot(ctx, func(tx pgx.Tx) error { return tx.SendBatch(ctx, &statements).Close() }); err != nil {
		return r, err
	}
	for day, seen := range daily {
		r.Days[day].Visitors = seen.estimate()
	}
	r.Visitors = whole.estimate()
	return r, nil
}
