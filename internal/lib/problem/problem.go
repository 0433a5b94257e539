// Package problem is the one error type that a caller may read. Its message is safe to show; every
// other error is logged and masked.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"net/url"
	"runtime/debug"
	"time"
)

// Code names a problem in the public interface.
type Code string

// Refusals: expected answers to a mutation, which travel in its payload as userErrors.
const (
	Invalid             Code = "INVALID"
	NotFound            Code = "NOT_FOUND"
	NotAllowed          Code = "NOT_ALLOWED"
	Taken               Code = "TAKEN"
	WrongCredentials    Code = "WRONG_CREDENTIALS"
	LimitReached        Code = "LIMIT_REACHED"
	IdempotencyConflict Code = "IDEMPOTENCY_CONFLICT"
	InsufficientFunds   Code = "INSUFFICIENT_FUNDS"
	SoldOut             Code = "SOLD_OUT"
	Expired             Code = "EXPIRED"
	CaptchaRequired     Code = "CAPTCHA_REQUIRED"
	NotActivated        Code = "NOT_ACTIVATED"
	NotStarted          Code = "NOT_STARTED"
	AlreadyRedeemed     Code = "ALREADY_REDEEMED"
)

// Failures, which travel as GraphQL errors.
const (
	Unauthenticated  Code = "UNAUTHENTICATED"
	Forbidden        Code = "FORBIDDEN"
	BadUserInput     Code = "BAD_USER_INPUT"
	ValidationFailed Code = "GRAPHQL_VALIDATION_FAILED"
	TooComplex       Code = "QUERY_TOO_COMPLEX"
	RateLimited      Code = "RATE_LIMITED"
	Unavailable      Code = "UNAVAILABLE"
	Internal         Code = "INTERNAL"
)

// Error is a problem with a code. Field names the input at fault, where there is one.
type Error struct {
	Code    Code
	Field   string
	Message string
	Detail

	// RetryAfterSeconds is set for RateLimited.
	RetryAfterSeconds int
}

func (e *Error) Error() string { return e.Message }

// New returns a problem that concerns no single input.
func New(cause Cause, format string, args ...any) error {
	return In("", cause, format, args...)
}

// In returns a problem with the named input.
func In(field string, cause Cause, format string, args ...any) error {
	r := cause.reason()
	return &Error{Code: r.code, Detail: r.detail, Field: field, Message: fmt.Sprintf(format, args...)}
}

// Argument returns the first of the refusals, if any, as BAD_USER_INPUT, since a query has no payload to carry it.
func Argument(refusals ...error) error {
	if p, ok := errors.AsType[*Error](cmp.Or(refusals...)); ok {
		return &Error{Code: BadUserInput, Detail: p.Detail, Field: p.Field, Message: p.Message}
	}
	return nil
}

// Under prefixes a problem's field with that of its parent input, as in post.body. Other errors stay as they are.
func Under(parent string, err error) error {
	if p, ok := errors.AsType[*Error](err); ok && p.Field != "" {
		return At(parent+"."+p.Field, err)
	}
	return err
}

// TooMany returns a RateLimited problem.
func TooMany(retryAfter time.Duration, format string, args ...any) error {
	seconds := int(math.Ceil(retryAfter.Seconds()))
	return &Error{Code: RateLimited, Message: fmt.Sprintf(format, args...), RetryAfterSeconds: seconds}
}

// Is reports whether err is a problem with that code.
func Is(err error, code Code) bool {
	p, ok := errors.AsType[*Error](err)
	return ok && p.Code == code
}

// Busy is the answer of a queue that is full.
var Busy = New(Unavailable, "The server is too busy. Try again.")

// Recovered runs f, and returns its panic as an error that is not for a caller to read.
func Recovered(f func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return f()
}

// BadURL names the setting whose URL could not be read, without the URL, which may hold a password.
func BadURL(setting string, err error) error {
	if malformed, ok := errors.AsType[*url.Error](err); ok {
		err = malformed.Err
	}
	return fmt.Errorf("%s: %w", setting, err)
}

// At replaces a problem's field. Other errors stay as they are.
func At(field string, err error) error {
	return change(err, func(p *Error) { p.Field = field })
}

// Reword replaces a problem's message. Other errors stay as they are.
func Reword(err error, format string, args ...any) error {
	return change(err, func(p *Error) { p.Message = fmt.Sprintf(format, args...) })
}

func change(err error, edit func(*Error)) error {
	p, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}
	changed := *p
	edit(&changed)
	return &changed
}
