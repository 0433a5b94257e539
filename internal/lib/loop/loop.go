// Package loop runs the work that a node repeats for as long as it serves.
package loop

import (
	"context"
	"time"
)

// Every calls f at that interval, until ctx ends.
func Every(ctx context.Context, interval time.Duration, f func(ctx context.Context)) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			f(ctx)
		}
	}
}
