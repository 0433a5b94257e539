package user

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
)

const renameEvery = 30 * 24 * time.Hour

// ErrNameTaken refuses a username that is someone else's, is held, or looks like such a one.
var ErrNameTaken = problem.In("username", problem.Taken.Because("USERNAME_TAKEN"),
	"That username is taken, or looks too much like one that is.")

// Renaming is a change of username.
type Renaming struct {
	Username string

	// Check has the site's own rules for a new name. It is not asked about the name that the user has.
	Check func(username string) error

	// ByOperator exempts it from the wait between changes, and lets it take a name that is held.
	ByOperator bool
}

// Rename changes the username of a user whom tx has locked. The old one is held, and only they may take it back.
// A refusal writes nothing.
func (s *Store) Rename(ctx context.Context, tx *postgres.Tx, id int64, r Renaming) error {
	username := strings.TrimSpace(r.Username)
	var old, displayName string
	var renamedAt *time.Time
	err := tx.QueryRow(ctx, `SELECT username, display_name, renamed_at FROM users WHERE id = $1`, id).
		Scan(&old, &displayName, &renamedAt)
	if err != nil || username == old {
		return err
	}
	if err := CheckNewUsername(username); err != nil {
		return err
	}
	if err := r.Check(username); err != nil {
		return err
	}
	if !r.ByOperator && renamedAt != nil && time.Since(*renamedAt) < renameEvery {
		next := renamedAt.Add(renameEvery + time.Second)
		return problem.In("username", problem.LimitReached.Because("RENAMED_RECENTLY").Until(next),
			"A username can change once in 30 days. Try again at %s.", next.UTC().Format(time.RFC3339))
	}
	if err := lockFreeName(ctx, tx, id, username, r.ByOperator); err != nil {
		return err
	}
	if displayName == old { // it was never set
		displayName = s.mask(username)
	}
	free := r.ByOperator || isMadeUp(old) && !isMadeUp(username) && renamedAt == nil
	s.cache.Invalidate(tx, id)
	var statements pgx.Batch
	statements.Queue(`
		UPDATE users SET (username, username_key, display_name, name_key) = ($2, $3, $4, $5),
			renamed_at = CASE WHEN $6 THEN renamed_at ELSE clock_timestamp() END
		WHERE id = $1`, id, username, usernameKey(username), displayName, nameKey(displayName, username), free)
	statements.Queue(`
		INSERT INTO username_claims SELECT unnest($1::bigint[]), $2, true
		ON CONFLICT (hash, user_id) DO UPDATE SET former = true`, claimsOf(old), id)
	queueClaims(&statements, id, claimsOf(username))
	queueParts(&statements, id, partsOf(displayName, username))
	return tx.Send(ctx, &statements)
}

// lockFreeName returns ErrNameTaken unless the user may have the name. Another's hold does not count where they
// have one too, as after the admin token has given them a held name.
func lockFreeName(ctx context.Context, tx *postgres.Tx, id int64, username string, mayReuse bool) error {
	claims := claimsOf(username)
	var taken bool
	var statements pgx.Batch
	queueClaimLocks(&statements, claims)
	statements.Queue(`
		SELECT EXISTS (SELECT FROM users WHERE username_key = $3 AND id <> $2) OR EXISTS (
			SELECT FROM username_claims WHERE hash = ANY ($1) GROUP BY hash
			HAVING bool_or(user_id <> $2 AND `+inUseSQL+`) OR NOT ($4 OR bool_or(user_id = $2)))`,
		claims, id, usernameKey(username), mayReuse).QueryRow(func(row pgx.Row) error { return row.Scan(&taken) })
	if err := tx.Send(ctx, &statements); err != nil || !taken {
		return err
	}
	return ErrNameTaken
}
