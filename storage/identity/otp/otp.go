// Package otp keeps secrets that prove something one time: a code, a link, a captcha's answer.
//
// They are in PostgreSQL as keyed hashes, so they outlast any restart and need no Redis.
package otp

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"time"

	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Kind is a family of secrets.
type Kind struct {
	Name     string
	Lifetime time.Duration

	// Attempts is how many answers a secret takes, the right one among them.
	Attempts int
}

// Meaning is what a secret proves, and about whom. It is zero where the secret's name says all.
type Meaning struct {
	UserID int64
	Fact   string
}

// Store holds the secrets.
type Store struct {
	db  *postgres.DB
	key []byte
}

// NewStore returns the store.
func NewStore(core *feature.Core) *Store { return &Store{db: core.DB, key: core.DB.IDKey} }

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts {
	return feature.Parts{
		Jobs:    []jobs.Handler{jobs.Purge[purgeJob](s.db, "one_time_secrets")},
		Erasers: []feature.Eraser{s.eraser()},
	}
}

// Digest stands in for a secret, or for text that must not be part of a key.
func (s *Store) Digest(text string) string {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// hashes returns a secret's name and the secret as they are stored.
func (s *Store) hashes(kind Kind, name, secret string) (string, string) {
	return kind.Name + ":" + s.Digest(name), s.Digest(name + " " + secret)
}

// Put keeps a secret under a name, in place of any other.
func (s *Store) Put(ctx context.Context, kind Kind, name, secret string, meaning Meaning) error {
	return s.db.Write(ctx, func(_ context.Context, tx *postgres.Tx) error {
		s.Queue(tx, kind, name, secret, meaning)
		return nil
	})
}

// Queue is Put as part of a transaction.
func (s *Store) Queue(tx *postgres.Tx, kind Kind, name, secret string, meaning Meaning) {
	name, secret = s.hashes(kind, name, secret)
	tx.Last().Queue(`
		INSERT INTO one_time_secrets (name, secret, fact, user_id, attempts_left, expires_at)
		VALUES ($1, $2, $3, $4, $5, now() + $6)
		ON CONFLICT (name)
		DO UPDATE SET (secret, fact, user_id, attempts_left, expires_at) = ($2, $3, $4, $5, now() + $6)`,
		name, secret, meaning.Fact, meaning.UserID, kind.Attempts, kind.Lifetime)
}

// Proof is a right answer that has not been used yet.
type Proof struct {
	Meaning
	Name, Secret string // as stored
}

// Check returns a proof if the answer is right. A wrong one spends an attempt, and returns nil.
func (s *Store) Check(ctx context.Context, kind Kind, name, answer string) (proof *Proof, err error) {
	name, answer = s.hashes(kind, name, answer)
	// A caller who hangs up spends the attempt all the same.
	err = s.db.Write(context.WithoutCancel(ctx), func(ctx context.Context, tx *postgres.Tx) error {
		found, err := postgres.Collect[Proof](ctx, tx, `
			WITH tried AS (
				UPDATE one_time_secrets SET attempts_left = attempts_left - (secret <> $2)::int
				WHERE name = $1 AND attempts_left > 0
				RETURNING user_id, fact, name, secret, expires_at)
			SELECT user_id, fact, name, secret FROM tried WHERE secret = $2 AND expires_at > now()`, name, answer)
		proof = cmp.Or(found...)
		return err
	})
	if err != nil {
		return nil, err
	}
	return proof, nil
}

// Use ends the secret if, and only if, tx commits, so a write that fails leaves it good. It returns the
// refusal if another has used it first. It comes before the transaction's other locks.
func (p *Proof) Use(ctx context.Context, tx *postgres.Tx, refusal error) error {
	used, err := tx.Exec(ctx, `DELETE FROM one_time_secrets WHERE name = $1 AND secret = $2`, p.Name, p.Secret)
	if err == nil && used.RowsAffected() == 0 {
		return refusal
	}
	return err
}

// Spend is Use in a transaction of its own.
func (s *Store) Spend(ctx context.Context, p *Proof, refusal error) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error { return p.Use(ctx, tx, refusal) })
}

// Digits returns the secret, for a person to type, that a random nonce stands for.
func (s *Store) Digits(nonce string, n int) string {
	number, _ := strconv.ParseUint(s.Digest("digits " + nonce)[:16], 16, 64) // it is hex
	return fmt.Sprintf("%020d", number)[20-n:]
}

// eraser takes away the links that were mailed to a deleted user.
func (s *Store) eraser() feature.Eraser {
	const ofUser = ` FROM one_time_secrets WHERE user_id > 0 AND user_id = `
	return feature.Eraser{
		Name: "mailed links", Find: `SELECT user_id` + ofUser + `$user`,
		Erase: func(ctx context.Context, userID int64, _ []int64) error {
			_, err := s.db.Exec(ctx, `DELETE`+ofUser+`$1`, userID)
			return err
		},
	}
}

type purgeJob struct{}

func (purgeJob) Kind() string { return "secret.purge" }
