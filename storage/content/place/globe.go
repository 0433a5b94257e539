package place

import (
	"math"

	"github.com/jackc/pgx/v5/pgtype"

	"github.com/renao-social/renao/internal/lib/problem"
)

// earthRadius is the mean, in metres. On a sphere, distances are right to within half a percent.
const earthRadius = 6_371_008.8

// Point is in degrees.
type Point struct {
	Latitude, Longitude float64
}

func (p Point) check() error {
	if !(math.Abs(p.Latitude) <= 90) { // which refuses NaN too
		return problem.In("latitude", problem.Outside(-90, 90),
			"latitude must be from -90 to 90, not %v. Are latitude and longitude swapped?", p.Latitude)
	}
	if !(math.Abs(p.Longitude) <= 180) {
		return problem.In("longitude", problem.Outside(-180, 180),
			"longitude must be from -180 to 180, not %v.", p.Longitude)
	}
	return nil
}

// spot is a point in space, in centimetres. Places are ranked by the straight line between spots, which
// knows no date line and no pole, and in whole numbers comes out the same in Go and in SQL.
type spot struct{ X, Y, Z int64 }

func (p Point) spot() spot {
	up, across := math.Sincos(p.Latitude * math.Pi / 180)
	east, front := math.Sincos(p.Longitude * math.Pi / 180)
	scaled := func(share float64) int64 { return int64(math.Round(100 * earthRadius * share)) }
	return spot{scaled(across * front), scaled(across * east), scaled(up)}
}

// chordSQL is chord, from the spot $1, $2, $3.
const chordSQL = `floor(sqrt(((x - $1::bigint) * (x - $1) + (y - $2::bigint) * (y - $2)
	+ (z - $3::bigint) * (z - $3))::float8))::bigint`

func (a spot) chord(b spot) int64 {
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return int64(math.Sqrt(float64(x*x + y*y + z*z)))
}

// chordOf allows for the rounding of spots.
func chordOf(meters float64) int64 {
	return int64(200*earthRadius*math.Sin(min(meters/earthRadius, math.Pi)/2)) + 2
}

// Meters returns the distance over the ground for a place's rank.
func Meters(chord int64) float64 {
	return math.Round(200*earthRadius*math.Asin(min(float64(chord)/(200*earthRadius), 1))) / 100
}

// boxes cover a circle on the map, with a metre to spare. One that crosses the date line takes two.
func (p Point) boxes(meters float64) []pgtype.Box {
	angle := (meters + 1) / earthRadius
	tall := angle * 180 / math.Pi
	box := func(middle, wide float64) pgtype.Box {
		return pgtype.Box{Valid: true, P: [2]pgtype.Vec2{
			{X: middle + wide, Y: p.Latitude + tall}, {X: middle - wide, Y: p.Latitude - tall},
		}}
	}
	if math.Abs(p.Latitude)+tall >= 90 {
		return []pgtype.Box{box(0, 180)}
	}
	wide := math.Asin(min(math.Sin(angle)/math.Cos(p.Latitude*math.Pi/180), 1)) * 180 / math.Pi
	if math.Abs(p.Longitude)+wide < 180 {
		return []pgtype.Box{box(p.Longitude, wide)}
	}
	return []pgtype.Box{box(p.Longitude, wide), box(p.Longitude-math.Copysign(360, p.Longitude), wide)}
}
