package live

import (
	"context"
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/storage/core/mirror"
)

func TestABurstIsReadOnceAnIntervalForAllWatchers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var version, reads atomic.Int64
		var failing atomic.Bool
		feed := newFeed(func(context.Context, []mirror.Ask) ([]mirror.State, error) {
			if reads.Add(1); failing.Load() {
				return nil, errors.New("away")
			}
			return []mirror.State{{Head: mirror.Head{Version: version.Load()}}}, nil
		})
		go feed.run(t.Context())
		watching, leave := context.WithCancel(t.Context())
		quick, slow := NewSlots(), NewSlots()
		require.NoError(t, errors.Join(feed.Watch(watching, []int64{1}, quick.Offer), feed.Watch(watching, []int64{1}, slow.Offer)))
		start := time.Now()
		expect := func(slots *Slots, version int64, at time.Duration) {
			t.Helper()
			_, head, _ := slots.Take(t.Context())
			require.Equal(t, version, head.Version)
			require.Equal(t, at, time.Since(start))
		}
		expect(quick, 0, 0)

		feed.hear(1, version.Add(1))
		expect(quick, 1, 0)
		for range 99 {
			feed.hear(1, version.Add(1))
			synctest.Wait()
		}
		expect(quick, 100, minInterval)
		expect(slow, 100, minInterval)
		require.EqualValues(t, 4, reads.Load())

		failing.Store(true)
		version.Add(1) // its notice is lost
		feed.reread()
		time.Sleep(minInterval + time.Millisecond)
		failing.Store(false)
		expect(quick, 101, 2*minInterval+retryAfter)

		leave()
		synctest.Wait()
		require.Empty(t, feed.subjects)
	})
}

func TestALateWatcherGetsWhatTheOthersHaveHadWhileTheMirrorLags(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		feed := newFeed(func(_ context.Context, asks []mirror.Ask) ([]mirror.State, error) {
			return []mirror.State{{Head: mirror.Head{Version: asks[0].MinVersion}}}, nil
		})
		go feed.run(t.Context())
		require.NoError(t, feed.Watch(t.Context(), []int64{1}, NewSlots().Offer))
		feed.hear(1, 5)
		synctest.Wait()
		late := NewSlots()
		require.NoError(t, feed.Watch(t.Context(), []int64{1}, late.Offer))
		_, head, _ := late.Take(t.Context())
		require.EqualValues(t, 5, head.Version)
	})
}

func TestASubjectWithManyWatchersRestsLongerUpToASecond(t *testing.T) {
	for watchers, rest := range map[int]time.Duration{2500: 250 * time.Millisecond, 5000: 500 * time.Millisecond, 12_000: time.Second} {
		synctest.Test(t, func(t *testing.T) {
			feed := newFeed(func(_ context.Context, asks []mirror.Ask) ([]mirror.State, error) {
				return []mirror.State{{Head: mirror.Head{Version: asks[0].MinVersion}}}, nil
			})
			go feed.run(t.Context())
			var last *Slots
			for range watchers {
				last = NewSlots()
				require.NoError(t, feed.Watch(t.Context(), []int64{1}, last.Offer))
			}
			start := time.Now()
			for version, at := range []time.Duration{0, 0, rest} {
				feed.hear(1, int64(version))
				_, head, _ := last.Take(t.Context())
				require.EqualValues(t, version, head.Version)
				require.Equal(t, at, time.Since(start))
			}
		})
	}
}
