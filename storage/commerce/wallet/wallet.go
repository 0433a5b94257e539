// Package wallet owns the accounts and the ledger. Money is whole minor units.
//
// The ledger is double-entry and append-only: the entries of each posting sum to zero, a balance
// equals the sum of its account's entries, and no balance is below zero. Balances are never cached.
package wallet

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/pubsub"
	"github.com/renao-social/renao/storage/social/subject"
)

// MaxAmount bounds one amount, and a balance after a credit.
const MaxAmount = 1_000_000_000_000_000

// MaxBalance is where an account takes no more. It is far above what a credit allows, and far enough
// below the end of int64 that no entry can overflow and so fail the others in its batch.
const MaxBalance = 1000 * MaxAmount

// CheckAmount refuses an amount that can't be moved.
func CheckAmount(field string, amount int64) error {
	if amount < 1 || amount > MaxAmount {
		return problem.In(field, problem.Invalid.Because("BAD_AMOUNT"), "%s must be from 1 to %d.", field, MaxAmount)
	}
	return nil
}

// Wallet is a user's account.
type Wallet struct {
	UserID, Version, Balance int64
}

// Facts returns what the policy needs to know of it.
func (w *Wallet) Facts() subject.Facts {
	return subject.Facts{OwnerID: w.UserID, Visibility: subject.OwnerAndOperator}
}

// Kind says why money moved.
type Kind string

// The kinds of entry.
const (
	Credit          Kind = "CREDIT"
	Debit           Kind = "DEBIT"
	PacketSent      Kind = "RED_PACKET_SENT"
	PacketClaimed   Kind = "RED_PACKET_CLAIMED"
	PacketRefunded  Kind = "RED_PACKET_REFUNDED"
	VoucherBought   Kind = "VOUCHER_BOUGHT"
	VoucherRefunded Kind = "VOUCHER_REFUNDED"
	Forfeited       Kind = "FORFEITED"
)

var kinds = []Kind{Credit, Debit, PacketSent, PacketClaimed, PacketRefunded, VoucherBought, VoucherRefunded, Forfeited}

// EntryKey names an entry by the version that it gave its account.
type EntryKey struct {
	OwnerID, Version int64
}

// Entry is one line of an account.
type Entry struct {
	ID int64
	EntryKey
	Kind         Kind
	Amount       int64
	BalanceAfter int64
	PacketID     int64 // 0 where no packet is involved
	Reference    *string
	CreatedAt    time.Time
}

// Wallet returns the wallet as this entry left it.
func (e *Entry) Wallet() *Wallet {
	return &Wallet{UserID: e.OwnerID, Version: e.Version, Balance: e.BalanceAfter}
}

const (
	entryColumns  = `id, owner_id, version, kind, amount, balance_after, coalesce(packet_id, 0), reference, created_at`
	walletEntries = `SELECT ` + entryColumns + ` FROM ledger_entries WHERE account_kind = 'wallet' AND owner_id = $1`
)

// Store reads wallets, and moves money in and out of the system.
type Store struct {
	db       *postgres.DB
	bus      *pubsub.Bus
	currency string
}

// NewStore returns the store.
func NewStore(core *feature.Core, currency string) *Store {
	return &Store{db: core.DB, bus: core.Bus, currency: currency}
}

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts {
	return feature.Parts{
		Exports:   exports,
		Checks:    s.checks(),
		OpenUsers: func(statements *pgx.Batch, userIDs []int64) { Open(statements, xslices.Map(userIDs, Of)...) },
	}
}

// AdoptCurrency makes the store's currency the installation's, before a server starts. Once there is money it
// refuses another one, since every balance would change its meaning.
func (s *Store) AdoptCurrency(ctx context.Context) error {
	var stored string
	err := s.db.QueryRow(ctx, `
		UPDATE installation
		SET currency = CASE WHEN EXISTS (SELECT FROM ledger_entries WHERE account_kind = 'wallet')
		                    THEN coalesce(currency, $1) ELSE $1 END
		RETURNING currency`, s.currency).Scan(&stored)
	if err == nil && stored != s.currency {
		err = fmt.Errorf("RENAO_CURRENCY is %s, but the wallets already hold %s", s.currency, stored)
	}
	return err
}

// Currency returns the ISO 4217 code of all money here.
func (s *Store) Currency() string { return s.currency }

// Get returns the wallet of each user, or nil.
func (s *Store) Get(ctx context.Context, userIDs []int64) ([]*Wallet, error) {
	found, err := postgres.Collect[Wallet](ctx, postgres.With(s.db, postgres.GenericPlan), `
		SELECT owner_id, version, balance FROM accounts WHERE kind = 'wallet' AND owner_id = ANY ($1)`, userIDs)
	return xslices.Align(userIDs, found, func(w *Wallet) int64 { return w.UserID }), err
}

// Entries lists a wallet's entries, the newest first. Their rank is their version.
func (s *Store) Entries(ctx context.Context, userID int64, r page.Request) (page.Page[*Entry], error) {
	entries, err := postgres.Collect[Entry](ctx, s.db, walletEntries+` AND version < $2 ORDER BY version DESC LIMIT $3`,
		userID, r.Down().Rank, r.Limit())
	return page.Of(r, entries), err
}

// Entry returns the entry that gave a wallet that version.
func (s *Store) Entry(ctx context.Context, userID, version int64) (*Entry, error) {
	rows, _ := s.db.Query(ctx, walletEntries+` AND version = $2`, userID, version)
	return pgx.CollectOneRow(rows, pgx.RowToAddrOfStructByPos[Entry])
}
