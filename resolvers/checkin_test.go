package resolvers_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func checkIn(s *Site, c *Client, at string) int64 {
	s.SetClock(at)
	return c.Get(`mutation { checkIn { viewer { checkInStreak } } }`, nil).Get("checkIn.viewer.checkInStreak").Int()
}

func TestAStreakCountsLocalDaysInARow(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	for zone, streaks := range map[string]map[int64][][]string{
		"UTC": {
			1: {{"2030-11-30T12:00:00Z", "2030-12-02T12:00:00Z"}, {"2032-02-28T12:00:00Z", "2032-03-01T12:00:00Z"}},
			2: {{"2030-11-30T12:00:00Z", "2030-12-01T12:00:00Z"}, {"2030-02-28T12:00:00Z", "2030-03-01T12:00:00Z"}},
			3: {{"2030-12-30T12:00:00Z", "2030-12-31T12:00:00Z", "2031-01-01T00:00:00Z"}},
		},
		"Asia/Shanghai": {
			1: {{"2030-06-01T07:59:00+08:00", "2030-06-01T08:01:00+08:00"}},
			2: {
				{"2030-06-01T23:59:00+08:00", "2030-06-02T00:01:00+08:00"},
				{"2030-06-30T23:59:59+08:00", "2030-07-01T00:00:00+08:00"}, // both on 30 June in UTC
			},
		},
		"America/New_York": { // across the days of 23 and of 25 hours
			1: {{"2030-11-03T00:10:00-04:00", "2030-11-03T23:50:00-05:00"}},
			3: {{"2030-03-09T23:50:00-05:00", "2030-03-10T12:00:00-04:00", "2030-03-11T00:10:00-04:00"}},
		},
	} {
		node := s.AddNode("--timezone=" + zone)
		for want, cases := range streaks {
			for i, times := range cases {
				user, got := node.User(fmt.Sprint(zone[:2], want, "-", i)), int64(0)
				for _, at := range times {
					got = checkIn(s, user, at)
				}
				require.Equal(t, want, got, "%s %v", zone, times)
			}
		}
	}
}

func TestACheckInShowsInTheCalendarAndItsStreakLastsThroughTheNextDay(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice := s.User("alice")
		elsewhere := alice.On(s.AddNode().Endpoint)
		for _, day := range []string{"01", "30", "31"} {
			elsewhere.Viewer(`checkInStreak`)
			checkIn(s, alice, "2030-12-"+day+"T12:00:00Z")
		}
		is(t, `{"december": ["2030-12-01", "2030-12-30", "2030-12-31"], "other": []}`,
			elsewhere.Viewer(`december: checkInDays(year: 2030, month: 12) other: checkInDays(year: 2031, month: 12)`))
		for day, want := range map[string]string{"2030-12-31": `true, 2`, "2031-01-01": `false, 2`, "2031-01-02": `false, 0`} {
			s.SetClock(day + "T23:59:59Z")
			is(t, `["`+day+`", `+want+`]`, elsewhere.Viewer(`today isCheckedIn checkInStreak`).Get("@values"))
		}
		for _, arguments := range []string{"year: 2030, month: 0", "year: 2030, month: 13", "year: 0, month: 1"} {
			require.Equal(t, "BAD_USER_INPUT", alice.Try(`{ viewer { checkInDays(`+arguments+`) } }`, nil).Code())
		}
		require.EqualValues(t, 0b11<<29|1, s.Count(`SELECT days FROM check_ins`))
		alice.OK("deleteAccount", V{}, "")
		s.AwaitJobs()
		require.Zero(t, s.Count(`SELECT count(*) FROM check_ins`))
	})
}
