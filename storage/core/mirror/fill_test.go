package mirror_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
	"github.com/renao-social/renao/storage/core/mirror"
)

func TestAMirrorThatCannotBeFilledInTimeIsLeftToSQL(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	mirrors := mirror.NewRegistry(s.App.DB, s.App.Redis, nil, s.App.Log)
	defer mirrors.Close()
	mirrors.SetFillTimeout(time.Second)
	m := mirrors.Add(mirror.Kind{
		Name: "endless", Head: `SELECT 1::bigint, 1::bigint, ''`, Has: `SELECT true`,
		Members: `SELECT 5::bigint FROM pg_sleep(CASE WHEN $1::bigint = 1 THEN 60 ELSE 0 END)`,
	})
	read := func(id int64) {
		states, err := m.Read(t.Context(), []mirror.Ask{{ID: id, Member: 5}})
		require.NoError(t, err)
		require.True(t, states[0].Has)
		testenv.Await(t, "the fill to end", func() bool { return mirrors.Filling() == 0 })
	}
	statements, _ := s.Trips.WithJobs(func() {
		for range 3 {
			read(1)
			require.NoError(t, m.Drop(t.Context(), 1)) // as when its lease has run out
		}
	})
	fills := 0
	for _, statement := range statements {
		fills += strings.Count(statement.SQL, "pg_sleep")
	}
	require.Equal(t, 1, fills)
	require.Contains(t, s.Log.String(), "too large or too busy to fill")

	read(2)
	_, trusted := m.Peek(t.Context(), mirror.Ask{ID: 2})
	require.True(t, trusted)
}

func TestSmallMirrorsAreFilledTogetherAndLargeOnesAlone(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	mirrors := mirror.NewRegistry(s.App.DB, s.App.Redis, nil, s.App.Log)
	defer mirrors.Close()
	m := mirrors.Add(mirror.Kind{ // the collection n has the members 1 to n
		Name: "numbers", Head: `SELECT 1::bigint, ask.id, ''`, Has: `SELECT ask.member <= ask.id`,
		Members: `SELECT generate_series(1, $1::bigint)`,
	})
	sizes := []int64{129, 2500}
	for n := range int64(128) {
		sizes = append(sizes, n+1)
	}
	var asks []mirror.Ask
	for _, n := range sizes {
		asks = append(asks, mirror.Ask{ID: n, Member: n}, mirror.Ask{ID: n, Member: n + 1})
	}
	statements, _ := s.Trips.WithJobs(func() {
		m.PeekMany(t.Context(), asks)
		testenv.Await(t, "the fills to end", func() bool { return mirrors.Filling() == 0 })
	})
	heads := 0
	for _, statement := range statements {
		heads += strings.Count(statement.SQL, "ask.member <= ask.id")
	}
	require.Less(t, heads, len(sizes)/4)

	answer := m.PeekMany(t.Context(), asks)
	for i, ask := range asks {
		state, trusted := answer(i)
		require.True(t, trusted, ask)
		require.Equal(t, mirror.State{Head: mirror.Head{Version: 1, Count: ask.ID}, Has: ask.Member == ask.ID}, state)
	}
}
