package api

import (
	"context"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/renao-social/renao/storage/access"
)

const (
	operationTimeout = 10 * time.Second
	cachedDocuments  = 1000
)

func (a *API) newExecutor() *executor.Executor {
	e := executor.New(a.Schema)
	e.SetQueryCache(lru.New[*ast.QueryDocument](cachedDocuments))
	e.SetErrorPresenter(a.present)
	e.SetRecoverFunc(recovered)
	e.Use(extension.Introspection{})
	e.AroundOperations(a.aroundOperation)
	e.AroundResponses(a.aroundResponse)
	e.AroundRootFields(a.aroundRootField)
	return e
}

func (a *API) aroundOperation(ctx context.Context, next graphql.OperationHandler) graphql.ResponseHandler {
	caller, err := a.authenticate(ctx, graphql.GetOperationContext(ctx))
	if err != nil {
		return graphql.OneShot(&graphql.Response{Errors: gqlerror.List{a.present(ctx, err)}})
	}
	return next(access.With(ctx, caller))
}

// aroundResponse runs once for a query or a mutation, and once for each event of a subscription.
func (a *API) aroundResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	if !isKind(ctx, ast.Subscription) {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, operationTimeout)
		defer cancel()
	}
	if !isKind(ctx, ast.Mutation) {
		ctx = a.Loaders.Attach(ctx)
	}
	return next(ctx)
}

// aroundRootField gives each mutation field its own loaders, so that it sees the writes before it.
func (a *API) aroundRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	if isKind(ctx, ast.Mutation) {
		ctx = a.Loaders.Attach(ctx)
	}
	return next(ctx)
}

func isKind(ctx context.Context, kind ast.Operation) bool {
	if !graphql.HasOperationContext(ctx) {
		return false
	}
	operation := graphql.GetOperationContext(ctx).Operation
	return operation != nil && operation.Operation == kind
}
