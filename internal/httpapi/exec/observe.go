package exec

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/internal/lib/metrics"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/internal/publicid"
)

type requestIDKey struct{}

// WithRequestID returns a context whose log lines and internal errors carry the id.
func WithRequestID(ctx context.Context, id string) context.Context {
	return context.WithValue(ctx, requestIDKey{}, id)
}

func requestID(ctx context.Context) string {
	id, _ := ctx.Value(requestIDKey{}).(string)
	return id
}

// CodeOf is "OK" for a response without errors, even if a payload in it has a refusal.
func CodeOf(response *graphql.Response) string {
	if len(response.Errors) == 0 {
		return "OK"
	}
	code, _ := response.Errors[0].Extensions["code"].(string)
	return code
}

// observe times a query or a mutation, and logs a mutation. Fields are named as in the schema, not by their aliases.
func (e *Executor) observe(ctx context.Context, o Operation, response *graphql.Response) {
	names := xslices.Map(o.fields, func(field graphql.CollectedField) string { return field.Name })
	code := CodeOf(response)
	took := time.Since(o.parsed.Stats.OperationStart)
	metrics.Operations.WithLabelValues(cmp.Or(names...), code).Observe(took.Seconds())
	if !o.Is(ast.Mutation) || !e.Log.Enabled(ctx, slog.LevelInfo) {
		return
	}
	caller := "anonymous"
	if o.caller.Operator {
		caller = "admin-token"
	} else if o.caller.UserID != 0 {
		caller = e.IDs.ID(publicid.User, o.caller.UserID)
	}
	e.Log.LogAttrs(ctx, slog.LevelInfo, "mutation",
		slog.String("requestId", requestID(ctx)), slog.String("fields", strings.Join(names, ",")),
		slog.String("caller", caller), slog.String("code", code), slog.Float64("ms", float64(took.Microseconds())/1000))
}
