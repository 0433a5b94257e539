package resolvers_test

import (
	"net/http"
	"net/netip"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/derived/analytics"
)

const trafficQuery = `query ($from: Date!, $to: Date!) { traffic(from: $from, to: $to) { uniqueVisitors activeUsers days { date uniqueVisitors activeUsers postViews } } }`

func traffic(admin *Client, from, to string) gjson.Result {
	return admin.Get(trafficQuery, V{"from": from, "to": to}).Get("traffic")
}

func TestTrafficIsCountedByTheLocalDayAndARangeIsAUnion(t *testing.T) {
	flags := []string{"--timezone=Asia/Shanghai", "--trusted-proxies=127.0.0.1"}
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		s.Exec(`UPDATE installation SET id_key = sha256('so that no two of these addresses share a register')`)
		s.Stop()
		s.Node = s.AddNode(flags...)
		other := s.AddNode(flags...)
		s.Exec(`ALTER TABLE users ALTER id RESTART WITH 1099511627776`)
		alice, bob := s.User("alice"), s.User("bob")
		post := alice.Post("x")
		visit := func(c *Client, address, query string) {
			c.HTTP(http.MethodPost, "/graphql", []byte(`{"query": "{ `+query+` }"}`), "Content-Type", "application/json", "X-Forwarded-For", address)
		}
		id := `(id: \"` + post + `\") { id }`

		s.SetClock("2030-03-01T07:59:00+08:00")
		visit(alice, "203.0.113.1", "post"+id)
		visit(s.Admin, "203.0.113.9", "serverTime")
		s.SetClock("2030-03-01T23:59:00+08:00")
		visit(alice.On(other.Endpoint), "2001:db8::1", "node"+id)
		visit(s.Anon, "2001:db8::2", `posts { nodes { id } } post(id: \"x\") { id } node(id: \"`+bob.ID+`\") { id }`)
		s.SetClock("2030-03-02T00:01:00+08:00")
		visit(alice, "203.0.113.1", "serverTime")
		visit(bob.On(other.Endpoint), "203.0.113.2", "post"+id)
		other.Stop()
		is(t, `{"uniqueVisitors": 3, "activeUsers": 2, "days": [
			{"date": "2030-02-28", "uniqueVisitors": 0, "activeUsers": 0, "postViews": 0},
			{"date": "2030-03-01", "uniqueVisitors": 2, "activeUsers": 1, "postViews": 2},
			{"date": "2030-03-02", "uniqueVisitors": 2, "activeUsers": 2, "postViews": 1}]}`, traffic(s.Admin, "2030-02-28", "2030-03-02"))
	})
}

func TestVisitorsAreEstimatedWithinTwoAndAHalfPercentAndSavedByTheClock(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.Exec(`UPDATE installation SET id_key = sha256('so that every run is the same sample')`)
	counter := feature.Get[analytics.Store](s.AddNode().App.Features)
	address := netip.MustParseAddr("10.0.0.0")
	for day, visitors := range []int{100, 5000, 40_000, 100_000} {
		s.SetClock([]string{"2030-01-01", "2030-01-02", "2030-01-03", "2030-01-04"}[day] + "T12:00:00Z")
		for i, from := 0, address; i < visitors; i, from = i+1, from.Next() {
			counter.Visit(from, int64(i+1))
			counter.Visit(from, 0)
		}
	}
	counter.View()
	testenv.Await(t, "the other node to save", func() bool { return s.Count(`SELECT count(*) FROM traffic_views`) > 0 })
	s.FlushRedis()
	report := traffic(s.Admin, "2030-01-01", "2030-01-04")
	is(t, `[100000, [100, 5000, 40000, 100000]]`, report.Get("[activeUsers,days.#.activeUsers]"))
	require.InEpsilon(t, 100_000, report.Get("uniqueVisitors").Int(), 0.025)
	for _, day := range report.Get("days").Array() {
		require.InEpsilon(t, day.Get("activeUsers").Int(), day.Get("uniqueVisitors").Int(), 0.025)
	}

	require.Len(t, traffic(s.User("boss").Promote("ADMIN"), "2027-04-11", "2030-01-04").Get("days").Array(), 1000)
	for _, days := range [][2]string{{"2030-01-02", "2030-01-01"}, {"2027-04-10", "2030-01-04"}, {"2030-02-30", "2030-03-01"}, {"1/2/2030", "2030-03-01"}, {"0001-01-01", "9999-12-31"}} {
		require.Equal(t, "BAD_USER_INPUT", s.Admin.Try(trafficQuery, V{"from": days[0], "to": days[1]}).Code(), days)
	}
}
