package httpapi

import (
	"cmp"
	"context"
	"crypto/rand"
	"log/slog"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/internal/lib/metrics"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
	"github.com/renao-social/renao/storage/core/postgres"
)

type requestIDKey struct{}

var (
	plainID         = regexp.MustCompile(`^[\w.-]{1,64}$`)
	requestIDPrefix = rand.Text()[:10] + "-"
	requests        atomic.Uint64
)

// nameRequest keeps the id that a proxy has given a request, or gives it one. A socket's operations share theirs.
func nameRequest(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		id := r.Header.Get("X-Request-Id")
		if id == "" || !plainID.MatchString(id) {
			id = requestIDPrefix + strconv.FormatUint(requests.Add(1), 36)
		}
		w.Header().Set("X-Request-Id", id)
		next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), requestIDKey{}, id)))
	})
}

func requestID(ctx context.Context) string {
	id, _ := ctx.Value(requestIDKey{}).(string)
	return id
}

// codeOf is "OK" for a response without errors, even if a payload in it has a refusal.
func codeOf(response *graphql.Response) string {
	if len(response.Errors) == 0 {
		return "OK"
	}
	code, _ := response.Errors[0].Extensions["code"].(string)
	return code
}

// observe times a query or a mutation, and logs a mutation. Fields are named as in the schema, not by their aliases.
func (a *API) observe(ctx context.Context, o operation, response *graphql.Response) {
	names := xslices.Map(o.fields, func(field graphql.CollectedField) string { return field.Name })
	code, took := codeOf(response), time.Since(o.Stats.OperationStart)
	metrics.Operations.WithLabelValues(cmp.Or(names...), code).Observe(took.Seconds())
	if !o.is(ast.Mutation) || !a.Log.Enabled(ctx, slog.LevelInfo) {
		return
	}
	caller := "anonymous"
	if o.caller.Operator {
		caller = "admin-token"
	} else if o.caller.UserID != 0 {
		caller = a.IDs.ID(publicid.User, o.caller.UserID)
	}
	a.Log.LogAttrs(ctx, slog.LevelInfo, "mutation", slog.String("requestId", requestID(ctx)), slog.String("fields", strings.Join(names, ",")),
		slog.String("caller", caller), slog.String("code", code), slog.Float64("ms", float64(took.Microseconds())/1000))
}

func (a *API) serveMetrics(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(withToken(r.Context(), r.Header.Get("Authorization")), postgres.Timeout)
	defer cancel()
	if caller, _ := a.identify(ctx); !caller.Operator {
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "This needs the admin token.", http.StatusUnauthorized)
		return
	}
	a.Measure(ctx)
	promhttp.Handler().ServeHTTP(w, r)
}
