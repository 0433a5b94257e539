package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/renao-social/renao/bench/internal/baseline"
	"github.com/renao-social/renao/bench/internal/load"
	"github.com/renao-social/renao/bench/internal/report"
	"github.com/renao-social/renao/bench/internal/stage"
)

const (
	watchQuery = `subscription($id: ID!) { likeCountChanged(ids: [$id]) { id likeCount %s } }`

	connectingAtOnce = 64
	maxWatch         = 5 * time.Minute
)

var (
	stormRate = report.Measure{Title: "Likes/s meanwhile", Format: "%.0f"}
	events    = report.Measure{Title: "Events a socket", Format: "%.0f"}
	lagP50    = report.Measure{Title: "Final count after: p50", Format: "%.0f ms"}
	lagLast   = report.Measure{Title: "The last", Format: "%.0f ms", Worst: true}
	perSocket = report.Measure{Title: "A socket", Format: "%.0f KB", Worst: true}
)

var liveCounts = scenario{
	name: "live",
	title: func(s size) string {
		return english.Sprintf("Live counts: %d signed-in WebSockets on a post, while %d users like it", s.subscribers, s.Crowd)
	},
	columns: []report.Measure{stormRate, p50, p99, events, lagP50, lagLast, memory, perSocket},
	entrants: []entrant{
		{name: "Renao, likeCount", technique: baseline.Renao},
		{name: "Renao, likeCount and isLiked", technique: baseline.Renao, ownFlag: true},
	},
	trials: always(watchLikes),
}

// watcher is one of the crowd, who will like the post too.
type watcher struct {
	socket   *load.Subscription
	ownFlag  bool
	from, to int64

	count  int64
	events int
	done   time.Time
}

func (w *watcher) next() error {
	event, err := w.socket.Next()
	if err != nil {
		return err
	}
	count, liked := event.Get("likeCountChanged.likeCount").Int(), event.Get("likeCountChanged.isLiked").Bool()
	first, last := w.events == 0, count == w.to
	if count <= w.count || count > w.to || first && (count != w.from || liked) || last && liked != w.ownFlag {
		return fmt.Errorf("%w after the count %d: %s", errWrongAnswer, w.count, event.Raw)
	}
	w.count, w.events, w.done = count, w.events+1, time.Now()
	return nil
}

func (w *watcher) follow() (err error) {
	for err == nil && w.count < w.to {
		err = w.next()
	}
	return err
}

func watchLikes(ctx context.Context, t *trial) (report.Figures, error) {
	l, plan, err := t.readyToLike(ctx, []int64{t.data.HotPost()})
	if err != nil {
		return nil, err
	}
	idle := t.server.Usage()
	watching, leave := context.WithTimeout(ctx, maxWatch)
	defer leave()

	body := load.Body(fmt.Sprintf(watchQuery, map[bool]string{true: "isLiked"}[t.ownFlag]), l.publicIDs[0])
	watchers := make([]watcher, t.size.subscribers)
	var connecting, following errgroup.Group
	connecting.SetLimit(connectingAtOnce)
	for i := range watchers {
		w := &watchers[i]
		*w = watcher{ownFlag: t.ownFlag, from: int64(t.data.Fans()), to: int64(t.data.Fans() + t.data.Crowd)}
		connecting.Go(func() (err error) {
			if w.socket, err = load.Subscribe(watching, t.server.Port, stage.Token(t.data.Member(i)), body); err != nil {
				return err
			}
			if err = w.next(); err == nil {
				following.Go(w.follow)
			}
			return err
		})
	}
	if err := connecting.Wait(); err != nil {
		return nil, err
	}
	figures, storm, err := t.measure(ctx, plan)
	if err != nil {
		return nil, err
	}
	if err := following.Wait(); err != nil {
		return nil, err
	}

	var lags []float64
	for _, w := range watchers {
		lags = append(lags, max(ms(w.done.Sub(storm.Ended)), 0))
		figures[events] += float64(w.events) / float64(len(watchers))
	}
	slices.Sort(lags)
	figures[stormRate], figures[lagP50], figures[lagLast] = figures[report.Rate], lags[len(lags)/2], lags[len(lags)-1]
	if busy := t.server.Usage(); busy.PeakKB > 0 { // all that the storm took counts against the sockets
		figures[memory], figures[perSocket] = float64(busy.PeakKB)/1024, float64(busy.PeakKB-idle.ResidentKB)/float64(len(watchers))
	}
	leave()
	if _, err := t.drain(ctx, storm); err != nil {
		return nil, err
	}
	return figures, l.verify(ctx)
}
