//go:build slow

package search_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

// engineSite reaches the engine through a proxy that wants a password, and that a test can take over.
type engineSite struct {
	*testenv.Site
	engine    string
	intercept atomic.Pointer[func(w http.ResponseWriter, r *http.Request, body []byte) (handled bool)]
}

func newEngineSite(t *testing.T, engine string) *engineSite {
	target, err := url.Parse(engine)
	require.NoError(t, err)
	s := &engineSite{Site: testenv.NewSite(t, testenv.Warm), engine: engine}
	s.Stop()
	s.Exec(`UPDATE installation SET redis_prefix = left(gen_random_uuid()::text, 8)`) // all tests' databases are copies of one
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		if _, password, _ := r.BasicAuth(); password != "private" {
			w.WriteHeader(http.StatusUnauthorized)
		} else if intercept := s.intercept.Load(); intercept == nil || !(*intercept)(w, r, body) {
			httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	s.SearchURL = strings.Replace(proxy.URL, "://", "://renao:private@", 1)
	s.Node = s.AddNode()
	return s
}

// ask goes past the server and the proxy. INDEX stands for the alias that is searched.
func (s *engineSite) ask(method, path string, body []byte) gjson.Result {
	_, answer := s.Anon.HTTP(method, s.engine+strings.Replace(path, "INDEX", "renao-"+s.App.DB.Name(), 1), body, "Content-Type", "application/json")
	return gjson.ParseBytes(answer)
}

func (s *engineSite) holds(t *testing.T, term string, posts int64) {
	t.Helper()
	testenv.Await(t, "the engine to hold "+term, func() bool {
		count := s.ask(http.MethodGet, "/INDEX/_count?q=body:"+term, nil).Get("count")
		return count.Exists() && count.Int() == posts
	})
}

func (s *engineSite) settle(t *testing.T) {
	s.AwaitJobs()
	testenv.Await(t, "the engine to catch up", func() bool {
		return s.ask(http.MethodGet, "/INDEX/_doc/position", nil).Get("_version").Int() == s.Count(`SELECT max(change) FROM search_posts`)
	})
	s.ask(http.MethodPost, "/INDEX/_refresh", nil)
}

func TestSearchInAnEngine(t *testing.T) {
	engine := testenv.OpenSearch(t)
	for name, test := range suite {
		t.Run(name, func(t *testing.T) {
			s := newEngineSite(t, engine)
			test(t, s.Site, func() { s.settle(t) })
			require.NotContains(t, s.Log.String(), "searching in PostgreSQL")
			require.Len(t, s.ask(http.MethodGet, "/INDEX-*/_alias", nil).Map(), 1, "a rebuild deletes the old index")
		})
	}

	t.Run("a late request overwrites nothing, and a refused post is sent again", func(t *testing.T) {
		s := newEngineSite(t, engine)
		alice := s.User("alice")
		var late atomic.Pointer[func() gjson.Result]
		s.intercept.Store(new(func(w http.ResponseWriter, r *http.Request, body []byte) bool {
			path := r.URL.RequestURI()
			if !bytes.Contains(body, []byte("early")) || !late.CompareAndSwap(nil, new(func() gjson.Result { return s.ask(http.MethodPost, path, body) })) {
				return false
			}
			_, _ = io.WriteString(w, `{"errors": true, "items": [{"index": {"status": 429, "error": {"type": "rejected_execution_exception"}}}, {"index": {"status": 201}}]}`)
			return true
		}))
		edited, deleted := alice.Post("early"), alice.Post("early")
		s.holds(t, "early", 2)
		require.Contains(t, s.Log.String(), "429 rejected_execution_exception")
		alice.OK("updatePost", V{"id": edited, "body": "later"}, "")
		alice.Do("deletePost", deleted)
		s.holds(t, "early", 0)
		require.EqualValues(t, http.StatusConflict, (*late.Load())().Get("items.0.index.status").Int())
		s.settle(t)
		s.holds(t, "later", 1)
	})

	t.Run("an index that an older release has fed is brought up to date", func(t *testing.T) {
		s := newEngineSite(t, engine)
		s.User("alice")
		s.holds(t, "recipes", 0)
		s.intercept.Store(new(func(w http.ResponseWriter, r *http.Request, _ []byte) bool {
			if strings.HasSuffix(r.URL.Path, "/_search") {
				return false
			}
			w.WriteHeader(http.StatusServiceUnavailable)
			return true
		}))
		s.Exec(`INSERT INTO posts (id, author_id, body) VALUES (1, 1, 'recipes 學習')`)
		s.IndexPosts()

		// The older node has been first to send even the change that the reindexer made.
		change := s.Count(`SELECT change FROM search_posts`)
		for id, document := range map[string]string{"1": `{"id": 1, "title": "", "body": "recipes 學 習 學習"}`, "position": `{}`} {
			path := fmt.Sprintf("/INDEX/_doc/%s?version=%d&version_type=external&refresh=true", id, change)
			require.Equal(t, "created", s.ask(http.MethodPut, path, []byte(document)).Get("result").Str)
		}
		require.Equal(t, []string{"[recipes] [學習]"}, shown(t, s.Anon, "recipes 學習", 100))
		require.Empty(t, shown(t, s.Anon, "recipe 学习", 100))
		s.intercept.Store(nil)
		finds(t, s.Anon, "recipe 学习", "[recipes] [學習]")
		require.NotContains(t, s.Log.String(), "searching in PostgreSQL")
	})

	t.Run("while it is down all goes on, and it catches up, also from nothing", func(t *testing.T) {
		s := newEngineSite(t, engine)
		alice := s.User("alice")
		alice.Post("soup before")
		s.settle(t)
		s.intercept.Store(new(func(http.ResponseWriter, *http.Request, []byte) bool { panic(http.ErrAbortHandler) }))
		alice.Post("soup meanwhile")
		finds(t, s.Anon, "soup", "[soup] meanwhile", "[soup] before")
		s.holds(t, "soup", 1)
		s.intercept.Store(nil)
		s.holds(t, "soup", 2)

		require.True(t, s.ask(http.MethodDelete, "/INDEX-first", nil).Get("acknowledged").Bool())
		require.Len(t, shown(t, s.Anon, "soup", 100), 2)
		s.holds(t, "soup", 2)
		require.NotContains(t, s.Log.String(), "private")

		s.Exec(`DELETE FROM search_posts; ALTER SEQUENCE search_changes RESTART`) // as after a restore
		testenv.Await(t, "the advice", func() bool { return strings.Contains(s.Log.String(), "renao search reindex") })
		output, err := testenv.Command(t, append(testenv.Env(s.DatabaseURL, s.RedisURL), "RENAO_SEARCH_URL="+s.SearchURL), "search", "reindex").CombinedOutput()
		require.NoError(t, err, string(output))
		require.Contains(t, string(output), "The search index is rebuilt.")
		require.NotContains(t, s.ask(http.MethodGet, "/INDEX/_alias", nil).Raw, "first")
		s.holds(t, "soup", 2)
	})
}
