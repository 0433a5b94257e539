package reaction

import (
	"context"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Checks returns the audit's checks on likes.
func (s *Store) Checks() []audit.Check {
	return append(s.Roster.Checks(),
		audit.Rows{
			Name: "likes received", Noun: "user", Table: "likes_received", Key: "user_id", Whole: true,
			Wrong: `
				SELECT coalesce(user_id, owner_id), format('the total is %s, and the counts add up to %s', coalesce(count::text, 'missing'), coalesce(actual, 0))
				FROM likes_received
				FULL JOIN (SELECT owner_id, sum(count) AS actual FROM like_subjects WHERE NOT retired GROUP BY owner_id) AS summed ON owner_id = user_id
				WHERE coalesce(user_id, owner_id) BETWEEN $1::bigint AND $2::bigint AND count IS DISTINCT FROM coalesce(actual, 0)`,
			Repair: s.received.Recount(
				`INSERT INTO likes_received AS r (user_id) VALUES ($1) ON CONFLICT (user_id) DO UPDATE SET version = r.version`,
				`UPDATE likes_received SET version = version + 1,
					count = (SELECT coalesce(sum(count), 0) FROM like_subjects WHERE owner_id = $1 AND NOT retired)
				WHERE user_id = $1`),
		}.On(s.db))
}

// Reopen makes a subject's counter where the audit has found it missing. The next check counts into it.
func (s *Store) Reopen(ctx context.Context, tx *postgres.Tx, kind Kind, id, ownerID int64, retired bool) error {
	_, err := tx.Exec(ctx, `INSERT INTO like_subjects (id, kind, owner_id, retired) VALUES ($1, $2, $3, $4)`, id, kind, ownerID, retired)
	return err
}
