package wallet

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/core/idempotency"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
)

// Transfer is money that enters or leaves the system.
type Transfer struct {
	UserID         int64
	Amount         int64
	IdempotencyKey string

	// Reference is the payment provider's id for it, or "".
	Reference string
}

const maxReference = 200

var errNoUser = problem.In("userId", problem.NotFound, "There is no user with that id.")

// Credit brings money into a wallet, and returns the version of the entry.
func (s *Store) Credit(ctx context.Context, caller auth.Caller, t Transfer) (int64, error) {
	return s.transfer(ctx, caller, t, "creditWallet", Credit, t.Amount)
}

// Debit takes money out of a wallet, and returns the version of the entry.
func (s *Store) Debit(ctx context.Context, caller auth.Caller, t Transfer) (int64, error) {
	return s.transfer(ctx, caller, t, "debitWallet", Debit, -t.Amount)
}

func (s *Store) transfer(
	ctx context.Context, caller auth.Caller, t Transfer, mutation string, kind Kind, change int64,
) (int64, error) {
	err := cmp.Or(policy.RequireOperator(caller), CheckAmount("amount", t.Amount),
		text.Optional("reference", t.Reference, maxReference))
	if err != nil {
		return 0, err
	}
	if t.UserID == 0 {
		return 0, errNoUser
	}
	call := idempotency.Call{
		Mutation: mutation, Key: &t.IdempotencyKey, Input: []any{t.UserID, t.Amount}, MovesMoney: true,
	}
	if t.Reference != "" {
		call.Input = append(call.Input, t.Reference)
	}
	var version int64
	row := postgres.Row{Table: "accounts", ID: t.UserID}
	err = s.db.WriteTo(ctx, row, func(ctx context.Context, tx *postgres.Tx) (err error) {
		version, err = idempotency.Once(ctx, tx, call, func() (int64, error) {
			book, err := s.Lock(ctx, tx, new(pgx.Batch), Of(t.UserID))
			if err != nil {
				return 0, err
			}
			switch balance, exists := book.Balance(Of(t.UserID)); {
			case !exists:
				return 0, errNoUser
			case balance+change < 0:
				return 0, Insufficient("amount", balance)
			case kind == Credit && balance+change > MaxAmount:
				return 0, problem.In("amount", problem.LimitReached.Because("WALLET_FULL"),
					"A credit can't take a balance past %d.", MaxAmount)
			}
			book.reference = t.Reference
			book.Post(outside, kind, -change, 0)
			entry := book.Post(Of(t.UserID), kind, change, 0)
			return entry.Version, book.Save(ctx, new(pgx.Batch))
		})
		return err
	})
	return version, err
}

// Insufficient refuses an amount that a wallet does not hold.
func Insufficient(field string, balance int64) error {
	return problem.In(field, problem.InsufficientFunds, "The wallet holds only %d.", balance)
}

// Close empties a user's wallet for good, and holds its lock until tx ends. Money in it goes to the
// operator if it is forfeited, and is otherwise a refusal.
func (s *Store) Close(ctx context.Context, tx *postgres.Tx, userID int64, forfeit bool) error {
	book, err := s.Lock(ctx, tx, new(pgx.Batch), Of(userID))
	if err != nil {
		return err
	}
	tx.Last().Queue(`UPDATE accounts SET closed = true WHERE kind = 'wallet' AND owner_id = $1`, userID)
	switch balance, _ := book.Balance(Of(userID)); {
	case balance == 0:
		return nil
	case !forfeit:
		return problem.In("forfeitBalance", problem.NotAllowed.Because("BALANCE_LEFT"),
			"The wallet still holds %d. Have it paid out, or give it up with forfeitBalance.", balance)
	default:
		book.Post(outside, Forfeited, balance, 0)
		book.Post(Of(userID), Forfeited, -balance, 0)
		return book.Save(ctx, new(pgx.Batch))
	}
}
