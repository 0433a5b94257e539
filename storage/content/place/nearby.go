package place

import (
	"context"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// maxRadius reaches the other side of the Earth.
	maxRadius = 20_100_000

	firstReach = 1000.0
)

// Search is a circle, and a category or "".
type Search struct {
	Point
	RadiusMeters int64
	Category     string
}

// Nearby lists the places in a circle, the nearest first. Meters reads their ranks. It looks a little past
// the cursor, and then four times as far each time, so a wide circle in a dense city costs no more than a narrow one.
func (s *Store) Nearby(ctx context.Context, search Search, r page.Request) (page.Page[page.Key], error) {
	err := problem.Argument(search.check(), text.Optional("category", search.Category, maxCategory))
	if err == nil && (search.RadiusMeters < 1 || search.RadiusMeters > maxRadius) {
		err = problem.In("radiusMeters", problem.BadUserInput, "radiusMeters must be from 1 to %d.", maxRadius)
	}
	if err != nil {
		return page.Page[page.Key]{}, err
	}
	category := categoryKey(search.Category)
	radius := float64(search.RadiusMeters)
	version, err := s.versions.One(ctx, category)
	if version == nil { // there has never been such a place
		return page.Page[page.Key]{}, err
	}
	for step := firstReach; ; step *= 4 {
		reach := min(Meters(r.After.Rank)+step, radius)
		found, answered := s.searchRedis(ctx, category, *version, search.Point, reach, r)
		if !answered {
			found, err = s.searchPostgres(ctx, category, search.Point, reach, r)
		}
		if err != nil || len(found) >= r.Limit() || reach == radius {
			return page.Of(r, found), err
		}
	}
}

func (s *Store) searchPostgres(
	ctx context.Context, category string, centre Point, reach float64, r page.Request,
) ([]page.Key, error) {
	from := centre.spot()
	found, err := postgres.Collect[page.Key](ctx, s.db, `
		SELECT chord, id FROM unnest($4::box[]) AS area JOIN places ON point(longitude, latitude) <@ area,
		LATERAL (SELECT `+chordSQL+` AS chord) AS distance
		WHERE $5 IN ('', category_key) AND chord <= $6 AND (chord, id) > ($7, $8) ORDER BY chord, id LIMIT $9`,
		from.X, from.Y, from.Z, centre.boxes(reach), category, chordOf(reach), r.After.Rank, r.After.ID, r.Limit())
	return xslices.Map(found, func(k *page.Key) page.Key { return *k }), err
}
