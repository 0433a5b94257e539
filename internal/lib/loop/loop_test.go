package loop

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestALoopGoesOnPastAnErrorAndAPanicAndStepsOnceMoreAsItStops(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	wake, steps := NewSignal(), 0
	var reported []error
	wake.Set()
	Loop{Wake: wake, StepOnStop: true, Step: func(ctx context.Context) error {
		require.NoError(t, ctx.Err())
		switch steps++; steps {
		case 1:
			wake.Set()
			return errors.New("failed")
		case 2:
			stop()
			panic("fell over")
		}
		return nil
	}}.Run(ctx, func(err error) { reported = append(reported, err) })

	require.Equal(t, 3, steps)
	require.Len(t, reported, 2)
	require.EqualError(t, reported[0], "failed")
	require.ErrorContains(t, reported[1], "fell over")
}
