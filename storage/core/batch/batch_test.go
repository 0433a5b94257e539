package batch

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/lib/problem"
)

func TestWhatWaitsGoesTogetherInOrderUpToTheBounds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var batches [][]int
		release := make(chan struct{})
		b := New(Limits{Size: 3, Waiting: 2}, func(_ context.Context, requests []int) (doubled []int, _ error) {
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
					_, err := b.Do(hangUp, n)
					require.ErrorIs(t, err, context.Canceled)
				} else if got, err := b.Do(t.Context(), n); err != nil || got != 2*n {
					t.Errorf("request %d got %d, %v", n, got, err)
				}
			}()
			synctest.Wait()
		}
		_, err := b.Do(t.Context(), 7)
		require.True(t, problem.Is(err, problem.Unavailable))

		cancel()
		synctest.Wait()
		close(release)
		synctest.Wait()
		require.Equal(t, [][]int{{0}, {1, 2, 3}, {4, 5, 6}}, batches)
	})
}

func TestAPanicFailsOneBatchAndNotTheNext(t *testing.T) {
	b := New(Limits{Size: 1, Waiting: 1}, func(_ context.Context, requests []int) ([]int, error) { return []int{1 / requests[0]}, nil })
	_, err := b.Do(t.Context(), 0)
	require.ErrorContains(t, err, "divide by zero")
	got, err := b.Do(t.Context(), 1)
	require.NoError(t, err)
	require.Equal(t, 1, got)
}

func TestABatchIsBoundedByItsWeight(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var batches [][]int
		release := make(chan struct{})
		b := NewWeighed(Limits{Size: 5, Waiting: 4}, func(_ context.Context, requests []int) ([]int, error) {
			<-release
			batches = append(batches, requests)
			return requests, nil
		}, func(n int) int { return n })
		for _, n := range []int{1, 2, 3, 9, 1, 4, 1} {
			b.Send(n)
			synctest.Wait()
		}
		close(release)
		synctest.Wait()
		require.Equal(t, [][]int{{1}, {2, 3}, {9}, {1, 4}, {1}}, batches)
	})
}
