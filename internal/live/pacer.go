package live

import "context"

// Pacer decides when one subscription may build an event. Each Begin that succeeds is followed by End.
type Pacer interface {
	Begin(ctx context.Context) error

	// Await returns nil once the event that was handed over has been sent.
	Await(ctx context.Context) error

	// End takes the error that kept the event from being sent, if one did, and reports whether to continue.
	End(cause error) (goOn bool)
}

type pacerKey struct{}

// WithPacer attaches a pacer to a subscription's context.
func WithPacer(ctx context.Context, p Pacer) context.Context {
	return context.WithValue(ctx, pacerKey{}, p)
}

// PacerOf returns the pacer of a subscription's context.
func PacerOf(ctx context.Context) Pacer { return ctx.Value(pacerKey{}).(Pacer) }
