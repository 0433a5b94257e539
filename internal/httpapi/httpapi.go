// Package httpapi owns the routes and the three GraphQL transports. Whatever must hold for an operation is
// done in package exec, not in HTTP middleware, which operations on a WebSocket never pass through. Nothing
// that a caller sent is logged, except a plain request id.
package httpapi

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/cors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/httpapi/exec"
	"github.com/renao-social/renao/internal/linkpage"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/internal/playground"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/ratelimit"
	"github.com/renao-social/renao/storage/derived/analytics"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/workflow/account"
	"github.com/renao-social/renao/web"
)

// API is what the routes need.
type API struct {
	Settings    config.Server
	IDs         *publicid.Codec
	Schema      graphql.ExecutableSchema
	Features    *feature.Set
	Accounts    *account.Store
	SessionFeed *live.Feed
	Limiter     *ratelimit.Limiter
	Visits      *analytics.Store
	Log         *slog.Logger

	Upload func(ctx context.Context, caller auth.Caller, receive func(to io.Writer) error) (*graph.Image, error)

	// ImageReach says who may have a file without a signature.
	ImageReach func(ctx context.Context, name string) (image.Reach, error)

	// Measure brings up to date the metrics that are read as they are scraped.
	Measure func(ctx context.Context)

	// Ready returns an error while the node can't serve.
	Ready func(ctx context.Context) error

	exec    *exec.Executor
	streams streams
}

// Handler returns the routes.
func (a *API) Handler() http.Handler {
	a.exec = exec.New(exec.Options{
		Settings: a.Settings, IDs: a.IDs, Schema: a.Schema, Features: a.Features,
		Accounts: a.Accounts, Limiter: a.Limiter, Visits: a.Visits, Log: a.Log,
	})
	a.streams.closing, a.streams.close = context.WithCancel(context.Background())

	router := chi.NewRouter()
	router.Use(a.describe)
	calls := router.With(cors.Handler(cors.Options{
		AllowOriginFunc: func(_ *http.Request, origin string) bool { return a.allowsOrigin(origin) },
		AllowedMethods:  []string{http.MethodGet, http.MethodPost},
		AllowedHeaders:  []string{"*"}, // there are no cookies, so no header can borrow a user's rights
		ExposedHeaders:  []string{"Retry-After", "X-Request-Id"},
		MaxAge:          7200,
	}))
	calls.HandleFunc("/graphql", a.serveGraphQL)
	calls.Post("/images", a.serveUpload)
	calls.Options("/images", http.NotFound) // the CORS middleware answers a preflight first
	calls.Get("/export", a.serveExport)
	calls.Options("/export", http.NotFound)
	router.Get("/images/{name}", a.serveImage)
	router.Head("/images/{name}", a.serveImage)
	router.Get("/account", linkpage.Serve)
	if a.Settings.Playground == "on" {
		router.Mount("/playground", playground.Handler())
		router.Get("/", http.RedirectHandler("/playground", http.StatusFound).ServeHTTP)
	}
	if a.Settings.WebApp == "on" {
		router.Get("/", web.Serve)
		router.Get("/assets/{name}", web.Serve)
		router.Get("/account", web.OpenLink)
	}
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("ok\n")) })
	router.Get("/metrics", a.serveMetrics)
	router.Get("/readyz", a.serveReady)
	return router
}

func (a *API) serveGraphQL(w http.ResponseWriter, r *http.Request) {
	if wantsWebSocket(r) {
		a.serveWebSocket(w, r)
	} else {
		a.serveHTTP(w, r)
	}
}

func (a *API) serveReady(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
	defer cancel()
	if a.Ready(ctx) != nil {
		http.Error(w, "PostgreSQL is away", http.StatusServiceUnavailable)
		return
	}
	_, _ = w.Write([]byte("ok\n"))
}

func (a *API) serveMetrics(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), postgres.Timeout)
	defer cancel()
	if !a.exec.HasAdminToken(ctx) {
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "This needs the admin token.", http.StatusUnauthorized)
		return
	}
	a.Measure(ctx)
	promhttp.Handler().ServeHTTP(w, r)
}
