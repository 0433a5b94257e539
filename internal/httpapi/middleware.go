package httpapi

import (
	"crypto/rand"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/go-chi/chi/v5/middleware"

	"github.com/renao-social/renao/internal/httpapi/exec"
)

// allowsOrigin says whether pages from another origin may call, over HTTP or a WebSocket.
func (a *API) allowsOrigin(origin string) bool {
	if allowed := a.Settings.CORSOrigins; len(allowed) > 0 {
		return slices.Contains(allowed, "*") || slices.Contains(allowed, strings.ToLower(origin))
	}
	listening, _, _ := net.SplitHostPort(a.Settings.Addr)
	page, err := url.Parse(origin)
	return err == nil && isLocal(listening) && isLocal(page.Hostname())
}

func isLocal(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || err == nil && address.IsLoopback()
}

// resolveClientIP believes X-Forwarded-For only as far back as the configured proxies have written it.
func (a *API) resolveClientIP(next http.Handler) http.Handler {
	if proxies := a.Settings.TrustedProxies; len(proxies) > 0 {
		next = middleware.ClientIPFromXFF(proxies...)(next)
	}
	return middleware.ClientIPFromRemoteAddr(next)
}

var (
	plainID         = regexp.MustCompile(`^[\w.-]{1,64}$`)
	requestIDPrefix = rand.Text()[:10] + "-"
	requests        atomic.Uint64
)

// assignRequestID keeps the id that a proxy has given a request, or gives it one. A socket's operations share theirs.
func assignRequestID(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := r.Header.Get("X-Request-Id")
		if id == "" || !plainID.MatchString(id) {
			id = requestIDPrefix + strconv.FormatUint(requests.Add(1), 36)
		}
		w.Header().Set("X-Request-Id", id)
		next.ServeHTTP(w, r.WithContext(exec.WithRequestID(r.Context(), id)))
	})
}
