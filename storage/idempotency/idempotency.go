// Package idempotency makes a mutation that creates something safe to retry. The key is stored in
// the mutation's own transaction, so it is used up exactly when the mutation has happened.
package idempotency

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"time"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/jobs"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/text"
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

// Once runs create, which returns a number that names what it made. If an earlier call with this key
// has committed, it returns that call's number instead. It must come first in the transaction: a
// concurrent call with the same key waits here.
func Once(ctx context.Context, tx *storage.Tx, call Call, create func() (int64, error)) (int64, error) {
	if call.Key == nil {
		return create()
	}
	if err := text.Key(field, *call.Key); err != nil {
		return 0, err
	}
	input, err := json.Marshal(call.Input)
	if err != nil {
		return 0, err
	}
	hash := sha256.Sum256(input)

	var firstHash []byte
	var result int64
	err = tx.QueryRow(ctx, `
		INSERT INTO idempotency_keys AS k (caller_id, mutation, key, input_hash, expires_at)
		VALUES ($1, $2, $3, $4, CASE WHEN NOT $5 THEN now() + interval '24 hours' END)
		ON CONFLICT (caller_id, mutation, key) DO UPDATE SET result = k.result
		RETURNING input_hash, result`,
		call.CallerID, call.Mutation, *call.Key, hash[:], call.MovesMoney).Scan(&firstHash, &result)
	switch {
	case err != nil:
		return 0, err
	case !bytes.Equal(firstHash, hash[:]):
		return 0, problem.In(field, problem.IdempotencyConflict, "This idempotencyKey was already used with other input.")
	case result != 0:
		return result, nil
	}

	if result, err = create(); err != nil {
		return 0, err
	}
	_, err = tx.Exec(ctx, `UPDATE idempotency_keys SET result = $4 WHERE (caller_id, mutation, key) = ($1, $2, $3)`,
		call.CallerID, call.Mutation, *call.Key, result)
	return result, err
}

type purgeJob struct{}

func (purgeJob) Kind() string { return "idempotency.purge" }

// RegisterJobs has expired keys deleted.
func RegisterJobs(registry *jobs.Registry, db *storage.DB) {
	jobs.Periodic[purgeJob](registry, time.Minute, func(ctx context.Context) error {
		return db.PurgeExpired(ctx, "idempotency_keys")
	})
}
