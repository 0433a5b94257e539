package resolvers_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/internal/test/testenv"
)

func TestPlacesAreKeptByAdminsListedFoundAndReviewed(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		boss, alice := s.User("boss").Promote("ADMIN"), s.User("alice")
		input := V{"name": "海底捞火锅", "category": "Food", "latitude": 31.2304, "longitude": 121.4737, "idempotencyKey": "k"}
		hotpot := boss.OK("createPlace", input, "place { id }").Get("place.id").Str
		is(t, `{"id": "`+hotpot+`", "address": "", "latitude": 31.2304}`, boss.OK("createPlace", input, "place { id address latitude }").Get("place"))
		for want, wrong := range map[string]V{
			"INVALID latitude": with(input, "latitude", 95), "INVALID longitude": with(input, "longitude", -180.1), "INVALID name": with(input, "name", "\u3164"),
			"INVALID category": with(input, "category", "a\x00"), "IDEMPOTENCY_CONFLICT idempotencyKey": with(input, "name", "x"),
		} {
			require.Equal(t, want, boss.Refusal("createPlace", wrong))
		}
		require.Equal(t, "INVALID category", boss.Refusal("createPlace", with(input, "category", "´")))
		cafe := s.Place("Café Starlight 100%", " ＦＯＯＤ ", 0, 0)
		s.Place("Star Cinema", "films}{*", 0, 0)
		listed := func(filter string) string {
			return strings.Join(walk(t, alice, "", "", "places("+strings.ReplaceAll(filter, "%", "%%")+" %s)", "name", 1), "|")
		}
		for filter, want := range map[string]string{
			``: "Star Cinema|Café Starlight 100%|海底捞火锅", `category: "food"`: "Café Starlight 100%|海底捞火锅", `category: "films}{*"`: "Star Cinema", `category: "f"`: "",
			`name: "火锅"`: "海底捞火锅", `name: "锅火"`: "", `name: "STAR"`: "Star Cinema|Café Starlight 100%", `name: "light cafe"`: "Café Starlight 100%",
			`name: "star", category: "Food"`: "Café Starlight 100%", `name: "%"`: "Café Starlight 100%", `name: "1000"`: "",
		} {
			require.Equal(t, want, listed(filter), filter)
		}
		require.Equal(t, "INVALID latitude", boss.Refusal("updatePlace", V{"id": cafe, "name": "lost", "latitude": -91}))
		require.Equal(t, "NOT_FOUND id", boss.Refusal("updatePlace", V{"id": alice.ID}))
		is(t, `{"name": "Moon Bar", "category": "bars", "longitude": 0}`,
			boss.OK("updatePlace", V{"id": cafe, "name": "Moon Bar", "category": "bars"}, "place { name category longitude }").Get("place"))
		require.Equal(t, []string{"海底捞火锅", "Star Cinema", "Moon Bar"}, []string{listed(`category: "food"`), listed(`name: "star"`), listed(`name: "moon"`)})

		require.Equal(t, "NOT_FOUND placeId", alice.Refusal("createPost", V{"body": "x", "placeId": alice.ID}))
		for _, body := range []string{"good", "gone", "great"} {
			review := alice.OK("createPost", V{"body": body, "placeId": hotpot}, "post { id place { name } }").Get("post")
			if require.Equal(t, "海底捞火锅", review.Get("place.name").Str); body == "gone" {
				alice.Do("deletePost", review.Get("id").Str)
			}
		}
		is(t, `{"place": null}`, alice.Node(alice.Post("x"), "Post", "place { id }"))
		require.Equal(t, []string{"great", "good"}, walk(t, s.Anon, "Place", hotpot, "reviews(%s)", "body", 1))
		is(t, `[0, 0, 2]`, s.Anon.Get(`{ places { nodes { reviews { nodes { id } } } } }`, nil).Get("places.nodes.#.reviews.nodes.#"))
	})
}

const placeQuery = `query ($id: ID!) { place(id: $id) { name } }`

func TestACrowdAsksSQLOnceForAPlaceThatIsAbsentOrHasExpired(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	hot := s.Place("hot", "food", 0, 0)
	s.AwaitJobs()
	s.AddNode().Anon.Get(placeQuery, V{"id": hot})
	require.True(t, s.RawRedis.PExpireAt(t.Context(), s.App.Redis.Key("place:1"), s.App.Calendar.Now().AddDate(0, 0, -1)).Val())
	for id, want := range map[string]string{s.App.IDs.ID(publicid.Type(15), 404): "", hot: "hot"} {
		node := s.AddNode() // which holds nothing in its process
		statements, _ := node.Trips.During(func() {
			testenv.Parallel(1000, 200, func(int) { require.Equal(t, want, node.Anon.Try(placeQuery, V{"id": id}).Get("data.place.name").Str) })
		})
		require.Len(t, slices.DeleteFunc(statements, func(s testenv.Statement) bool { return !strings.Contains(s.SQL, "places") }), 1)
	}
}

func TestASlowLoadOfAPlaceDoesNotOverwriteAnEdit(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	id, slow := s.Place("old", "food", 0, 0), s.AddNode()
	s.AwaitJobs()
	require.NoError(t, s.RawRedis.Del(t.Context(), s.App.Redis.Key("place:1")).Err()) // the mutation's answer may have cached it
	slow.Trips.AfterNext("FROM places", func() {
		s.Admin.OK("updatePlace", V{"id": id, "name": "new"}, "")
		s.AwaitJobs()
	})
	require.Equal(t, "old", slow.Anon.Try(placeQuery, V{"id": id}).Get("data.place.name").Str)
	require.Equal(t, "new", s.AddNode().Anon.Get(placeQuery, V{"id": id}).Get("place.name").Str)
}

const nearbyQuery = `query ($latitude: Float!, $longitude: Float!, $radius: Int! = 5000, $category: String, $after: String) {
	nearbyPlaces(latitude: $latitude, longitude: $longitude, radiusMeters: $radius, category: $category, first: 7, after: $after) {
		edges { distanceMeters node { name } } pageInfo { hasNextPage endCursor } } }`

func nearby(c *Client, variables V) (edges []gjson.Result) {
	for variables = with(variables, "after", nil); ; {
		page := c.Get(nearbyQuery, variables).Get("nearbyPlaces")
		if edges = append(edges, page.Get("edges").Array()...); !page.Get("pageInfo.hasNextPage").Bool() {
			return edges
		}
		variables["after"] = page.Get("pageInfo.endCursor").Str
	}
}

func haversine(a, b [2]float64) float64 {
	sin := func(degrees float64) float64 { return math.Sin(degrees * math.Pi / 180) }
	return 2 * 6_371_008.8 * math.Asin(math.Sqrt(math.Pow(sin((a[0]-b[0])/2), 2)+sin(90-a[0])*sin(90-b[0])*math.Pow(sin((a[1]-b[1])/2), 2)))
}

func TestNearbyPlacesAreThoseOfABruteForceSearchAllOverTheGlobe(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		centres := [][2]float64{{31.23, 121.47}, {-16.8, 179.99}, {0, -180}, {78.2, 15.6}, {85.04, 0}, {89.99, 70}, {-90, 0}}
		dice, points := rand.New(rand.NewPCG(1, 2)), [][2]float64{centres[0], centres[0]}
		for _, c := range centres {
			for range 9 {
				spread := 0.1 * dice.Float64() / max(math.Cos(c[0]*math.Pi/180), 0.0003)
				points = append(points, [2]float64{max(-90, min(90, c[0]+0.1*dice.Float64()-0.04)), math.Remainder(c[1]+spread*(2*dice.Float64()-1), 360)})
			}
		}
		for i, p := range points {
			s.Place(fmt.Sprint(i), fmt.Sprint("kind ", i%2), p[0], p[1])
		}
		for _, c := range centres {
			for radius, category := range map[int]any{5000: nil, 40_000: "KIND 1", 9_000_000: "kind 0"} {
				var want []int
				for i, p := range points {
					if haversine(c, p) <= float64(radius) && (category == nil || strings.HasSuffix(category.(string), fmt.Sprint(i%2))) {
						want = append(want, i)
					}
				}
				slices.SortStableFunc(want, func(a, b int) int { return int(math.Round(100 * (haversine(c, points[a]) - haversine(c, points[b])))) })
				got := nearby(s.Anon, V{"latitude": c[0], "longitude": c[1], "radius": radius, "category": category})
				require.NotEmpty(t, got)
				require.Len(t, got, len(want), "%v %d", c, radius)
				for n, i := range want {
					require.InDelta(t, haversine(c, points[i]), got[n].Get("distanceMeters").Float(), 0.1)
					require.EqualValues(t, i, got[n].Get("node.name").Int(), "%v %d", c, radius)
				}
			}
		}
	})
}

func TestNearbyComesFromRedisIsRebuiltAndFollowsAMoveAtOnce(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	moved, here := s.Place("moved", "food", 31.2, 121.4), V{"latitude": 31.2, "longitude": 121.4, "category": "food"}
	s.Place("near", "food", 31.21, 121.4)
	s.Place("past Redis", "food", 89, 0)
	awaitRedis := func(want string) {
		t.Helper()
		testenv.Await(t, "Redis to answer", func() bool {
			statements, _ := s.Trips.During(func() { is(t, want, s.Anon.Get(nearbyQuery, here).Get("nearbyPlaces.edges.#.node.name")) })
			return !strings.Contains(fmt.Sprint(statements), "<@")
		})
	}
	awaitRedis(`["moved", "near"]`)
	s.FlushRedis()
	awaitRedis(`["moved", "near"]`)
	s.AddNode().Admin.OK("updatePlace", V{"id": moved, "latitude": 31.22}, "")
	awaitRedis(`["near", "moved"]`)

	require.Empty(t, nearby(s.Anon, with(here, "category", "none")))
	for field, value := range map[string]any{"latitude": 95, "longitude": "NaN", "radius": 0, "category": "\x00"} {
		refusal := s.Anon.Try(nearbyQuery, with(here, field, value))
		require.Equal(t, "BAD_USER_INPUT", refusal.Code())
		require.Contains(t, refusal.Get("errors.0.message").Str, field)
	}
}
