package batch

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/storage/problem"
)

func TestWhatWaitsGoesTogetherInOrderUpToTheBounds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var batches [][]int
		release := make(chan struct{})
		b := New(Limits{Lanes: 1, Size: 3, Waiting: 2}, func(_ context.Context, requests []int) (doubled []int, _ error) {
			<-release
			batches = append(batches, requests)
			for _, n := range requests {
				doubled = append(doubled, 2*n)
			}
			return doubled, nil
		})
		hangUp, cancel := context.WithCancel(t.Context())
		for n := range 7 {
			go func() {
				if n == 2 {
					_, err := b.Do(hangUp, 0, n)
					require.ErrorIs(t, err, context.Canceled)
				} else if got, err := b.Do(t.Context(), 0, n); err != nil || got != 2*n {
					t.Errorf("request %d got %d, %v", n, got, err)
				}
			}()
			synctest.Wait()
		}
		_, err := b.Do(t.Context(), 0, 7)
		require.True(t, problem.Is(err, problem.Unavailable))

		cancel()
		synctest.Wait()
		close(release)
		synctest.Wait()
		require.Equal(t, [][]int{{0}, {1, 2, 3}, {4, 5, 6}}, batches)
	})
}

func TestAPanicFailsOneBatchAndNotTheLane(t *testing.T) {
	b := New(Commits, func(_ context.Context, requests []int) ([]int, error) { return []int{1 / requests[0]}, nil })
	_, err := b.Do(t.Context(), 1, 0)
	require.ErrorContains(t, err, "divide by zero")
	got, err := b.Do(t.Context(), 1, 1)
	require.NoError(t, err)
	require.Equal(t, 1, got)
}

func TestAReleasedLaneRunsItsNextBatchAndNoMore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var begun atomic.Int64
		finish := []chan struct{}{make(chan struct{}), make(chan struct{}), make(chan struct{})}
		b := New(Limits{Lanes: 1, Size: 1, Waiting: 4}, func(ctx context.Context, requests []int) ([]int, error) {
			if begun.Add(1); requests[0] == 0 {
				Release(ctx)
				Release(ctx)
			}
			<-finish[requests[0]]
			return requests, nil
		})
		for n := range 3 {
			b.Send(0, n)
		}
		synctest.Wait()
		require.EqualValues(t, 2, begun.Load())

		close(finish[0]) // it no longer has the lane
		synctest.Wait()
		require.EqualValues(t, 2, begun.Load())
		close(finish[1])
		close(finish[2])
		synctest.Wait()
		require.EqualValues(t, 3, begun.Load())
	})
}
