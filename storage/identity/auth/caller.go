// Package auth decides who may do and see what. Caches and mirrors are blind to the caller; the
// rules that depend on who is asking are all here.
package auth

import (
	"context"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/user"
)

// Caller is who is asking: a signed-in user, the admin token, or nobody (the zero value).
type Caller struct {
	UserID    int64
	SessionID int64

	// Operator is the admin token: an admin who is no user.
	Operator bool

	// Client is known only in an operation that may sign someone in.
	Client
}

// Client is the program that has sent a request.
type Client struct {
	// Network is the address as limits count it.
	Address, Network, UserAgent string

	// Throttled is the refusal of an address that has spent its rate of attempts to sign in, or nil.
	Throttled error
}

type callerKey struct{}

// With returns a context that carries the caller.
func With(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// From returns the caller that the context carries.
func From(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// User returns the caller's user id, for what only a user can do.
func (c Caller) User() (int64, error) {
	if c.Operator {
		return 0, problem.New(problem.Forbidden, "This needs a user, and the admin token is none. issueSession signs one in.")
	}
	return c.UserID, c.Known()
}

// Account returns whose account a call is about: the caller's own, or with the admin token the one named.
func (c Caller) Account(named *int64) (int64, error) {
	if named == nil || *named != 0 && *named == c.UserID {
		return c.User()
	}
	return *named, c.RequireOperator()
}

// Known refuses an anonymous caller.
func (c Caller) Known() error {
	if c.UserID == 0 && !c.Operator {
		return problem.New(problem.Unauthenticated, "Sign in, and send the token as `Authorization: Bearer <token>`.")
	}
	return nil
}

// RequireOperator refuses everyone but the admin token.
func (c Caller) RequireOperator() error {
	switch {
	case c.Operator:
		return nil
	case c.UserID == 0:
		return problem.New(problem.Unauthenticated, "This needs the admin token.")
	}
	return problem.New(problem.Forbidden, "This needs the admin token.")
}

// SeesWallet reports whether the caller may see that user's wallet and its entries.
func (c Caller) SeesWallet(ownerID int64) bool { return c.Operator || c.UserID == ownerID }

// Role returns the caller's. It comes from PostgreSQL, so one that was taken away is gone at once.
func (c Caller) Role(ctx context.Context, q postgres.Querier) (user.Role, error) {
	if err := c.Known(); err != nil {
		return user.Member, err
	}
	if c.Operator {
		return user.Admin, nil
	}
	return user.RoleOf(ctx, q, c.UserID)
}

// Require refuses a caller with a lower role.
func (c Caller) Require(ctx context.Context, q postgres.Querier, least user.Role) error {
	role, err := c.Role(ctx, q)
	if err == nil && role < least {
		err = problem.New(problem.Forbidden, "This needs the role %s.", least)
	}
	return err
}

// MayDelete reports whether the caller may delete what that user wrote.
func (c Caller) MayDelete(ctx context.Context, q postgres.Querier, authorID int64) (bool, error) {
	if c.UserID == authorID {
		return true, nil
	}
	role, err := c.Role(ctx, q)
	return role >= user.Moderator, err
}

// MaySuspend reports whether the caller may suspend, or restore, a user with that role.
func (c Caller) MaySuspend(ctx context.Context, q postgres.Querier, theirs user.Role) (bool, error) {
	role, err := c.Role(ctx, q)
	return c.Operator || role > theirs, err
}
