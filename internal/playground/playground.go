// Package playground serves GraphiQL, opened on a tour of the API. All that the page needs is in the
// binary, and its Content-Security-Policy lets it reach no other origin.
package playground

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"sync"
)

// GraphiQL's dialogs add style elements, and its style sheet holds fonts and images as data URLs.
const policy = "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; " +
	"font-src data:; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

//go:embed page.html examples static
var files embed.FS

// Handler serves /playground and everything below it.
func Handler() http.Handler { return handler() }

var handler = sync.OnceValue(func() http.Handler {
	mux := http.NewServeMux()

	// The hash in their path lets browsers keep the assets for good, and yet see a new release at once.
	assets := "/playground/" + hashOf("static")
	for _, name := range filesIn("static") {
		mux.HandleFunc("GET "+assets+"/"+name, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			http.ServeFileFS(w, r, files, name)
		})
	}

	page := renderPage(assets + "/static")
	servePage := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("Cache-Control", "no-cache")
		_, _ = w.Write(page) // a failure means that the client is gone
	}
	mux.HandleFunc("GET /playground", servePage)
	mux.HandleFunc("GET /playground/{$}", servePage)
	return mux
})

func hashOf(dir string) string {
	hash := sha256.New()
	for _, name := range filesIn(dir) {
		hash.Write(must(files.ReadFile(name)))
	}
	return fmt.Sprintf("%.6x", hash.Sum(nil))
}

// filesIn returns the paths below a directory, in lexical order.
func filesIn(dir string) (names []string) {
	for _, entry := range must(fs.ReadDir(files, dir)) {
		if name := dir + "/" + entry.Name(); entry.IsDir() {
			names = append(names, filesIn(name)...)
		} else {
			names = append(names, name)
		}
	}
	return names
}

// must is for work on the embedded files, which fails in every run or in none.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
