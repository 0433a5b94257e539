// Package web serves the single-page app. Its build is committed in dist, so the binary needs no Node.
package web

import (
	"embed"
	"net/http"
	"path"
)

// An avatar may be at any URL.
const policy = "default-src 'self'; img-src * data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

//go:embed dist
var files embed.FS

// Serve answers for / and /assets/NAME. The app's own routes are in the fragment.
func Serve(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable") // an asset's name holds its hash
	if r.URL.Path == "/" {
		w.Header().Set("Cache-Control", "no-cache")
	}
	http.ServeFileFS(w, r, files, path.Join("dist", r.URL.Path))
}

// OpenLink sends a mailed link on to the app. The browser keeps the fragment, which holds the token.
func OpenLink(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Location", "./") // http.Redirect would make it absolute, and so drop a proxy's prefix
	w.WriteHeader(http.StatusFound)
}
