package wallet

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/loop"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
)

// A listing of the ledger waits so long for the postings that are under way, and looks so often.
const settleTimeout, settleInterval = 3 * time.Second, 5 * time.Millisecond

// Filter picks the entries of a kind with From <= time < To. A zero field picks all.
type Filter struct {
	From, To *time.Time
	Kind     Kind
}

// Ledger lists the entries of all wallets by time, for the admin token. It has every entry that was committed
// before the call, and no entry will ever commit behind one that it has listed.
func (s *Store) Ledger(ctx context.Context, caller auth.Caller, f Filter, r page.Request) (page.Page[*Entry], error) {
	if err := policy.RequireOperator(caller); err != nil {
		return page.Page[*Entry]{}, err
	}
	if f.From != nil && f.To != nil && f.To.Before(*f.From) {
		return page.Page[*Entry]{}, problem.In("to", problem.BadUserInput, "to must not be before from.")
	}
	until, err := s.settle(ctx)
	if err != nil {
		return page.Page[*Entry]{}, err
	}
	if f.To != nil && f.To.Before(until) {
		until = *f.To
	}
	after, afterID := r.After.Time(), r.After.ID
	if f.From != nil && f.From.After(after) {
		after, afterID = *f.From, 0
	}
	wanted := kinds
	if f.Kind != "" {
		wanted = []Kind{f.Kind}
	}
	entries, err := postgres.Collect[Entry](ctx, s.db, `
		SELECT e.* FROM unnest($1::text[]) AS wanted (kind), LATERAL (
			SELECT `+entryColumns+` FROM ledger_entries
			WHERE account_kind = 'wallet' AND kind = wanted.kind AND (created_at, id) > ($2, $3) AND created_at < $4
			ORDER BY created_at, id LIMIT $5) AS e
		ORDER BY created_at, id LIMIT $5`, wanted, after, afterID, until, r.Limit())
	return page.Of(r, entries), err
}

// writersSQL selects the transactions that have begun to write entries. Each took that lock before it read the horizon.
const writersSQL = `
	SELECT coalesce(array_agg(virtualtransaction), '{}') FROM pg_locks
	WHERE relation = 'ledger_entries'::regclass AND mode = 'RowExclusiveLock'
	  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`

// settle returns a time before which the ledger is final. It raises the horizon to now, which keeps new postings
// from being older, and waits for those that are under way. Writers wait for nothing.
func (s *Store) settle(ctx context.Context) (horizon time.Time, _ error) {
	var writers []string
	var statements pgx.Batch
	statements.Queue(`SELECT pg_advisory_xact_lock(hashtext('ledger_horizon'), 0)`)
	statements.Queue(`
		SELECT ` + page.TimeSQL(`setval('ledger_horizon',
			greatest(last_value + 1, `+page.RankSQL("clock_timestamp()")+`))`) + `
		FROM ledger_horizon`).QueryRow(func(row pgx.Row) error { return row.Scan(&horizon) })
	statements.Queue(writersSQL).QueryRow(func(row pgx.Row) error { return row.Scan(&writers) })
	err := s.db.Send(ctx, &statements)
	for deadline := time.Now().Add(settleTimeout); err == nil && len(writers) > 0; {
		if !loop.Sleep(ctx, settleInterval) || time.Now().After(deadline) {
			return horizon, cmp.Or(ctx.Err(), problem.Busy)
		}
		err = s.db.QueryRow(ctx, writersSQL+` AND virtualtransaction = ANY ($1)`, writers).Scan(&writers)
	}
	return horizon, err
}

// Totals is where all money has come from, and where it is. Credited is the sum of the others.
type Totals struct {
	Credited, Debited, Forfeited, Spent, InWallets, InPackets int64
}

// totalsSQL takes what has entered and left from the ledger, and the rest from the balances.
const totalsSQL = `
	SELECT * FROM (
		SELECT coalesce(-sum(amount) FILTER (WHERE kind = 'CREDIT'), 0) AS credited,
		       coalesce(sum(amount) FILTER (WHERE kind = 'DEBIT'), 0) AS debited,
		       coalesce(sum(amount) FILTER (WHERE kind = 'FORFEITED'), 0) AS forfeited
		FROM ledger_entries WHERE account_kind = 'outside'
	) AS moved, (
		SELECT coalesce(sum(balance) FILTER (WHERE kind = 'operator'), 0) AS spent,
		       coalesce(sum(balance) FILTER (WHERE kind = 'wallet'), 0) AS in_wallets,
		       coalesce(sum(balance) FILTER (WHERE kind = 'escrow'), 0) AS in_packets
		FROM accounts
	) AS held`

// Totals returns those of one moment, for the admin token.
func (s *Store) Totals(ctx context.Context, caller auth.Caller) (*Totals, error) {
	if err := policy.Require(ctx, s.db, caller, policy.Administer); err != nil {
		return nil, err
	}
	rows, _ := s.db.Query(ctx, totalsSQL)
	return pgx.CollectOneRow(rows, pgx.RowToAddrOfStructByPos[Totals])
}
