package playground

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"

	"github.com/renao-social/renao/graph"
)

func get(t *testing.T, target string) *httptest.ResponseRecorder {
	response := httptest.NewRecorder()
	Handler().ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, target, nil))
	return response
}

func TestEveryExampleIsOneValidOperation(t *testing.T) {
	require.NotEmpty(t, examples())
	for _, example := range examples() {
		document, errs := gqlparser.LoadQueryWithRules(graph.Schema(), example, nil)
		require.Empty(t, errs, example)
		require.Len(t, document.Operations, 1, example)
		require.NotEmpty(t, document.Operations[0].Name, "the name is the tab's title:\n%s", example)
	}
}

func TestThePageHoldsTheExamplesUnderAPolicy(t *testing.T) {
	for _, target := range []string{"/playground", "/playground/"} {
		page := get(t, target)
		require.Equal(t, http.StatusOK, page.Code)
		require.Equal(t, policy, page.Header().Get("Content-Security-Policy"))
		require.Equal(t, "no-cache", page.Header().Get("Cache-Control"))

		embedded := regexp.MustCompile(`id="examples">(.*)</script>`).FindSubmatch(page.Body.Bytes())
		require.NotNil(t, embedded)
		var documents []string
		require.NoError(t, json.Unmarshal(embedded[1], &documents))
		require.Equal(t, examples(), documents)
	}
}

func TestTheAssetsOfThePageAreServedForCaching(t *testing.T) {
	links := regexp.MustCompile(`(?:src|href)="([^"]+\.(?:js|css))"`).FindAllStringSubmatch(get(t, "/playground").Body.String(), -1)
	require.Len(t, links, 6)
	types := map[string]string{".js": "javascript", ".css": "text/css"}
	for _, link := range links {
		asset := get(t, link[1])
		require.Equal(t, http.StatusOK, asset.Code, link[1])
		require.Contains(t, asset.Header().Get("Content-Type"), types[path.Ext(link[1])])
		require.Contains(t, asset.Header().Get("Cache-Control"), "immutable")
		require.NotZero(t, asset.Body.Len())
	}
}

func TestNothingElseIsServed(t *testing.T) {
	assets := "/playground/" + hashOf("static")
	for _, target := range []string{assets + "/static/", assets + "/page.html", "/playground/another-release/static/main.js"} {
		response := get(t, target)
		require.Equal(t, http.StatusNotFound, response.Code, target)
		require.Empty(t, response.Header().Get("Cache-Control"))
	}
}
