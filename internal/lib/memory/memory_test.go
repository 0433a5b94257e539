package memory

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/lib/problem"
)

func TestLargeRequestsLeaveRoomForOtherCallersAndForSmallOnes(t *testing.T) {
	const share = 10 << 20
	b := NewBudget(share)
	charge := func(key string, bytes int) (*Lease, error) {
		_, lease := b.Lease(t.Context(), key)
		return lease, lease.Charge(bytes)
	}
	outcome := func(key string, bytes int) error {
		lease, err := charge(key, bytes)
		require.Equal(t, err, lease.Err())
		lease.Close()
		return err
	}
	require.ErrorIs(t, outcome("a", 2*share), ErrTooLarge)

	first, err := charge("a", share)
	require.NoError(t, err)
	require.ErrorIs(t, outcome("a", share/4), problem.Busy)
	_, err = charge("b", share/2+smallBytes)
	require.NoError(t, err)
	require.ErrorIs(t, outcome("c", share/4), problem.Busy)
	require.NoError(t, outcome("c", smallBytes))

	first.Close()
	require.NoError(t, first.Charge(share), "a closed lease takes nothing")
	require.NoError(t, outcome("a", share))
}
