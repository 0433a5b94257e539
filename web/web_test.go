package web

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAssetsAreKeptForGoodAndThePageAndAMissAreNot(t *testing.T) {
	get := func(path string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		Serve(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		return response
	}
	page := get("/")
	require.Equal(t, []string{"no-cache", policy}, []string{page.Header().Get("Cache-Control"), page.Header().Get("Content-Security-Policy")})
	assets := regexp.MustCompile(`/assets/[^"]+`).FindAllString(page.Body.String(), -1)
	require.NotEmpty(t, assets)
	for _, path := range assets {
		require.Contains(t, get(path).Header().Get("Cache-Control"), "immutable", path)
	}
	miss := get("/assets/of-another-release.js")
	require.Equal(t, []any{http.StatusNotFound, ""}, []any{miss.Code, miss.Header().Get("Cache-Control")})
}
