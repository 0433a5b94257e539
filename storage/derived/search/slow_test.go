package search_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestSearchesStopWaitingForASlowEngineUntilItIsQuickAgain(t *testing.T) {
	t.Parallel()
	var delay atomic.Int64
	delay.Store(int64(700 * time.Millisecond))
	engine := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "/_search") {
			w.WriteHeader(http.StatusServiceUnavailable)
			return
		}
		time.Sleep(time.Duration(delay.Load()))
		_, _ = io.WriteString(w, `{"hits": {"hits": []}}`) // so a post that is found is from PostgreSQL
	}))
	defer engine.Close()
	s := testenv.NewSite(t, testenv.Warm)
	s.User("alice").Post("soup")
	s.AwaitJobs()
	s.SearchURL = engine.URL
	node := s.AddNode()
	defer node.Stop()
	found := func() int64 {
		return node.Anon.Try(`{ searchPosts(query: "soup") { nodes { id } } }`, nil).Get("data.searchPosts.nodes.#").Int()
	}

	require.Equal(t, []int64{0, 0, 0}, []int64{found(), found(), found()})
	for began := time.Now(); time.Since(began) < 3*time.Second; time.Sleep(100 * time.Millisecond) { // past a probe
		require.EqualValues(t, 1, found())
	}
	delay.Store(0)
	testenv.Await(t, "the engine to be asked again", func() bool { return found() == 0 })
}

func TestASearchEndsWithItsOperation(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	s.User("alice")
	s.Exec(`INSERT INTO posts (author_id, body) SELECT 1, repeat('火锅', 10000) FROM generate_series(1, 40)`)
	s.IndexPosts()
	// Finding them is quick, and marking half a million matches in each is not.
	response := s.AddNode("--operation-timeout=300ms").Anon.Try(
		`query ($q: String!) { searchPosts(query: $q, first: 100) { nodes { id } } }`, testenv.V{"q": strings.Repeat("火 锅 ", 25)})
	require.Equal(t, "UNAVAILABLE", response.Code())
}
