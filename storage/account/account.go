// Package account holds the acts that span features. A user exists together with their counters and
// their wallet, or not at all.
package account

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/block"
	"github.com/renao-social/renao/storage/follow"
	"github.com/renao-social/renao/storage/like"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/session"
	"github.com/renao-social/renao/storage/text"
	"github.com/renao-social/renao/storage/user"
	"github.com/renao-social/renao/storage/wallet"
)

// Store signs users up and in, blocks and suspends.
type Store struct {
	DB       *storage.DB
	Users    *user.Store
	Sessions *session.Store
	Follows  *follow.Store
	Blocks   *block.Store

	// RegistrationClosed leaves only IssueSession to make users.
	RegistrationClosed bool
}

// Register creates a user with a password, and signs them in.
func (s *Store) Register(ctx context.Context, username, password string) (grant session.Grant, err error) {
	if s.RegistrationClosed {
		return grant, problem.New(problem.NotAllowed, "Registration is closed.")
	}
	draft := user.Draft{Username: username}
	if err := draft.Check(); err != nil {
		return grant, err
	}
	if err := s.Users.CheckChosenName(username); err != nil {
		return grant, err
	}
	if draft.Password, err = s.Users.HashPassword(ctx, password); err != nil {
		return grant, err
	}
	return s.signIn(ctx, func(ctx context.Context, tx *storage.Tx) (int64, error) { return s.create(ctx, tx, draft) })
}

// Login signs in a user who knows their password.
func (s *Store) Login(ctx context.Context, username, password string) (session.Grant, error) {
	id, err := s.Users.Authenticate(ctx, username, password)
	if err != nil {
		return session.Grant{}, err
	}
	return s.signIn(ctx, func(context.Context, *storage.Tx) (int64, error) { return id, nil })
}

// IssueSession signs in the user whom an app's backend knows by externalID. The draft is used, and
// checked, only if there is none yet.
func (s *Store) IssueSession(ctx context.Context, caller access.Caller, externalID string, draft user.Draft) (session.Grant, error) {
	if err := caller.RequireOperator(); err != nil {
		return session.Grant{}, err
	}
	if err := text.Key("externalId", externalID); err != nil {
		return session.Grant{}, err
	}
	draft.ExternalID = &externalID
	return s.signIn(ctx, func(ctx context.Context, tx *storage.Tx) (int64, error) {
		if id, err := s.Users.External(ctx, tx, externalID); id != 0 || err != nil {
			return id, err
		}
		id, refusal := s.create(ctx, tx, draft)
		if problem.Is(refusal, problem.Taken) { // perhaps by a concurrent call for the same user
			if id, err := s.Users.External(ctx, tx, externalID); id != 0 || err != nil {
				return id, err
			}
		}
		return id, refusal
	})
}

// External returns, to the admin token, the id of the user with that external id, or 0.
func (s *Store) External(ctx context.Context, caller access.Caller, externalID string) (int64, error) {
	if err := caller.RequireOperator(); err != nil {
		return 0, err
	}
	return s.Users.External(ctx, s.DB, externalID)
}

// Logout ends the caller's session. Without one there is nothing to do, so that a retry succeeds.
func (s *Store) Logout(ctx context.Context, caller access.Caller) error {
	if caller.Operator {
		return problem.New(problem.Forbidden, "The admin token has no session to end.")
	}
	if caller.SessionID == 0 {
		return nil
	}
	return s.Sessions.End(ctx, caller.SessionID)
}

func (s *Store) signIn(ctx context.Context, who func(context.Context, *storage.Tx) (int64, error)) (grant session.Grant, err error) {
	err = s.DB.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		id, err := who(ctx, tx)
		if err != nil {
			return err
		}
		// Under the lock, so that a suspension either finds this session or is found.
		if standing, err := user.LockStanding(ctx, tx, "", id); err != nil || standing.Suspended {
			return cmp.Or(err, problem.New(problem.NotAllowed, "This account is suspended."))
		}
		grant, err = s.Sessions.Create(ctx, tx, id)
		return err
	})
	return grant, err
}

func (s *Store) create(ctx context.Context, tx *storage.Tx, draft user.Draft) (int64, error) {
	id, err := s.Users.Create(ctx, tx, draft)
	if err != nil {
		return 0, err
	}
	var statements pgx.Batch
	follow.OpenUser(&statements, id)
	like.OpenUser(&statements, id)
	wallet.Open(&statements, wallet.Of(id))
	return id, tx.Send(ctx, &statements)
}
