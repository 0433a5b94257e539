package user

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/postgres"
)

// Delete erases all that names a user, holds their username, and frees their address and number. It locks the
// row against new references too, so whatever they were writing has committed when it returns.
func (s *Store) Delete(ctx context.Context, tx *postgres.Tx, id int64) error {
	s.cache.Invalidate(tx, id)
	var username string
	err := tx.QueryRow(ctx, `SELECT username FROM users WHERE id = $1 FOR UPDATE`, id).Scan(&username)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	if username != "" {
		queueHold(tx.Last(), id, username)
	}
	queueParts(tx.Last(), id, nil)
	_, err = tx.Exec(ctx, `
		UPDATE users
		SET deleted_at = coalesce(deleted_at, clock_timestamp()), username = '', username_key = NULL, display_name = '', name_key = '', bio = '',
		    avatar_url = NULL, avatar_id = 0, password_hash = NULL, external_id = NULL, email = NULL, pending_email = NULL, phone = NULL, role = 0
		WHERE id = $1`, id)
	return err
}

// GoneSQL is an SQL expression that says whether a user has been deleted.
func GoneSQL(id string) string {
	return `(SELECT deleted_at IS NOT NULL FROM users WHERE users.id = ` + id + `)`
}

// Trace is one kind of thing that a deleted user leaves with a feature.
type Trace struct {
	// Name is what the audit calls the things.
	Name string

	// Find selects a number for each thing of the user gone.id. A LIMIT may follow it.
	Find string

	// Erase takes some of them away, so that Find no longer selects them.
	Erase func(ctx context.Context, userID int64, ids []int64) error
}

// OneByOne makes a trace's Erase from a function that takes one thing away.
func OneByOne(erase func(ctx context.Context, userID, id int64) error) func(context.Context, int64, []int64) error {
	return func(ctx context.Context, userID int64, ids []int64) (err error) {
		for i := 0; err == nil && i < len(ids); i++ {
			if err = ctx.Err(); err == nil {
				err = erase(ctx, userID, ids[i])
			}
		}
		return err
	}
}
