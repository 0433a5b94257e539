package postgres

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/renao-social/renao/internal/lib/loop"
)

const (
	checkInterval = 500 * time.Millisecond

	cannotConnectNow = "57P03" // the server is starting or stopping
)

var errDown = errors.New("PostgreSQL is away")

// breaker keeps callers from waiting for a PostgreSQL that has gone silent. It sits under the pools,
// at their sockets: opening it closes them all and refuses new ones. That also frees callers who have
// no deadline, such as the job queue, which would otherwise wait for TCP to give up.
//
// It opens only if no socket has received a byte and a new connection fails as well. Statements that
// time out prove nothing, since a busy pool or a held lock does that too.
type breaker struct {
	direct *pgconn.Config // connects past the breaker
	heard  atomic.Bool    // a socket has received something since the last check

	mu      sync.Mutex
	open    bool
	sockets map[*socket]struct{}
}

// newBreaker puts a breaker under every connection that is made from config, or from a copy of it.
func newBreaker(config *pgconn.Config) *breaker {
	b := &breaker{direct: config.Copy(), sockets: make(map[*socket]struct{})}
	config.DialFunc = b.dial
	return b
}

// Watch runs the breaker until ctx ends, and logs the start and the end of each outage. Without it
// the breaker stays closed, which suits a command that runs once.
func (db *DB) Watch(ctx context.Context, log *slog.Logger) {
	defer db.breaker.set(false)
	loop.Every(ctx, checkInterval, func(ctx context.Context) {
		cause := db.breaker.check(ctx)
		switch {
		case ctx.Err() != nil || !db.breaker.set(cause != nil):
		case cause != nil:
			for _, pool := range db.pools() {
				pool.Reset() // or each idle connection would fail one request after the outage
			}
			log.Warn("PostgreSQL is away; answering UNAVAILABLE until it is back", "cause", cause)
		default:
			log.Info("PostgreSQL is back")
		}
	})
}

// check returns why PostgreSQL counts as down, if it does. A healthy node never connects here,
// because its timers alone bring replies several times in each interval.
func (b *breaker) check(ctx context.Context) error {
	if b.heard.Swap(false) && !b.isOpen() {
		return nil
	}
	conn, err := pgconn.ConnectConfig(ctx, b.direct) // bounded by its ConnectTimeout
	if err == nil {
		_ = conn.Close(ctx)
		return nil
	}
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.Code != cannotConnectNow {
		return nil // a server that has no room for one more is still there
	}
	if b.heard.Load() && !b.isOpen() {
		return nil
	}
	return err
}

func (b *breaker) isOpen() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.open
}

// set opens or closes the breaker, and reports whether that changed it.
func (b *breaker) set(open bool) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	changed := b.open != open
	b.open = open
	if open {
		for s := range b.sockets {
			_ = s.Conn.Close()
		}
		clear(b.sockets)
	}
	return changed
}

func (b *breaker) dial(ctx context.Context, network, address string) (net.Conn, error) {
	if b.isOpen() {
		return nil, errDown
	}
	conn, err := b.direct.DialFunc(ctx, network, address)
	if err != nil {
		return nil, err
	}
	s := &socket{Conn: conn, breaker: b}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.sockets[s] = struct{}{} // if the breaker has opened meanwhile, its next check closes this one
	return s, nil
}

// socket is a connection that its breaker can hear and close.
type socket struct {
	net.Conn
	breaker *breaker
}

func (s *socket) Read(p []byte) (int, error) {
	n, err := s.Conn.Read(p)
	if n > 0 {
		s.breaker.heard.Store(true)
	}
	return n, err
}

func (s *socket) Close() error {
	s.breaker.mu.Lock()
	delete(s.breaker.sockets, s)
	s.breaker.mu.Unlock()
	return s.Conn.Close()
}
