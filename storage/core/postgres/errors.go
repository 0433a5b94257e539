package postgres

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"slices"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/renao-social/renao/internal/lib/problem"
)

// PostgreSQL's error codes.
const (
	readOnlyTransaction = "25006"
	idleTooLong         = "25P03"
	lockNotAvailable    = "55P03"
	queryCanceled       = "57014"
)

// sqlState returns the code with which PostgreSQL refused a statement, or "".
func sqlState(err error) string {
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refused.Code
	}
	return ""
}

// Locked reports whether a transaction was rolled back because another holds a lock that it needs.
func Locked(err error) bool { return sqlState(err) == lockNotAvailable }

// TimedOut reports whether one piece of work ran out of time. That says nothing about PostgreSQL's health.
func TimedOut(err error) bool {
	if _, connecting := errors.AsType[*pgconn.ConnectError](err); connecting {
		return false
	}
	return errors.Is(err, context.DeadlineExceeded) || Locked(err) || sqlState(err) == queryCanceled
}

// Unavailable reports whether err means that PostgreSQL could not be reached or is not taking work, that a
// queue for it is full, or that the caller has gone. None of these is the fault of the work itself.
func Unavailable(err error) bool {
	if TimedOut(err) {
		return false
	}
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok || problem.Is(err, problem.Unavailable) {
		return true
	}
	if code := sqlState(err); code != "" {
		classes := []string{"08", "53", "57"} // connection, resources, operator intervention
		return slices.Contains(classes, code[:2]) || code == readOnlyTransaction || code == idleTooLong
	}
	_, network := errors.AsType[net.Error](err)
	return network || pgconn.SafeToRetry(err) || errors.Is(err, pgconn.ErrConnClosed) ||
		errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) || errors.Is(err, context.Canceled)
}

// Retryable reports whether the same work may succeed later. If it was a write, it may have happened.
func Retryable(err error) bool { return Unavailable(err) || TimedOut(err) }

// LogFailure reports an error of background work that will be tried again. An outage is left out, since
// the breaker reports it once for all.
func LogFailure(log *slog.Logger, message string, err error, args ...any) {
	switch {
	case err == nil || Unavailable(err):
	case TimedOut(err):
		log.Warn(message, append(args, "error", err)...)
	default:
		log.Error(message, append(args, "error", err)...)
	}
}
