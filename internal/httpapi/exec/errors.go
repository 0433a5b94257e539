package exec

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
)

// present gives every error a code, and masks those that were not written for the caller.
func (e *Executor) present(ctx context.Context, err error) *gqlerror.Error {
	shown, ok := errors.AsType[*gqlerror.Error](err)
	if !ok {
		shown = &gqlerror.Error{Err: err}
	}
	known, isKnown := errors.AsType[*problem.Error](err)
	switch {
	case isKnown:
		return describe(shown, known)
	case len(shown.Path) > 1 && shown.Path[0] == ast.PathName("variable"):
		field := lastName(shown.Path)
		message := fmt.Sprintf("%s: %s", shown.Path, shown.Message)
		return describe(shown, &problem.Error{Code: problem.BadUserInput, Field: field, Message: message})
	case shown.Extensions["code"] != nil:
		return shown
	case len(shown.Path) > len(graphql.GetPath(ctx)): // gqlgen has added the position within the arguments
		field := lastName(shown.Path)
		shown.Path = graphql.GetPath(ctx)
		message := field + ": " + shown.Message
		return describe(shown, &problem.Error{Code: problem.BadUserInput, Field: field, Message: message})
	case postgres.TimedOut(err):
		return describe(shown, unavailable("The operation ran out of time."))
	case postgres.Unavailable(err):
		return describe(shown, unavailable("The database can't be reached."))
	}
	e.Log.Error("internal error", "requestId", requestID(ctx), "path", shown.Path.String(), "error", err)
	_ = describe(shown, &problem.Error{Code: problem.Internal, Message: "Something went wrong on the server."})
	shown.Extensions["requestId"] = requestID(ctx)
	return shown
}

func unavailable(cause string) *problem.Error {
	message := cause + " A write may have happened; it is safe to try again."
	return &problem.Error{Code: problem.Unavailable, Message: message}
}

func describe(shown *gqlerror.Error, p *problem.Error) *gqlerror.Error {
	shown.Message = p.Message
	shown.Extensions = map[string]any{"code": string(p.Code)}
	if p.Field != "" {
		shown.Extensions["field"] = p.Field
	}
	if p.Reason != "" {
		shown.Extensions["reason"] = p.Reason
	}
	if p.Min != nil {
		shown.Extensions["min"] = *p.Min
	}
	if p.Max != nil {
		shown.Extensions["max"] = *p.Max
	}
	if p.RetryAfterSeconds > 0 {
		shown.Extensions["retryAfterSeconds"] = p.RetryAfterSeconds
	}
	return shown
}

func lastName(path ast.Path) (last string) {
	for _, step := range path {
		if name, ok := step.(ast.PathName); ok {
			last = string(name)
		}
	}
	return last
}

func recovered(_ context.Context, cause any) error {
	return fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
}

// Panicked logs a panic that was just recovered, and returns the response that masks it.
func (e *Executor) Panicked(ctx context.Context, cause any) *graphql.Response {
	return e.Failure(ctx, recovered(ctx, cause))
}
