package user

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Credentials are the ways in which a user proves who they are. They are never cached. A text is
// empty where the user has none, and all is zero where there is no such user.
type Credentials struct {
	ID                         int64
	Username                   string
	Email, PendingEmail, Phone string

	// External says that the user has an id in another system, which has imported them or signs them in.
	External bool

	password Hash
}

// HasPassword reports whether the user has set one.
func (c Credentials) HasPassword() bool { return c.password != "" }

// OnlyExternal reports whether an app's backend is the user's one way to sign in.
func (c Credentials) OnlyExternal() bool {
	return c.External && !c.HasPassword() && c.Email == "" && c.Phone == ""
}

// Activated reports whether a mailbox, a phone or an app's backend has vouched for the user.
func (c Credentials) Activated() bool { return c.Email != "" || c.Phone != "" || c.External }

// Stamp changes with the password and the address, and so ends whatever was proved with the old ones.
func (c Credentials) Stamp() string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendln(nil, c.ID, c.password, c.Email)))
}

// Key is a column by which a user is found.
type Key string

// The keys.
const (
	ByID       Key = "id"
	ByEmail    Key = "email"
	ByPhone    Key = "phone"
	byUsername Key = "username_key"
)

// CredentialsOf finds a user's.
func CredentialsOf(ctx context.Context, q postgres.Querier, key Key, value any) (Credentials, error) {
	return credentials(ctx, q, key, value, ``)
}

// LockCredentials returns a user's, which hold until tx ends.
func LockCredentials(ctx context.Context, tx *postgres.Tx, id int64) (Credentials, error) {
	return credentials(ctx, tx, ByID, id, `FOR NO KEY UPDATE`)
}

func credentials(ctx context.Context, q postgres.Querier, key Key, value any, lock string) (c Credentials, _ error) {
	var deleted bool
	err := q.QueryRow(ctx, `
		SELECT id, username, coalesce(email, ''), coalesce(pending_email, ''), coalesce(phone, ''),
		       external_id IS NOT NULL, coalesce(password_hash, ''), deleted_at IS NOT NULL
		FROM users WHERE `+string(key)+` = $1 `+lock, value).
		Scan(&c.ID, &c.Username, &c.Email, &c.PendingEmail, &c.Phone, &c.External, &c.password, &deleted)
	if deleted || errors.Is(err, pgx.ErrNoRows) {
		return Credentials{}, nil
	}
	return c, err
}

// SetPassword changes the password of a user whom tx has locked. An address that they had only named
// is forgotten, in case it was named by whoever knew the old password.
func SetPassword(tx *postgres.Tx, id int64, password Hash) {
	tx.Last().Queue(`UPDATE users SET password_hash = $2, pending_email = NULL WHERE id = $1`, id, password)
}

// SetPendingEmail notes the address that a locked user has named.
func SetPendingEmail(tx *postgres.Tx, id int64, address string) {
	tx.Last().Queue(`UPDATE users SET pending_email = nullif($2, email) WHERE id = $1`, id, address)
}

// ConfirmEmail makes a locked user's pending address their own.
func ConfirmEmail(ctx context.Context, tx *postgres.Tx, id int64) error {
	const uniqueViolation = "23505"
	_, err := tx.Exec(ctx, `UPDATE users SET email = pending_email, pending_email = NULL WHERE id = $1`, id)
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && refused.Code == uniqueViolation {
		return problem.New(problem.Taken.Because("EMAIL_TAKEN"),
			"Another account has confirmed that address meanwhile.")
	}
	return err
}
