package cache_test

import (
	"context"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/postgres"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// source has one row, under key 1.
type source struct {
	value, loads atomic.Int64
	afterRead    func()
}

func (s *source) cache(site *testenv.Site, localSize int) cache.Cache[int, int64] {
	return cache.New(site.App.Redis, cache.Config[int, int64]{Name: "test", Lifetime: time.Hour, LocalSize: localSize,
		Load: func(context.Context, []int) (map[int]*int64, error) {
			row := s.value.Load()
			if s.loads.Add(1) == 1 && s.afterRead != nil {
				s.afterRead()
			}
			return map[int]*int64{1: &row}, nil
		}})
}

func get(t *testing.T, c cache.Cache[int, int64], key int) *int64 {
	value, err := c.One(t.Context(), key)
	require.NoError(t, err)
	return value
}

func TestACrowdOnAColdKeyMakesOneLoad(t *testing.T) {
	t.Parallel()
	var s source
	c := s.cache(testenv.NewSite(t, testenv.Warm), 0)
	testenv.Parallel(1000, 200, func(int) { require.Equal(t, new(int64), get(t, c, 1)) })
	require.EqualValues(t, 1, s.loads.Load())
	testenv.Parallel(1000, 200, func(int) { require.Nil(t, get(t, c, 2)) })
	require.EqualValues(t, 2, s.loads.Load(), "an absent row is cached too")
}

func TestASlowLoadCannotUndoAnInvalidation(t *testing.T) {
	t.Parallel()
	site := testenv.NewSite(t, testenv.Warm)
	var s source
	c := s.cache(site, 10)
	s.afterRead = func() {
		require.NoError(t, site.App.DB.Write(t.Context(), func(_ context.Context, tx *postgres.Tx) error {
			s.value.Store(7)
			c.Invalidate(tx, 1)
			return nil
		}))
		site.AwaitJobs()
	}
	require.EqualValues(t, 0, *get(t, c, 1))
	require.EqualValues(t, 7, *get(t, c, 1))
}

func TestAKeyReadLateInItsLifeIsRefreshedBehindTheReader(t *testing.T) {
	t.Parallel()
	site := testenv.NewSite(t, testenv.Warm)
	var s source
	c, key := s.cache(site, 0), site.App.Redis.Key("test:1")
	get(t, c, 1)
	require.Greater(t, site.RawRedis.TTL(t.Context(), key).Val(), 59*time.Minute)

	s.value.Store(7)
	stored := site.RawRedis.HGet(t.Context(), key, "value").Val()
	site.RawRedis.HSet(t.Context(), key, "value", regexp.MustCompile(`"r":\d+`).ReplaceAllString(stored, `"r":1`))
	require.EqualValues(t, 0, *get(t, c, 1))
	testenv.Await(t, "the refresh", func() bool { return *get(t, c, 1) == 7 })
	require.EqualValues(t, 2, s.loads.Load())
}
