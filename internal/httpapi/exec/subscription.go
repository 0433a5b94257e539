package exec

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/renao-social/renao/graph"
	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/memory"
	"github.com/renao-social/renao/internal/live"
	"github.com/renao-social/renao/storage/core/ratelimit"
)

// allEvents is the key under which events use connections. Together they get one caller's share.
type allEvents struct{}

// subscription is the live.Pacer of one operation.
type subscription struct {
	executor  *Executor
	key       any
	weight    weight
	allowance *ratelimit.Allowance // nil if the caller is exempt
	answer    graph.Answer

	outcome chan error // of the event that was handed over

	mu      sync.Mutex
	began   time.Time // zero unless an event is being built
	failure error
}

// subscribe passes on a subscription's events until there are no more, or ctx ends.
func (e *Executor) subscribe(ctx context.Context, o Operation, key any, send func(*graphql.Response)) {
	_, kept := e.capacity.subscriptions.Lease(ctx, key)
	defer kept.Close()
	request := memory.From(ctx)
	if err := kept.Charge(request.Used() + parsedBytes(o.parsed.RawQuery, e.Settings.MaxTokens)); err != nil {
		send(e.Failure(ctx, err))
		return
	}
	request.Close()

	ctx, lease := e.capacity.requests.Lease(fair.WithKey(ctx, allEvents{}), key)
	defer lease.Close()
	s := &subscription{executor: e, key: key, weight: o.weight, outcome: make(chan error, 1)}
	s.answer.MaxBytes, s.answer.Lease = e.Settings.MaxAnswerBytes, lease
	if !e.exempt(o.caller) {
		name, perMinute := quota(ctx, o.caller, e.Settings.EventRate, e.Settings.EventRate)
		s.allowance = &ratelimit.Allowance{Key: "events:" + name, N: perMinute, Per: time.Minute}
	}
	ctx, cancel := context.WithCancel(live.WithPacer(ctx, s))
	defer s.releaseSlots()
	defer cancel()

	o.parsed.ResolverMiddleware = s.resolve
	next, executing := e.gqlgen.DispatchOperation(ctx, o.parsed)
	largest := 0
	for response := next(executing); response != nil; response = next(executing) {
		s.releaseSlots()
		err := s.answer.Finish(response)
		if grown := cap(response.Data) - largest; grown > 0 { // gqlgen keeps its buffer for the next event
			if full := kept.Charge(grown); full != nil {
				send(e.Failure(ctx, cmp.Or(err, full)))
				return
			}
			largest += grown
		}
		if err == nil {
			send(addRootField(o, response))
		}
		select {
		case s.outcome <- err:
		default: // the response was a refusal, not an event
		}
	}
	s.mu.Lock()
	failure := s.failure
	s.mu.Unlock()
	if failure != nil {
		send(e.Failure(ctx, failure))
	}
}

// Begin waits until the caller can pay for another event, and the node has room for it.
func (s *subscription) Begin(ctx context.Context) error {
	c := &s.executor.capacity
	if err := c.events.Acquire(ctx, s.key, 1); err != nil {
		return err
	}
	err := s.pay(ctx)
	if err == nil && s.weight.heavy() {
		err = c.heavyEvents.Acquire(ctx, s.key, 1)
	}
	if err != nil {
		c.events.Release(s.key, 1)
		return err
	}
	s.mu.Lock()
	s.began = time.Now()
	s.mu.Unlock()
	return nil
}

func (s *subscription) pay(ctx context.Context) error {
	for s.allowance != nil {
		wait := s.executor.Limiter.TakeLocally(*s.allowance, min(int(s.weight.cost), s.allowance.N))
		if wait == 0 {
			break
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Await waits until the event that was handed over has been sent, or could not be written.
func (s *subscription) Await(ctx context.Context) error {
	select {
	case err := <-s.outcome:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// End frees what the event has held. If it will never fit, the subscription is to end with that error.
func (s *subscription) End(cause error) (goOn bool) {
	s.releaseSlots()
	s.answer.Reset()
	s.answer.Lease.Release()
	if errors.Is(cause, memory.ErrTooLarge) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.failure = cause
		return false
	}
	return true
}

// releaseSlots lets the next event be built. A heavy event's slot stays taken for as long again as it was
// used, so that such events leave the processors to requests half of the time.
func (s *subscription) releaseSlots() {
	s.mu.Lock()
	began := s.began
	s.began = time.Time{}
	s.mu.Unlock()
	if began.IsZero() {
		return
	}
	c := &s.executor.capacity
	c.events.Release(s.key, 1)
	if s.weight.heavy() {
		time.AfterFunc(min(time.Since(began), time.Second), func() { c.heavyEvents.Release(s.key, 1) })
	}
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
	root := o.fields[0].Alias
	for _, err := range response.Errors {
		err.Path = append(ast.Path{ast.PathName(root)}, err.Path...)
	}
	if string(response.Data) == `{"`+root+`":null}` { // which no subscription's type allows
		response.Data = []byte("null")
	}
	return response
}
