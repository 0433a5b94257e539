// Package linkpage serves the page that mailed links open, for a site without the bundled app or a page of
// its own. It acts only when a button is pressed, so a scanner that follows the link does not use it up.
package linkpage

import (
	"crypto/sha256"
	_ "embed" // for the two files
	"encoding/base64"
	"io"
	"net/http"
)

var (
	//go:embed page.html
	page string
	//go:embed page.js
	script string

	scriptHash = sha256.Sum256([]byte(script))
	policy     = "default-src 'none'; script-src 'sha256-" + base64.StdEncoding.EncodeToString(scriptHash[:]) + "'; " +
		"connect-src 'self'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

// Serve sends the page.
func Serve(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	_, _ = io.WriteString(w, page+`<script type="module">`+script+`</script>`) // a failure means that the client is gone
}
