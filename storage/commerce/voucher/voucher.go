// Package voucher owns vouchers and their orders.
//
// A user has at most one order of a voucher, and has paid for it in the same transaction. A voucher is
// never oversold, and within its window never refused to one who can pay while stock is left. An order is
// redeemed or refunded at most once, and never both.
package voucher

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/commerce/stock"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/content/place"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/idempotency"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

const (
	// Topic is that of the notices that a voucher was bought, or its sale ended.
	Topic = "buyers"

	maxName = 100
)

// Terms are what an admin sets. A nil bound is none.
type Terms struct {
	PlaceID          int64
	Name             string
	Price, FaceValue int64
	Stock            *int64
	StartsAt, EndsAt *time.Time
}

// Voucher never changes. How many are sold is the count of its state, from which EndedAt reads an early end.
type Voucher struct {
	ID int64
	Terms
	CreatedAt time.Time
}

// Facts returns what the policy needs to know of it.
func (v *Voucher) Facts() subject.Facts {
	return subject.Facts{Ref: subject.Voucher.Ref(v.ID)}
}

// Store reads and writes vouchers.
type Store struct {
	db       *postgres.DB
	events   *subject.Events
	places   *place.Store
	wallets  *wallet.Store
	vouchers cache.Cache[int64, Voucher]
	buyers   *stock.Stock[Key, Outcome]
}

// NewStore returns the store.
func NewStore(core *feature.Core, events *subject.Events, places *place.Store, wallets *wallet.Store) *Store {
	s := &Store{db: core.DB, events: events, places: places, wallets: wallets}
	s.vouchers = cache.New(core.Redis, cache.Config[int64, Voucher]{
		Name: "voucher", Lifetime: time.Hour, LocalSize: 10_000, Load: s.load,
	})
	s.buyers = stock.New(core.DB, core.Mirrors.Add(mirror.Kind{
		Name:    Topic,
		Head:    `SELECT ` + headSQL + ` FROM vouchers WHERE id = ask.id`,
		Has:     `SELECT true FROM voucher_orders WHERE voucher_id = ask.id AND user_id = ask.member`,
		Members: `SELECT user_id FROM voucher_orders WHERE voucher_id = $1`,
		Live:    true,
	}), Over, s.apply)
	return s
}

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts {
	return feature.Parts{
		Exports: exports,
		Checks:  s.checks(), Topics: map[string]mirror.ReadFunc{Topic: s.States}, Erasers: s.erasers(),
	}
}

// Get returns the voucher for each id, or nil.
func (s *Store) Get(ctx context.Context, ids []int64) ([]*Voucher, error) {
	return s.vouchers.Get(ctx, ids...)
}

func (s *Store) load(ctx context.Context, ids []int64) (map[int64]*Voucher, error) {
	found, err := postgres.Collect[Voucher](ctx, s.db, `
		SELECT id, place_id, name, price, face_value, stock, starts_at, ends_at, created_at FROM vouchers
		WHERE id = ANY ($1)`, ids)
	return xslices.KeyBy(found, func(v *Voucher) int64 { return v.ID }), err
}

// States returns how many of each voucher are sold, and whether the ask's member has one.
func (s *Store) States(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.buyers.Read(ctx, asks)
}

const (
	ofPlaceSQL  = `SELECT id AS rank, id FROM vouchers WHERE place_id = ask.id AND place_id > 0`
	notEndedSQL = `CASE WHEN ended_at IS NULL THEN coalesce(ends_at, 'infinity') END > statement_timestamp()`
)

// OfPlaces lists each place's vouchers, the newest first.
func (s *Store) OfPlaces(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	return page.Lists{Rows: ofPlaceSQL}.Read(ctx, s.db, asks)
}

// OnSale is OfPlaces without those that are over or sold out.
func (s *Store) OnSale(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	const rows = ofPlaceSQL + ` AND ` + notEndedSQL + ` AND sold IS DISTINCT FROM stock`
	return page.Lists{Rows: rows}.Read(ctx, s.db, asks)
}

func (t Terms) check() error {
	switch {
	case t.Stock != nil && *t.Stock < 1:
		return problem.In("stock", problem.Outside(1, math.MaxInt32),
			"stock must be at least 1. Leave it out for no limit.")
	case t.StartsAt != nil && t.EndsAt != nil && !t.EndsAt.After(*t.StartsAt):
		return problem.In("endsAt", problem.Invalid.Because("ENDS_BEFORE_START"), "endsAt must be after startsAt.")
	}
	return cmp.Or(
		text.Required("name", t.Name, maxName),
		wallet.CheckAmount("price", t.Price), wallet.CheckAmount("faceValue", t.FaceValue),
		checkTime("startsAt", t.StartsAt), checkTime("endsAt", t.EndsAt))
}

func checkTime(field string, at *time.Time) error {
	if at != nil && (at.Year() < 1970 || at.Year() > 9998) {
		return problem.In(field, problem.Invalid.Because("BAD_TIME"),
			"%s must be in the years 1970 to 9998. Leave it out for no limit.", field)
	}
	return nil
}

// Create puts a voucher on sale, for an admin, and returns its id.
func (s *Store) Create(ctx context.Context, caller auth.Caller, t Terms, idempotencyKey *string) (id int64, err error) {
	if err := cmp.Or(policy.Require(ctx, s.db, caller, policy.Administer), t.check()); err != nil {
		return 0, err
	}
	instant := func(at *time.Time) int64 { return cmp.Or(at, new(time.Time)).UnixMicro() }
	call := idempotency.Call{
		CallerID: caller.UserID, Mutation: "createVoucher", Key: idempotencyKey,
		Input: []any{t.PlaceID, t.Name, t.Price, t.FaceValue, t.Stock, instant(t.StartsAt), instant(t.EndsAt)},
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) (err error) {
		id, err = idempotency.Once(ctx, tx, call, func() (id int64, _ error) {
			if err := place.Lock(ctx, tx, "placeId", t.PlaceID); err != nil {
				return 0, err
			}
			err := tx.QueryRow(ctx, `
				INSERT INTO vouchers (place_id, name, price, face_value, stock, starts_at, ends_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7) RETURNING id`,
				t.PlaceID, text.OneLine(t.Name), t.Price, t.FaceValue, t.Stock, t.StartsAt, t.EndsAt).Scan(&id)
			wallet.Open(tx.Last(), wallet.Operator(id))
			return id, err
		})
		return err
	})
	return id, err
}
