// Package trending ranks posts by what they have drawn, and by their age.
//
// Each rescoring makes a new ranking, and the scores that it replaces stay for a while. So a reader can
// page through one ranking, whatever moves meanwhile. A score does not fall with time: later posts start
// higher, so only a post that has changed needs a new one.
package trending

import (
	"context"
	"time"

	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/redis"
)

const (
	// Latest names whichever ranking is.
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
	db     *postgres.DB
	acts   *outbox.Log
	fronts *cache.Cache[int64, front]

	// Rescore takes in some of the posts that have changed, unless another node is at it.
	Rescore func(ctx context.Context) (more bool, err error)
}

// NewStore returns the store.
func NewStore(db *postgres.DB, rdb *redis.Client, acts *outbox.Log) *Store {
	s := &Store{db: db, acts: acts}
	s.fronts = cache.New(rdb, cache.Config[int64, front]{Name: "hot", Lifetime: time.Minute, LocalSize: 5000, Load: s.load})
	s.Rescore = outbox.Gather(acts, outbox.Consumer[int64]{Name: consumer, Plan: changedPosts, Work: s.rescore, Budget: 5000})
	return s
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
		Rows: `SELECT score AS rank, post_id AS id FROM hot_scores WHERE score >= 0 AND since <= ask.id AND ask.id < until`,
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
		f.Keys, fronts[ranking] = found.Rows, f
	}
	return fronts, nil
}
