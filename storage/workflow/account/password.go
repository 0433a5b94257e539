package account

import (
	"context"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/captcha"
	"github.com/renao-social/renao/storage/identity/session"
	"github.com/renao-social/renao/storage/identity/user"
)

// freshFor is how long signing in counts as having given the password.
const freshFor = 10 * time.Minute

var errChanged = problem.New(problem.WrongCredentials.Because("CREDENTIALS_CHANGED"),
	"The account's password or address has just been changed.")

// reauthenticate returns the credentials of a caller who is about to change them. Those whom only an
// app's backend signs in can't, or they could bypass it.
func (s *Store) reauthenticate(
	ctx context.Context, caller auth.Caller, field, password string,
) (own user.Credentials, err error) {
	userID, err := caller.User()
	if err != nil {
		return own, err
	}
	own, err = s.Credentials(ctx, userID)
	switch {
	case err != nil:
		return own, err
	case own.OnlyExternal():
		return own, problem.New(problem.NotAllowed.Because("MANAGED_ACCOUNT"),
			"This account signs in through its app, which keeps its password and address.")
	}
	return own, s.users.CheckPassword(ctx, own, field, password)
}

// confirm requires the password of a user who has one, unless they have just signed in. A wrong one always fails.
func (s *Store) confirm(ctx context.Context, caller auth.Caller, password string) error {
	if caller.Operator {
		return nil
	}
	own, err := s.Credentials(ctx, caller.UserID)
	if err != nil || !own.HasPassword() {
		return err
	}
	if password != "" {
		return s.users.CheckPassword(ctx, own, "password", password)
	}
	fresh, err := s.Sessions.BeganWithin(ctx, caller.SessionID, freshFor)
	if err == nil && !fresh {
		err = problem.In("password", problem.WrongCredentials.Because("PASSWORD_NEEDED"),
			"Give your password: you signed in more than ten minutes ago.")
	}
	return err
}

// ChangePassword sets the caller's password, and ends their other sessions.
func (s *Store) ChangePassword(ctx context.Context, caller auth.Caller, current, next string) error {
	own, err := s.reauthenticate(ctx, caller, "currentPassword", current)
	if problem.Is(err, problem.WrongCredentials) && s.users.CheckPassword(ctx, own, "newPassword", next) == nil {
		return nil // a retry
	}
	if err != nil {
		return err
	}
	hash, err := s.users.HashPassword(ctx, "newPassword", next)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		if err := lockProved(ctx, tx, own.ID, own.Stamp(), errChanged); err != nil {
			return err
		}
		user.SetPassword(tx, own.ID, hash)
		return s.Sessions.EndAll(ctx, tx, own.ID, caller.SessionID)
	})
}

// RequestReset queues a link for an address, if an account has confirmed it.
func (s *Store) RequestReset(ctx context.Context, caller auth.Caller, typed string, answer *captcha.Answer) error {
	address, err := user.ParseEmail(typed)
	if err != nil {
		return err
	}
	return s.guard(ctx, caller, "", answer, func() error { return s.send(ctx, sendJob{Message: reset, To: address}) })
}

// ResetPassword sets the password of a link's user, ends all of their sessions and starts a new one.
// A password that is refused leaves the link unused.
func (s *Store) ResetPassword(ctx context.Context, caller auth.Caller, token, password string) (session.Grant, error) {
	if err := user.CheckNewPassword("newPassword", password); err != nil {
		return session.Grant{}, err
	}
	link, err := s.openLink(ctx, resetLinks, token)
	if err != nil {
		return session.Grant{}, err
	}
	hash, err := s.users.HashPassword(ctx, "newPassword", password)
	if err != nil {
		return session.Grant{}, err
	}
	return s.signIn(ctx, caller.Client, func(ctx context.Context, tx *postgres.Tx) (int64, error) {
		if err := link.Use(ctx, tx, errDeadLink); err != nil {
			return 0, err
		}
		if err := lockProved(ctx, tx, link.UserID, link.Fact, errDeadLink); err != nil {
			return 0, err
		}
		user.SetPassword(tx, link.UserID, hash)
		return link.UserID, s.Sessions.EndAll(ctx, tx, link.UserID, 0)
	})
}
