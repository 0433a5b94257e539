// Package trending ranks posts by their likes, comments and bookmarks, and by their age.
//
// Each rescoring makes a new ranking, and the scores that it replaces stay for a while. So a reader can
// page through one ranking, whatever moves meanwhile. A score does not fall with time: later posts start
// higher, so only a post that has changed needs a new one.
package trending

import (
	"context"
	"time"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/subject"
)

const (
	// Latest stands for the newest ranking.
	Latest = 0

	// frontSize is how much of a ranking is cached.
	frontSize = 3*page.MaxSize + 1
)

type front struct {
	Ranking int64
	Keys    []page.Key
}

// Store holds the rankings.
type Store struct {
	db       *postgres.DB
	fronts   cache.Cache[int64, front]
	scorer   outbox.Worker
	interval time.Duration
}

// NewStore returns the store, which rescores the posts that have changed at that interval.
func NewStore(core *feature.Core, events *subject.Events, interval time.Duration) *Store {
	s := &Store{db: core.DB, interval: interval}
	s.fronts = cache.New(core.Redis, cache.Config[int64, front]{
		Name: "hot", Lifetime: time.Minute, LocalSize: 5000, Load: s.load,
	})
	s.scorer = outbox.NewWorker(core.DB, core.Log, outbox.Consumer[int64]{
		Queue: queue, Work: s.rescore, Budget: 5000, OnDemand: true,
	})
	events.Listen(plan)
	return s
}

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts {
	return feature.Parts{
		Workers: []outbox.Worker{s.scorer},
		Jobs:    []jobs.Handler{jobs.Periodic[rescoreJob](s.interval, s.rescoreAll)},
		Checks:  []audit.Check{s.check()},
	}
}

// Page lists a ranking, and returns which it was. One that is older than keptFor lacks the posts that
// have been rescored since.
func (s *Store) Page(ctx context.Context, ranking int64, r page.Request) (page.Page[page.Key], int64, error) {
	f, err := s.fronts.One(ctx, ranking)
	if err != nil {
		return page.Page[page.Key]{}, 0, err
	}
	found := page.Within(r, f.Keys)
	if !found.HasNext && len(f.Keys) == frontSize {
		found, err = s.read(ctx, f.Ranking, r)
	}
	return found, f.Ranking, err
}

func (s *Store) read(ctx context.Context, ranking int64, r page.Request) (page.Page[page.Key], error) {
	return page.Lists{
		Rows: `SELECT score AS rank, post_id AS id FROM hot_scores
			WHERE score >= 0 AND since <= ask.id AND ask.id < until`,
	}.One(ctx, s.db, ranking, r)
}

func (s *Store) load(ctx context.Context, rankings []int64) (map[int64]*front, error) {
	fronts := make(map[int64]*front, len(rankings))
	for _, ranking := range rankings {
		f := &front{Ranking: ranking}
		if ranking == Latest {
			if err := s.db.QueryRow(ctx, `SELECT number FROM hot_ranking WHERE id = 1`).Scan(&f.Ranking); err != nil {
				return nil, err
			}
		}
		found, err := s.read(ctx, f.Ranking, page.Request{First: frontSize})
		if err != nil {
			return nil, err
		}
		f.Keys = found.Rows
		fronts[ranking] = f
	}
	return fronts, nil
}
