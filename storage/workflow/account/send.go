package account

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/riverqueue/river"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/ratelimit"
)

// message is named in stored jobs.
type message string

const (
	activation message = "activation"
	reset      message = "reset"
	code       message = "code"
	replaced   message = "replaced"
)

// sendJob holds no secret. Each attempt makes its own link, and a code is worked out from the nonce.
type sendJob struct {
	jobs.Outward
	Message message `json:"message"`
	To      string  `json:"to"`
	UserID  int64   `json:"user_id,omitempty"`
	Nonce   string  `json:"nonce,omitempty"`
}

func (sendJob) Kind() string { return "account.send" }

// chargeRecipient bounds what anyone can have sent to one mailbox or phone, and so the guesses at its codes.
func (s *Store) chargeRecipient(ctx context.Context, tx *postgres.Tx, to string) error {
	key := s.secrets.Digest(to)
	for _, allowance := range []ratelimit.Allowance{
		{Key: "sent:" + key, N: 5, Per: 15 * time.Minute},
		{Key: "sent-daily:" + key, N: 20, Per: 24 * time.Hour},
	} {
		wait, err := ratelimit.TakeIn(ctx, tx, allowance)
		if err != nil {
			return err
		}
		if wait > 0 {
			return problem.TooMany(wait, "Too many messages have been asked for to that address or number.")
		}
	}
	return nil
}

func (s *Store) send(ctx context.Context, job sendJob) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error { return s.enqueue(ctx, tx, job) })
}

// enqueue queues a message in tx, unless its recipient has had too many.
func (s *Store) enqueue(ctx context.Context, tx *postgres.Tx, job sendJob) error {
	if err := s.chargeRecipient(ctx, tx, job.To); err != nil {
		return err
	}
	jobs.Enqueue(tx, job)
	return nil
}

// deliver gives up once nobody is waiting for the message any more.
func (s *Store) deliver(ctx context.Context, job *river.Job[sendJob]) (err error) {
	args := job.Args
	age := time.Since(job.CreatedAt)
	switch {
	case args.Message == activation && age < activationLinks.Lifetime:
		err = s.mailActivation(ctx, args.UserID, args.To)
	case args.Message == reset && age < resetLinks.Lifetime:
		err = s.mailReset(ctx, args.To)
	case args.Message == replaced:
		err = s.mailReplaced(ctx, args.UserID, args.To)
	case args.Message == code && age < phoneCodes.Lifetime:
		err = s.sendCode(ctx, args.To, args.Nonce, job.CreatedAt)
	}
	if err != nil {
		err = errors.New(strings.ReplaceAll(err.Error(), job.Args.To, "the recipient"))
		s.log.Warn("a message could not be sent", "message", job.Args.Message, "attempt", job.Attempt, "error", err)
	}
	if job.Attempt >= job.MaxAttempts { // or the job, and with it the address, would be kept for days
		return nil
	}
	return err
}
