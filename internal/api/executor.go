package api

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/99designs/gqlgen/graphql/handler/extension"
	"github.com/99designs/gqlgen/graphql/handler/lru"
	"github.com/vektah/gqlparser/v2/ast"
)

// Parsed documents and persisted queries are each kept up to this many, of up to this size.
const keptDocuments, keptDocumentBytes = 1000, 32 << 10

func (a *API) newExecutor() *executor.Executor {
	documents := small[*ast.QueryDocument]{lru.New[*ast.QueryDocument](keptDocuments)}
	e := executor.New(a.Schema)
	e.SetQueryCache(documents)
	e.SetErrorPresenter(a.present)
	e.SetRecoverFunc(recovered)
	e.SetDisableSuggestion(a.Settings.Introspection == "off") // "did you mean" would spell the schema out
	e.Use(extension.Introspection{})                          // checkCost refuses it where it is off
	e.Use(extension.AutomaticPersistedQuery{Cache: small[string]{lru.New[string](keptDocuments)}})
	e.Use(shapeLimit{limits: a.Settings.Limits, checked: documents})
	e.AroundResponses(a.aroundResponse)
	e.AroundRootFields(a.aroundRootField)
	return e
}

// small is a cache that does not keep a large document, whether that is the key or the value.
type small[T any] struct{ graphql.Cache[T] }

func (s small[T]) Add(ctx context.Context, key string, value T) {
	if text, _ := any(value).(string); max(len(key), len(text)) <= keptDocumentBytes {
		s.Cache.Add(ctx, key, value)
	}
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
	return next(ctx)
}
