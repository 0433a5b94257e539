package api

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/graph"
)

func (a *API) newExecutor() *executor.Executor {
	documents := newParsedDocuments()
	e := executor.New(a.Schema)
	e.SetQueryCache(documents)
	e.SetErrorPresenter(a.present)
	e.SetRecoverFunc(recovered)
	e.SetDisableSuggestion(a.Settings.Introspection == "off") // "did you mean" would spell the schema out
	e.Use(extension.Introspection{})                          // checkCost refuses it where it is off
	e.Use(extension.AutomaticPersistedQuery{Cache: newPersistedQueries()})
	e.Use(shapeLimit{limits: a.Settings.Limits, checked: documents})
	e.AroundResponses(a.aroundResponse)
	e.AroundRootFields(a.aroundRootField)
	return e
}

// aroundResponse runs once for a query or a mutation, and once for each event of a subscription.
func (a *API) aroundResponse(ctx context.Context, next graphql.ResponseHandler) *graphql.Response {
	kind := graphql.GetOperationContext(ctx).Operation.Operation
	if kind != ast.Subscription {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, a.Settings.OperationTimeout)
		defer cancel()
	}
	if kind != ast.Mutation {
		ctx = a.Loaders.Attach(ctx)
	}
	return next(ctx)
}

// aroundRootField gives each mutation field its own loaders, so that it sees the writes before it.
// One whose turn comes after the deadline is not started, since a write outlives its caller.
func (a *API) aroundRootField(ctx context.Context, next graphql.RootResolver) graphql.Marshaler {
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Mutation {
		return next(ctx)
	}
	if err := ctx.Err(); err != nil {
		graphql.AddError(ctx, err)
		return graphql.Null
	}
	return next(a.Loaders.Attach(ctx))
}

// limitEventResolvers gives the resolvers within an event a deadline. The event's response can't
// have one, because it begins with the wait for the event.
func (a *API) limitEventResolvers(ctx context.Context, next graphql.Resolver) (any, error) {
	if field := graphql.GetFieldContext(ctx); !field.IsResolver || field.Object == "Subscription" {
		return next(ctx)
	}
	// The fields below inherit this context after it has been cancelled, so each detaches from it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), a.Settings.OperationTimeout)
	defer cancel()
	return graph.WritePlain(ctx, next)
}
