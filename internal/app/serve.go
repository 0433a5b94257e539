package app

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/httpapi"
	"github.com/renao-social/renao/internal/lib/metrics"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/ratelimit"
	"github.com/renao-social/renao/storage/identity/session"
)

const (
	drainTimeout   = 15 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 64 << 10
)

// Server is a node that serves.
type Server struct {
	// Failed delivers the error if the listener fails.
	Failed <-chan error

	api      *httpapi.API
	http     *http.Server
	stopJobs func()
}

// Serve starts the jobs, and answers requests from the listener with root's resolvers: a.Resolver,
// or something that embeds it.
func (a *App) Serve(ctx context.Context, settings config.Server, listener net.Listener, root graph.ResolverRoot) (*Server, error) {
	if err := a.Wallets.UseCurrency(ctx, settings.Currency); err != nil {
		return nil, err
	}
	paceCollector()
	a.configure(settings, cmp.Or(settings.PublicURL, LocalURL(listener)))
	face := &httpapi.API{
		Settings:    settings,
		Schema:      graph.Executable(root),
		Loaders:     &a.Sources,
		Sessions:    a.Accounts.Sessions,
		SessionFeed: a.hub.Feed(session.Topic, a.Accounts.Sessions.Ended),
		Limiter:     ratelimit.NewLimiter(a.Redis),
		Upload:      a.Upload,
		Visits:      a.Visits,
		IDs:         a.IDs,
		Measure:     a.measure,
		Ready:       a.DB.Ping,
		Log:         a.Log,
	}
	stopJobs, err := a.jobs(settings).Start(ctx, a.DB, a.Log)
	if err != nil {
		return nil, err
	}
	failed := make(chan error, 1)
	s := &Server{Failed: failed, api: face, stopJobs: stopJobs, http: &http.Server{
		Handler:           face.Handler(),
		ReadHeaderTimeout: settings.ClientTimeout,
		ReadTimeout:       3 * settings.ClientTimeout,
		WriteTimeout:      4*settings.ClientTimeout + settings.OperationTimeout, // from the headers on; streams set their own
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(a.Log.Handler(), slog.LevelWarn),
	}}
	go func() { failed <- s.http.Serve(listener) }()
	return s, nil
}

// Stop takes no more requests, lets those in progress finish, and then stops the jobs.
func (s *Server) Stop() {
	ctx, cancel := context.WithTimeout(context.Background(), drainTimeout)
	defer cancel()
	waitForStreams := s.api.EndStreams()
	if s.http.Shutdown(ctx) != nil {
		_ = s.http.Close()
	}
	waitForStreams()
	s.stopJobs()
}

func (a *App) measure(ctx context.Context) {
	metrics.RedisUp.Set(map[bool]float64{true: 1}[a.Redis.Up()])
	jobs.Measure(ctx, a.DB)
	a.Acts.Measure(ctx)
}
