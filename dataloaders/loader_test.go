package dataloaders

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAKeyIsFetchedOnceHoweverItIsAskedFor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		known := make(map[int]int)
		var fetched []int
		l := Loader[int, int]{fetch: func(_ context.Context, keys []int) (values []int, _ error) {
			fetched = append(fetched, keys...)
			for _, key := range keys {
				values = append(values, 10*key)
			}
			return values, nil
		}}
		for range 6 {
			keys := rapid.SliceOfNDistinct(rapid.IntRange(1, 4*fewKeys), 1, 2*fewKeys, rapid.ID).Draw(t, "keys")
			if _, has := known[keys[0]]; !has && rapid.Bool().Draw(t, "primed") {
				known[keys[0]] = -1
				l.Prime(keys[0], -1)
			}
			var want, missing []int
			for _, key := range keys {
				if _, has := known[key]; !has {
					known[key], missing = 10*key, append(missing, key)
				}
				want = append(want, known[key])
			}

			load := l.Now
			if fetched = nil; rapid.IntRange(0, 3).Draw(t, "way") == 3 {
				load = func(ctx context.Context, keys []int) ([]int, error) { return gatherEach(ctx, &l, keys) }
			}
			got, err := load(t.Context(), slices.Clone(keys))
			require.NoError(t, err)
			require.Equal(t, want, got)
			require.ElementsMatch(t, missing, fetched)
		}
	})
}

// gatherEach keeps the batches apart, since the test's fetch is not safe for concurrent use.
func gatherEach(ctx context.Context, l *Loader[int, int], keys []int) (values []int, err error) {
	for i := 0; err == nil && i < len(keys); i++ {
		var one []int
		one, err = l.Gather(ctx, keys[i:i+1])
		values = append(values, one...)
	}
	return values, err
}
