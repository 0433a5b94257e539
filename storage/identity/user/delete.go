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
		SET deleted_at = coalesce(deleted_at, clock_timestamp()), username = '', username_key = NULL,
		    display_name = '', name_key = '', bio = '', avatar_url = NULL, avatar_id = 0, password_hash = NULL,
		    external_id = NULL, email = NULL, pending_email = NULL, phone = NULL, role = 0
		WHERE id = $1`, id)
	return err
}

// DeletedSQL is an SQL expression that says whether a user has been deleted.
func DeletedSQL(id string) string {
	return `(SELECT deleted_at IS NOT NULL FROM users WHERE users.id = ` + id + `)`
}
