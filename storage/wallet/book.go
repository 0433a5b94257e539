package wallet

import (
	"context"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
)

// Account names a place where money can be.
type Account struct {
	Kind    string
	OwnerID int64
}

// Of returns a user's wallet.
func Of(userID int64) Account { return Account{"wallet", userID} }

// Escrow returns the account that holds a packet's unclaimed money.
func Escrow(packetID int64) Account { return Account{"escrow", packetID} }

// outside is where money comes from and goes to. It has entries, but no row and no balance.
var outside = Account{Kind: "outside"}

// Open makes a new, empty account.
func Open(statements *pgx.Batch, account Account) {
	statements.Queue(`INSERT INTO accounts (kind, owner_id) VALUES ($1, $2)`, account.Kind, account.OwnerID)
}

type lockedAccount struct {
	Account
	Version, Balance int64
}

type line struct {
	account Account
	*Entry
}

// Book is one posting in the making, on accounts that its transaction has locked.
type Book struct {
	accounts map[Account]*lockedAccount
	lines    []line
}

// Lock runs the statements, if any, and then locks the accounts, in one round trip. Accounts come
// last in the order of locks, so a transaction calls it once.
func Lock(ctx context.Context, tx *storage.Tx, statements *pgx.Batch, accounts ...Account) (*Book, error) {
	b := &Book{accounts: make(map[Account]*lockedAccount, len(accounts))}
	storage.QueueEach(statements, func(row *lockedAccount) { b.accounts[row.Account] = row }, `
		SELECT a.kind, a.owner_id, a.version, a.balance
		FROM unnest($1::text[], $2::bigint[]) AS wanted (kind, owner_id)
		JOIN accounts a ON (a.kind, a.owner_id) = (wanted.kind, wanted.owner_id)
		ORDER BY a.kind, a.owner_id FOR NO KEY UPDATE OF a`,
		storage.Column(accounts, func(a Account) string { return a.Kind }),
		storage.Column(accounts, func(a Account) int64 { return a.OwnerID }))
	return b, tx.Send(ctx, statements)
}

// Balance returns what a locked account holds after the entries so far, and whether it exists.
func (b *Book) Balance(account Account) (int64, bool) {
	if row := b.accounts[account]; row != nil {
		return row.Balance, true
	}
	return 0, false
}

// Post adds an entry. Its ID and time are set once the book has been saved.
func (b *Book) Post(account Account, kind Kind, amount, packetID int64) *Entry {
	entry := &Entry{OwnerID: account.OwnerID, Kind: kind, Amount: amount, PacketID: packetID}
	if account != outside {
		row := b.accounts[account]
		row.Version, row.Balance = row.Version+1, row.Balance+amount
		entry.Version, entry.BalanceAfter = row.Version, row.Balance
	}
	b.lines = append(b.lines, line{account, entry})
	return entry
}

// Save runs the statements, if any, and writes the posting, in one round trip.
func (b *Book) Save(ctx context.Context, tx *storage.Tx, statements *pgx.Batch) error {
	type place struct {
		Account
		Version int64
	}
	var sum int64
	entries := make(map[place]*Entry, len(b.lines))
	var changed []*lockedAccount
	for _, l := range b.lines {
		sum += l.Amount
		entries[place{l.account, l.Version}] = l.Entry
		if row := b.accounts[l.account]; row != nil && row.Version == l.Version {
			changed = append(changed, row)
		}
	}
	if sum != 0 {
		return fmt.Errorf("a posting sums to %d", sum)
	}

	statements.Queue(`
		UPDATE accounts SET version = new.version, balance = new.balance
		FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::bigint[]) AS new (kind, owner_id, version, balance)
		WHERE (accounts.kind, accounts.owner_id) = (new.kind, new.owner_id)`,
		storage.Column(changed, func(a *lockedAccount) string { return a.Kind }),
		storage.Column(changed, func(a *lockedAccount) int64 { return a.OwnerID }),
		storage.Column(changed, func(a *lockedAccount) int64 { return a.Version }),
		storage.Column(changed, func(a *lockedAccount) int64 { return a.Balance }))
	storage.QueueEach(statements, func(row *struct {
		Account
		Version, ID int64
		CreatedAt   time.Time
	}) {
		if entry := entries[place{row.Account, row.Version}]; entry != nil {
			entry.ID, entry.CreatedAt = row.ID, row.CreatedAt
		}
	}, `WITH posting AS (SELECT nextval('ledger_postings') AS id)
		INSERT INTO ledger_entries (posting, account_kind, owner_id, version, kind, amount, balance_after, packet_id)
		SELECT posting.id, account_kind, owner_id, coalesce(nullif(version, 0), posting.id), kind, amount,
		       CASE WHEN version > 0 THEN balance END, nullif(packet_id, 0)
		FROM posting, unnest($1::text[], $2::bigint[], $3::bigint[], $4::text[], $5::bigint[], $6::bigint[], $7::bigint[])
		     AS line (account_kind, owner_id, version, kind, amount, balance, packet_id)
		RETURNING account_kind, owner_id, version, id, created_at`,
		storage.Column(b.lines, func(l line) string { return l.account.Kind }),
		storage.Column(b.lines, func(l line) int64 { return l.OwnerID }),
		storage.Column(b.lines, func(l line) int64 { return l.Version }),
		storage.Column(b.lines, func(l line) string { return string(l.Kind) }),
		storage.Column(b.lines, func(l line) int64 { return l.Amount }),
		storage.Column(b.lines, func(l line) int64 { return l.BalanceAfter }),
		storage.Column(b.lines, func(l line) int64 { return l.PacketID }))
	return tx.Send(ctx, statements)
}
