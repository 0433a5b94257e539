package mirror

import (
	"context"
	"time"

	"github.com/renao-social/renao/storage/core/page"
)

// The protocol's single steps, for a test that puts them in any order.

func (m *Mirror) Keys(id int64) []string { return m.keys(id) }

func (m *Mirror) DeliverNow(ctx context.Context, c *Change) error {
	return m.deliver(ctx, []delivery{c.delivery()})
}

// Redeliver is the change's task.
func (m *Mirror) Redeliver(ctx context.Context, c *Change) error {
	return m.redeliver(ctx, []string{c.delivery().task()})
}

// PeekMany is Peek for several asks in one round trip. It returns the answer to each by position.
func (m *Mirror) PeekMany(ctx context.Context, asks []Ask) func(i int) (State, bool) {
	return m.peek(ctx, asks)
}

func (m *Mirror) Lease(ctx context.Context, id int64) (string, bool) {
	token, err := m.lease(ctx, id)
	return token, err == nil
}

func (m *Mirror) Load(ctx context.Context, id int64, token string, chunk []page.Key, end *Head) bool {
	return m.load(ctx, id, token, chunk, end) == nil
}

func (r *Registry) SetFillTimeout(timeout time.Duration) { r.fills.timeout = timeout }
