// Package localdb owns the data directory and the PostgreSQL and Redis that
// Renao runs for itself when it is given none.
//
// It keeps these invariants:
//   - One process at a time holds a data directory; others may attach to it.
//   - A server listens on 127.0.0.1 only, behind a random password that is never
//     on a command line or in a log.
//   - A server's address is fixed from its start to its Stop, across crashes.
//   - A server is launched only once every process of its previous run has ended.
//   - Only this process's own children are signalled, never a pid read from disk.
//   - A cluster or a download has its final name only once it is complete.
package localdb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofrs/flock"
)

const defaultDir = ".renao"

var errHeld = errors.New("another renao process is using the data directory")

// Options says which private servers are wanted, and where.
type Options struct {
	Dir            string // ".renao" when empty
	Postgres       bool
	Redis          bool
	PostgresMirror string       // Maven repository for embedded-postgres; empty for its default
	Log            *slog.Logger // slog.Default() when nil

	// Disposable is for tests. PostgreSQL then never waits for the disk, and may not survive a crash.
	Disposable bool
}

func (o Options) logger() *slog.Logger { return cmp.Or(o.Log, slog.Default()) }

// Servers holds the addresses of the private servers, empty where not wanted.
type Servers struct {
	DatabaseURL string
	RedisURL    string

	once sync.Once
	undo []func() error
	err  error
}

// Start locks the data directory and starts the servers that are wanted. The
// context bounds the start only.
func Start(ctx context.Context, o Options) (*Servers, error) {
	s := &Servers{}
	if !o.Postgres && !o.Redis {
		return s, nil
	}
	if err := s.start(ctx, o); err != nil {
		return nil, errors.Join(err, s.Stop())
	}
	return s, nil
}

func (s *Servers) start(ctx context.Context, o Options) error {
	dir, err := makeDir(o.Dir)
	if err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if locked, err := lock.TryLock(); err != nil {
		return fmt.Errorf("lock the data directory: %w", err)
	} else if !locked {
		return fmt.Errorf("%w %s: stop it, or choose another directory", errHeld, dir)
	}
	s.undo = append(s.undo, lock.Unlock)

	// A holder that was killed has left its addresses behind.
	withdraw := func() error { return os.RemoveAll(filepath.Join(dir, addressFile)) }
	if err := withdraw(); err != nil {
		return err
	}
	if o.Postgres {
		server, err := StartPostgres(ctx, dir, o)
		if err != nil {
			return err
		}
		s.DatabaseURL = server.URL
		s.undo = append(s.undo, server.Stop)
	}
	if o.Redis {
		server, err := StartRedis(ctx, dir, o)
		if err != nil {
			return err
		}
		s.RedisURL = server.URL
		s.undo = append(s.undo, server.Stop)
	}
	s.undo = append(s.undo, withdraw)
	return s.publish(dir)
}

// Stop stops the servers that this value started, if any, and releases the data
// directory. It may be called more than once.
func (s *Servers) Stop() error {
	s.once.Do(func() {
		for _, undo := range slices.Backward(s.undo) {
			s.err = errors.Join(s.err, undo())
		}
	})
	return s.err
}
