package httpapi

import (
	"context"
	"slices"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/memory"
	"github.com/renao-social/renao/internal/lib/metrics"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/identity/auth"
)

// operation is one that may run.
type operation struct {
	*graphql.OperationContext
	caller auth.Caller
	fields []graphql.CollectedField
	weight weight
}

func (o operation) is(kind ast.Operation) bool { return o.Operation.Operation == kind }

// admit is the one way in, for all three transports. It returns an operation, or the response that
// refuses it. The cheap checks come first, and the caller pays for a request before it is parsed.
func (a *API) admit(ctx context.Context, params *graphql.RawParams) (_ operation, refusal *graphql.Response) {
	defer func() {
		if cause := recover(); cause != nil {
			refusal = a.failure(ctx, recovered(ctx, cause))
		}
		if refusal != nil {
			metrics.Refusals.WithLabelValues(codeOf(refusal)).Inc()
		}
	}()
	caller, badToken := a.identify(ctx)
	if badToken != nil && !problem.Is(badToken, problem.Unauthenticated) {
		return operation{}, a.failure(ctx, badToken)
	}
	if err := a.charge(ctx, caller, 1); err != nil {
		return operation{}, a.failure(ctx, err)
	}

	widenWholeNumbers(params.Variables)
	parsed, errs := a.executor.CreateOperationContext(graphql.StartOperationTrace(ctx), params)
	if errs != nil {
		return operation{}, a.documentFailure(ctx, errs)
	}
	weight, err := a.weigh(parsed)
	if err != nil {
		return operation{}, a.failure(ctx, err)
	}
	fields := graphql.CollectFields(parsed, parsed.Operation.SelectionSet, nil)
	o := operation{parsed, caller, fields, weight}
	if o.is(ast.Mutation) && count(fields, waysIn...) == len(fields) {
		badToken = nil
	}
	if o.is(ast.Subscription) && len(fields) != 1 {
		return o, a.failure(ctx, problem.New(problem.ValidationFailed, "A subscription needs exactly one root field that is not skipped."))
	}
	if err = badToken; err == nil {
		err = a.charge(ctx, caller, len(fields)-1)
	}
	if attempts := count(fields, guesses...); err == nil && attempts > 0 {
		o.caller.Client = clientOf(ctx)
		o.caller.Throttled, err = a.chargeSignIns(ctx, caller, attempts, attempts == count(fields, waysBackIn...))
	}
	if err != nil {
		return o, a.failure(ctx, err)
	}
	if !caller.Operator {
		a.Visits.Visit(network(ctx), caller.UserID)
	}
	return o, nil
}

func count(fields []graphql.CollectedField, names ...string) (n int) {
	for _, field := range fields {
		if slices.Contains(names, field.Name) {
			n++
		}
	}
	return n
}

// run passes on the operation's responses until there are no more, or ctx ends.
func (a *API) run(ctx context.Context, o operation, send func(*graphql.Response)) {
	defer func() {
		if cause := recover(); cause != nil {
			send(a.failure(ctx, recovered(ctx, cause)))
		}
	}()
	key := a.shareKey(ctx, o.caller)
	ctx = auth.With(ctx, o.caller)
	if o.is(ast.Subscription) {
		a.subscribe(ctx, o, key, send)
		return
	}
	ctx, lease := a.capacity.requests.Lease(fair.WithKey(ctx, key), key)
	defer lease.Close()
	response := a.execute(ctx, o, key)
	a.observe(ctx, o, response)
	send(response)
}

// execute answers a query or a mutation.
func (a *API) execute(ctx context.Context, o operation, key any) *graphql.Response {
	ctx, cancel := context.WithTimeout(ctx, a.Settings.OperationTimeout)
	defer cancel()
	leave, err := a.capacity.makeRoom(ctx, key, o.weight)
	if err != nil {
		return a.failure(ctx, problem.Busy)
	}
	defer leave()
	answer := &graph.Answer{MaxBytes: a.Settings.MaxAnswerBytes, Lease: memory.From(ctx)}
	o.ResolverMiddleware = answer.Resolve
	next, executing := a.executor.DispatchOperation(ctx, o.OperationContext)
	response := next(executing)
	if err := answer.Finish(response); err != nil {
		response = a.failure(ctx, err)
		if o.is(ast.Mutation) {
			response.Errors[0].Message += " A write may have happened."
		}
	}
	return response
}

func (a *API) failure(ctx context.Context, err error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{a.present(ctx, err)}}
}

// documentFailure answers for what gqlgen found wrong before running, all of which is the caller's doing.
func (a *API) documentFailure(ctx context.Context, errs gqlerror.List) *graphql.Response {
	const mostErrors = 20
	response := new(graphql.Response)
	for _, err := range errs[:min(len(errs), mostErrors)] {
		if err.Extensions == nil {
			err.Extensions = map[string]any{"code": string(problem.BadUserInput)}
		}
		response.Errors = append(response.Errors, a.present(ctx, err))
	}
	return response
}
