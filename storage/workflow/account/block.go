package account

import (
	"cmp"
	"context"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

var errNoUser = problem.In("id", problem.NotFound, "There is no user with that id.")

// SetBlock makes the caller block a user, or not. A block ends their follows both ways as it commits.
func (s *Store) SetBlock(ctx context.Context, caller auth.Caller, otherID int64, blocked bool) error {
	userID, err := caller.User()
	switch {
	case err != nil:
		return err
	case otherID == 0:
		return errNoUser
	case otherID == userID && blocked:
		return problem.In("id", problem.Invalid.Because("ONESELF"), "You can't block yourself.")
	case otherID == userID:
		return nil
	}
	return s.setBlock(ctx, userID, otherID, blocked, time.Time{})
}

func (s *Store) setBlock(ctx context.Context, userID, otherID int64, blocked bool, at time.Time) error {
	row := postgres.Row{Table: "follow_counts", ID: otherID}
	return s.db.WriteTo(ctx, row, func(ctx context.Context, tx *postgres.Tx) error {
		if blocked {
			if other, err := user.CredentialsOf(ctx, tx, user.ByID, otherID); other.ID == 0 {
				return cmp.Or(err, errNoUser)
			}
			if err := s.follows.Sever(ctx, tx, userID, otherID); err != nil {
				return err
			}
		}
		return s.blocks.Set(ctx, tx, userID, otherID, blocked, at)
	})
}
