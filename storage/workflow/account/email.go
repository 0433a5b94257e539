package account

import (
	"cmp"
	"context"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

// Credentials returns a user's credentials.
func (s *Store) Credentials(ctx context.Context, userID int64) (user.Credentials, error) {
	return user.CredentialsOf(ctx, s.db, user.ByID, userID)
}

// SetEmail sends a link to the caller's new address. The old address stays in use until the link is opened.
func (s *Store) SetEmail(ctx context.Context, caller auth.Caller, typed, password string) error {
	own, err := s.reauthenticate(ctx, caller, "password", password)
	if err != nil {
		return err
	}
	address, err := user.ParseEmail(typed)
	if err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		user.SetPendingEmail(tx, own.ID, address)
		if err := lockProved(ctx, tx, own.ID, own.Stamp(), errChanged); err != nil || address == own.Email {
			return err
		}
		return s.enqueue(ctx, tx, sendJob{Message: activation, To: address, UserID: own.ID})
	})
}

// ResendActivation sends the caller's pending address another link.
func (s *Store) ResendActivation(ctx context.Context, caller auth.Caller) error {
	userID, err := caller.User()
	if err != nil {
		return err
	}
	own, err := s.Credentials(ctx, userID)
	if err != nil || own.PendingEmail == "" {
		return cmp.Or(err, problem.New(problem.NotFound, "No address is waiting to be confirmed. setEmail names one."))
	}
	return s.send(ctx, sendJob{Message: activation, To: own.PendingEmail, UserID: userID})
}

// Activate confirms the address that a link was sent to, and returns whose it is. An earlier address is told.
func (s *Store) Activate(ctx context.Context, token string) (int64, error) {
	link, err := s.openLink(ctx, activationLinks, token)
	if err != nil {
		return 0, err
	}
	return link.UserID, s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		if err := link.Use(ctx, tx, errDeadLink); err != nil {
			return err
		}
		own, err := user.LockCredentials(ctx, tx, link.UserID)
		if err != nil || s.secrets.Digest(own.PendingEmail) != link.Fact {
			return cmp.Or(err, errDeadLink)
		}
		// A suspended user who changed their address would free the one that is barred.
		if err := lockForSignIn(ctx, tx, link.UserID); err != nil {
			return err
		}
		if bar, err := user.BarOn(ctx, tx, own.PendingEmail); err != nil || bar.Barred {
			return cmp.Or(err, problem.New(problem.NotAllowed.Because("MAILBOX_BARRED"), "%s", explain(bar)))
		}
		if own.Email != "" { // not charged to its recipient, or a thief could first use up the allowance
			jobs.Enqueue(tx, sendJob{Message: replaced, To: own.Email, UserID: link.UserID})
		}
		return user.ConfirmEmail(ctx, tx, link.UserID)
	})
}
