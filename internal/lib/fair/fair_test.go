package fair

import (
	"context"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
)

func TestAKeysQueueDoesNotStandInFrontOfOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := NewSemaphore(1, 1)
		require.True(t, s.TryAcquire("greedy", 1))
		var served []string
		for _, key := range []string{"greedy", "greedy", "greedy", "modest"} {
			go func() {
				require.NoError(t, s.Acquire(t.Context(), key, 1))
				served = append(served, key)
				s.Release(key, 1)
			}()
			synctest.Wait()
		}
		s.Release("greedy", 1)
		synctest.Wait()
		require.Equal(t, []string{"modest", "greedy", "greedy", "greedy"}, served)
		require.Empty(t, s.shares)
	})
}

func TestARefusalTakesNothing(t *testing.T) {
	s := NewSemaphore(3, 2)
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	require.True(t, s.TryAcquire("a", 2))
	require.False(t, s.TryAcquire("a", 1), "past its share")
	require.False(t, s.TryAcquire("b", 2), "past the total")
	require.Error(t, s.Acquire(gone, "b", 2))
	require.True(t, s.TryAcquire("b", 1))
	s.Release("a", 2)
	s.Release("b", 1)
	require.Empty(t, s.shares)
}
