package voucher

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/content/place"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

const maxStaff = 100

// SetStaff replaces a place's staff, for an admin. They are never cached, so the change holds at once.
func (s *Store) SetStaff(ctx context.Context, caller auth.Caller, placeID int64, userIDs []int64) error {
	if err := policy.Require(ctx, s.db, caller, policy.Administer); err != nil {
		return err
	}
	if len(userIDs) > maxStaff {
		return problem.In("userIds", problem.Invalid.Because("TOO_MANY").Max(maxStaff),
			"userIds may hold at most %d.", maxStaff)
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		if err := place.Lock(ctx, tx, "id", placeID); err != nil {
			return err
		}
		tx.Last().Queue(`DELETE FROM place_staff WHERE place_id = $1`, placeID)
		tx.Last().Queue(`INSERT INTO place_staff SELECT $1, unnest($2::bigint[])`, placeID, xslices.Distinct(userIDs))
		return user.CheckAllExist(ctx, tx, "userIds", userIDs)
	})
}

// Staff returns the ids of each place's.
func (s *Store) Staff(ctx context.Context, placeIDs []int64) ([][]int64, error) {
	rows, _ := s.db.Query(ctx, `
		SELECT ARRAY(SELECT user_id FROM place_staff WHERE place_id = ask.id ORDER BY user_id)
		FROM unnest($1::bigint[]) WITH ORDINALITY AS ask (id, place) ORDER BY place`, placeIDs)
	return pgx.CollectRows(rows, pgx.RowTo[[]int64])
}

// checkServesOrder refuses all but admins and the staff of an order's place.
func (s *Store) checkServesOrder(ctx context.Context, caller auth.Caller, id int64) error {
	found, err := s.Orders(ctx, []int64{id})
	if err != nil {
		return err
	}
	return policy.Check(ctx, s.db, caller, policy.Serve, cmp.Or(found[0], new(Order)).Facts())
}

// IsStaff reports whether a user works at any place.
func (s *Store) IsStaff(ctx context.Context, userID int64) (bool, error) {
	found, err := postgres.IDs(ctx, s.db,
		`SELECT user_id FROM place_staff WHERE user_id = $1 AND user_id > 0 LIMIT 1`, userID)
	return len(found) > 0, err
}

// OrderAtTill returns an order if the caller may redeem it, and otherwise nil. It refuses those who work nowhere.
func (s *Store) OrderAtTill(ctx context.Context, caller auth.Caller, id int64) (*Order, error) {
	var anyTill subject.Facts
	isStaff, err := s.IsStaff(ctx, caller.UserID)
	if isStaff {
		anyTill.Named = []int64{caller.UserID}
	}
	if err == nil {
		err = policy.Check(ctx, s.db, caller, policy.Serve, anyTill)
	}
	if err != nil {
		return nil, err
	}
	found, err := s.Orders(ctx, []int64{id})
	if found[0] == nil {
		return nil, err
	}
	if err := policy.Check(ctx, s.db, caller, policy.Serve, found[0].Facts()); !problem.Is(err, problem.Forbidden) {
		return found[0], err
	}
	return nil, nil
}

// erasers take a deleted user off every staff. Their orders stay, as the ledger does.
func (s *Store) erasers() []feature.Eraser {
	return []feature.Eraser{{
		Name: "places on a staff", Find: `SELECT place_id FROM place_staff WHERE user_id = $user AND user_id > 0`,
		Erase: func(ctx context.Context, userID int64, placeIDs []int64) error {
			_, err := s.db.Exec(ctx, `DELETE FROM place_staff WHERE user_id = $1 AND place_id = ANY ($2)`,
				userID, placeIDs)
			return err
		},
	}}
}
