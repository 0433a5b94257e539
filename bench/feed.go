package main

import (
	"context"
	"fmt"

	"github.com/renao-social/renao/bench/internal/baseline"
	"github.com/renao-social/renao/bench/internal/load"
	"github.com/renao-social/renao/bench/internal/report"
)

const feedQuery = `{ viewer { feed` + pageFields + ` } }`

var (
	newestPage = entrant{name: "Renao, the newest posts", technique: baseline.Renao, control: true}
	grownJoin  = entrant{name: "One SQL join, 10× the data", technique: baseline.Join, grown: true}
)

var feed = scenario{
	name: "feed",
	title: func(s size) string {
		return english.Sprintf("A feed of 20 posts: %d viewers who each follow %d users, %d connections", s.Readers, s.Followed, s.pageConnections)
	},
	columns:  readColumns,
	entrants: append(beside(running(baseline.Join), newestPage), grownJoin),
	trials: always(func(ctx context.Context, t *trial) (report.Figures, error) {
		query, check := feedQuery, t.checkPage("data.viewer.feed", `author_id = $1 OR author_id IN (SELECT followee_id FROM follows WHERE follower_id = $1)`, newestFirst)
		if t.control {
			query, check = pageQuery, t.checkPage("data.posts", "true", newestFirst)
		}
		return t.read(ctx, t.data.Readers, t.data.Reader, load.Body(fmt.Sprintf(query, ""), ""), check)
	}),
}
