// Package idempotency makes a mutation that creates something safe to retry. The key is stored in
// the mutation's own transaction, so it is used up exactly when the mutation has happened.
package idempotency

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
)

const field = "idempotencyKey"

// Call is one attempt at a mutation.
type Call struct {
	CallerID int64 // 0 for the admin token
	Mutation string
	Key      *string // nil: the caller does not ask for this protection

	// Input is compared, by the hash of its JSON, with that of the first attempt. The hash is stored
	// data: a later release may add to it only what earlier calls would leave out.
	Input []any

	// MovesMoney keeps the key for good. Others are kept for 24 hours.
	MovesMoney bool
}

// Claim is a call whose key has been checked, ready to be taken in a transaction.
type Claim struct {
	slot
	hash       [sha256.Size]byte
	movesMoney bool
}

// slot is the primary key of idempotency_keys.
type slot struct {
	CallerID      int64
	Mutation, Key string
}

// Claim returns nil for a call without a key.
func (c Call) Claim() (*Claim, error) {
	if c.Key == nil {
		return nil, nil
	}
	if err := text.Key(field, *c.Key); err != nil {
		return nil, err
	}
	input, err := json.Marshal(c.Input)
	return &Claim{slot{c.CallerID, c.Mutation, *c.Key}, sha256.Sum256(input), c.MovesMoney}, err
}

// Keys are the rows that one transaction has locked. Its methods take nil for a call without a key.
type Keys map[slot]*row

type row struct {
	slot
	Hash   []byte
	Result int64 // 0 while the key is unused

	changed bool
}

// Lock adds the taking of the keys to statements. It must come first in the transaction: a concurrent
// call with the same key waits here. The Keys are there once the statements have been sent.
func Lock(statements *pgx.Batch, claims ...*Claim) Keys {
	claims = slices.DeleteFunc(slices.Clone(claims), func(c *Claim) bool { return c == nil })
	keys := make(Keys, len(claims))
	if len(claims) == 0 {
		return keys
	}
	postgres.QueueEach(statements, func(r *row) { keys[r.slot] = r }, `
		INSERT INTO idempotency_keys AS k (caller_id, mutation, key, input_hash, expires_at)
		SELECT DISTINCT ON (1, 2, 3) caller_id, mutation, key, ''::bytea,
		    CASE WHEN NOT for_good THEN now() + interval '24 hours' END
		FROM unnest($1::bigint[], $2::text[], $3::text[], $4::boolean[]) AS c (caller_id, mutation, key, for_good)
		ORDER BY 1, 2, 3
		ON CONFLICT (caller_id, mutation, key) DO UPDATE SET result = k.result
		RETURNING caller_id, mutation, key, input_hash, result`,
		xslices.Map(claims, func(c *Claim) int64 { return c.CallerID }),
		xslices.Map(claims, func(c *Claim) string { return c.Mutation }),
		xslices.Map(claims, func(c *Claim) string { return c.Key }),
		xslices.Map(claims, func(c *Claim) bool { return c.movesMoney }))
	return keys
}

// Earlier returns the result of an earlier call with the claim's key, or 0 if there was none.
func (k Keys) Earlier(c *Claim) (int64, error) {
	if c == nil || k[c.slot].Result == 0 {
		return 0, nil
	}
	if !bytes.Equal(k[c.slot].Hash, c.hash[:]) {
		return 0, problem.In(field, problem.IdempotencyConflict,
			"This idempotencyKey was already used with other input.")
	}
	return k[c.slot].Result, nil
}

// Use records a number that names what the call has made.
func (k Keys) Use(c *Claim, result int64) {
	if c != nil {
		k[c.slot] = &row{slot: c.slot, Hash: c.hash[:], Result: result, changed: true}
	}
}

// Save stores the keys that were used, and frees those whose calls were refused.
func (k Keys) Save(statements *pgx.Batch) {
	const where = ` WHERE (caller_id, mutation, key) = ($1, $2, $3)`
	for _, r := range k {
		if r.changed {
			statements.Queue(`UPDATE idempotency_keys SET input_hash = $4, result = $5`+where,
				r.CallerID, r.Mutation, r.Key, r.Hash, r.Result)
		} else if r.Result == 0 {
			statements.Queue(`DELETE FROM idempotency_keys`+where, r.CallerID, r.Mutation, r.Key)
		}
	}
}

// Once is for a transaction with one call. It runs create, which returns a number that names what it
// made. If an earlier call with this key has committed, it returns that call's number instead.
func Once(ctx context.Context, tx *postgres.Tx, call Call, create func() (int64, error)) (int64, error) {
	claim, err := call.Claim()
	if err != nil {
		return 0, err
	}
	if claim == nil {
		return create()
	}
	var statements pgx.Batch
	keys := Lock(&statements, claim)
	if err := tx.Send(ctx, &statements); err != nil {
		return 0, err
	}
	if result, err := keys.Earlier(claim); err != nil || result != 0 {
		return result, err
	}
	result, err := create()
	keys.Use(claim, result)
	keys.Save(tx.Last())
	return result, err
}

type purgeJob struct{}

func (purgeJob) Kind() string { return "idempotency.purge" }

// Purge returns the job that deletes expired keys.
func Purge(db *postgres.DB) jobs.Handler { return jobs.Purge[purgeJob](db, "idempotency_keys") }
