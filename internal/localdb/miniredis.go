package localdb

import (
	"context"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"github.com/alicebob/miniredis/v2"

	"github.com/renao-social/renao/internal/lib/loop"
)

// expiryInterval is how far from its time a key may expire. Each tick walks every key.
const expiryInterval = 250 * time.Millisecond

func startMiniredis(dir, password string, log *slog.Logger) (*Server, error) {
	m := miniredis.NewMiniRedis()
	m.RequireAuth(password)
	s := &Server{}
	err := onFreePort(filepath.Join(dir, "redis.port"), func(port int) error {
		if err := m.StartAddr(loopback(port)); err != nil {
			return fmt.Errorf("%w: %w", errPortTaken, err)
		}
		s.URL = redisURL(password, port)
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("start miniredis: %w", err)
	}
	log.Warn("Redis is not installed; using miniredis in process, which is slower. " +
		"Install Redis with `sudo apt install redis-server`, `brew install redis` " +
		"or `conda install -c conda-forge redis-server`, or set REDIS_URL")

	ctx, cancel := context.WithCancel(context.Background())
	var clock sync.WaitGroup
	clock.Go(func() { driveExpiry(ctx, m) })
	s.stop = sync.OnceValue(func() error {
		cancel()
		clock.Wait()
		m.Close()
		return nil
	})
	return s, nil
}

// driveExpiry stands in for the clock that miniredis lacks.
func driveExpiry(ctx context.Context, m *miniredis.Miniredis) {
	last := time.Now()
	loop.Every(ctx, expiryInterval, func(context.Context) {
		now := time.Now()
		m.FastForward(now.Sub(last))
		last = now
	})
}
