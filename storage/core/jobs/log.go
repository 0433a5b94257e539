package jobs

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"
)

const repeatAfter = time.Minute

// riverLog keeps River's routine reports out of the log, and passes each of its errors once a minute.
// In an outage it would repeat them at every poll.
type riverLog struct {
	slog.Handler
	logged *sync.Map // message → time.Time; the messages are a few constants
}

func (l riverLog) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && l.Handler.Enabled(ctx, level)
}

func (l riverLog) Handle(ctx context.Context, record slog.Record) error {
	if causedByStop(record) {
		return nil
	}
	if record.Level >= slog.LevelError {
		if last, repeated := l.logged.LoadOrStore(record.Message, record.Time); repeated {
			if record.Time.Sub(last.(time.Time)) < repeatAfter {
				return nil
			}
			l.logged.Store(record.Message, record.Time)
		}
	}
	return l.Handler.Handle(ctx, record)
}

func (l riverLog) WithAttrs(attrs []slog.Attr) slog.Handler {
	return riverLog{l.Handler.WithAttrs(attrs), l.logged}
}

func (l riverLog) WithGroup(name string) slog.Handler {
	return riverLog{l.Handler.WithGroup(name), l.logged}
}

// causedByStop reports whether a record is about work that the node's shutdown has cancelled.
func causedByStop(record slog.Record) (stopped bool) {
	record.Attrs(func(a slog.Attr) bool {
		stopped = strings.HasSuffix(a.Value.String(), context.Canceled.Error())
		return !stopped
	})
	return stopped
}
