package live

import "context"

// Pacer decides when one subscription may build an event. Each Begin that succeeds is followed by one
// event, or by Skip.
type Pacer interface {
	Begin(ctx context.Context) error

	// Skip takes the error that kept the event from being built, if one did, and reports whether to go on.
	Skip(cause error) (goOn bool)
}

type pacerKey struct{}

// WithPacer returns the context of a subscription.
func WithPacer(ctx context.Context, p Pacer) context.Context {
	return context.WithValue(ctx, pacerKey{}, p)
}

// PacerOf returns the subscription's.
func PacerOf(ctx context.Context) Pacer { return ctx.Value(pacerKey{}).(Pacer) }
