package exec

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/dataloaders"
	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/internal/lib/memory"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/ratelimit"
)

// allEvents is the key under which events use connections. Together they get one caller's share.
type allEvents struct{}

// errEnded says that a subscription is over, and needs no word of why.
var errEnded = errors.New("the subscription has ended")

// subscription is the live.Sink of one operation. One goroutine at a time runs it.
type subscription struct {
	executor  *Executor
	operation Operation
	key       any
	allowance *ratelimit.Allowance // nil if the caller is exempt
	client    Subscriber

	ctx    context.Context
	next   graphql.ResponseHandler // returns the event that is in the resolver's channel
	slots  *live.Slots
	handle live.Handler
	worker *live.Worker // that is running it

	answer  graph.Answer
	kept    *memory.Lease // covers what it holds between events
	largest int           // of gqlgen's buffer, which it keeps for the next event
	began   time.Time     // zero unless an event is being built
}

// Subscriber is a subscription's transport.
type Subscriber interface {
	// Next gets the responses, one at a time.
	Next(response *graphql.Response)

	// Writing reports whether Next would wait for another write, perhaps to a client that does not read.
	Writing() bool

	// Finish is called once there are no more responses, or the context has ended. The context must then end.
	Finish()
}

// Subscribe starts a subscription, and returns without waiting for it.
func (e *Executor) Subscribe(ctx context.Context, o Operation, client Subscriber) {
	s := &subscription{executor: e, operation: o, key: e.shareKey(ctx, o.caller), client: client}
	request := memory.From(ctx)
	_, s.kept = e.capacity.subscriptions.Lease(ctx, s.key)
	ctx, s.answer.Lease = e.capacity.requests.Lease(fair.WithKey(o.attach(ctx), allEvents{}), s.key)
	s.ctx = live.WithSink(ctx, s)
	s.answer.MaxBytes = e.Settings.MaxAnswerBytes
	if !e.exempt(o.caller) {
		name, perMinute := quota(ctx, o.caller, e.Settings.EventRate, e.Settings.EventRate)
		s.allowance = &ratelimit.Allowance{Key: "events:" + name, N: perMinute, Per: time.Minute}
	}
	err := s.kept.Charge(request.Used() + parsedBytes(o.parsed.RawQuery, e.Settings.MaxTokens))
	if err == nil {
		request.Close()
		err = problem.Recovered(s.start)
	}
	if err != nil {
		s.end(err)
		return
	}
	run := s.run
	s.slots.Start(s.ctx, func() { e.events.Go(run) })
}

// start runs the resolver. One that has not called Serve has refused, or has nothing to send.
func (s *subscription) start() error {
	s.operation.parsed.ResolverMiddleware = s.resolve
	s.next, s.ctx = s.executor.gqlgen.DispatchOperation(s.ctx, s.operation.parsed)
	if s.handle != nil {
		return nil
	}
	if refusal := s.next(s.ctx); refusal != nil {
		s.send(refusal)
	}
	return errEnded
}

// Serve implements live.Sink.
func (s *subscription) Serve(slots *live.Slots, handle live.Handler) {
	s.slots, s.handle = slots, handle
}

// run handles the updates that are waiting.
func (s *subscription) run(worker *live.Worker) {
	for {
		update, ended := s.slots.Take(s.ctx)
		if ended {
			s.end(errEnded)
		}
		if update == nil {
			return
		}
		s.worker = worker
		if err := s.handleSafely(update); err != nil {
			s.end(err)
			return
		}
	}
}

// handleSafely returns an error if the subscription is to end.
func (s *subscription) handleSafely(update *live.Update) error {
	return problem.Recovered(func() error {
		done, err := s.handle(update)
		switch _, final := errors.AsType[lastError](err); {
		case err == nil && done:
			return errEnded
		case err == nil || final || errors.Is(err, errEnded) || errors.Is(err, memory.ErrTooLarge):
			return err
		}
		s.slots.Return(update.ID) // the subscriber has yet to get the latest state
		postgres.LogFailure(s.executor.Log, "a subscription event could not be built", err)
		s.worker.Detach()
		loop.Sleep(s.ctx, time.Second)
		return nil
	})
}

// lastError is one that ends its subscription.
type lastError struct{ error }

func (e lastError) Unwrap() error { return e.error }

func (s *subscription) end(cause error) {
	if !errors.Is(cause, errEnded) {
		s.send(s.executor.Failure(s.ctx, cause))
	}
	s.answer.Lease.Close()
	s.kept.Close()
	s.client.Finish()
}

// send keeps a socket with many subscriptions from taking as many of the pool's workers.
func (s *subscription) send(response *graphql.Response) {
	if s.worker != nil && s.client.Writing() {
		s.worker.Detach()
	}
	s.client.Next(response)
}

// Send implements live.Sink.
func (s *subscription) Send(build func() (bool, error)) ([]byte, error) {
	if s.begin() != nil {
		return nil, errEnded
	}
	defer s.finish()
	if built, err := build(); !built || err != nil {
		return nil, err
	}
	response := s.next(dataloaders.Attach(s.ctx, s.executor.Features))
	s.releaseSlots()
	if response == nil {
		return nil, errEnded
	}
	err := s.answer.Finish(response)
	if grown := cap(response.Data) - s.largest; grown > 0 {
		if full := s.kept.Charge(grown); full != nil {
			return nil, lastError{cmp.Or(err, full)}
		}
		s.largest += grown
	}
	if err != nil {
		return nil, err
	}
	s.send(addRootField(s.operation, response))
	if len(response.Errors) > 0 {
		return nil, nil
	}
	return response.Data, nil
}

// Repeat implements live.Sink.
func (s *subscription) Repeat(data []byte) error {
	if s.pay() != nil {
		return errEnded
	}
	s.send(&graphql.Response{Data: data})
	return nil
}

// resolve gives the resolvers within an event a deadline. The event's response can't have one, because
// it begins with the wait for the event.
func (s *subscription) resolve(ctx context.Context, next graphql.Resolver) (any, error) {
	if field := graphql.GetFieldContext(ctx); field.IsResolver && field.Object != "Subscription" {
		// The fields below inherit this context after it has been cancelled, so each detaches from it.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), s.executor.Settings.OperationTimeout)
		defer cancel()
	}
	return s.answer.Resolve(ctx, next)
}

// addRootField corrects the errors of an event, which gqlgen resolves as if it had no root field.
func addRootField(o Operation, response *graphql.Response) *graphql.Response {
	if response.Data == nil || len(response.Errors) == 0 {
		return response
	}
	root := o.root.Fields()[0].Alias
	for _, err := range response.Errors {
		err.Path = append(ast.Path{ast.PathName(root)}, err.Path...)
	}
	if string(response.Data) == `{"`+root+`":null}` { // which no subscription's type allows
		response.Data = []byte("null")
	}
	return response
}
