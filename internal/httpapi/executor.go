package httpapi

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/dataloaders"
)

func (a *API) newExecutor() *executor.Executor {
	documents := newParsedDocuments()
	e := executor.New(a.Schema)
	e.SetQueryCache(documents)
	e.SetErrorPresenter(a.present)
	e.SetRecoverFunc(recovered)
	e.SetDisableSuggestion(a.Settings.Introspection == "off") // "did you mean" would spell the schema out
	e.Use(extension.Introspection{})                          // weigh refuses it where it is off
	e.Use(extension.AutomaticPersistedQuery{Cache: newPersistedQueries()})
	e.Use(shapeLimit{limits: a.Settings.Limits, checked: documents})
	e.AroundResponses(a.aroundResponse)
	e.AroundRootFields(a.aroundRootField)
	return e
}

// aroundResponse runs once for a query or a mutation, and once for each event of a subscription.
func (a *API) aroundResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Mutation {
		ctx = dataloaders.Attach(ctx, a.Features)
	}
	return next(ctx)
}

// aroundRootField gives each mutation field its own loaders, so that it sees the writes before it.
// One whose turn comes after the deadline is not started.
func (a *API) aroundRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Mutation {
		return next(ctx)
	}
	if err := ctx.Err(); err != nil {
		graphql.AddError(ctx, err)
		return graphql.Null
	}
	return next(dataloaders.Attach(ctx, a.Features))
}
