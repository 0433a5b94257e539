package block

import "github.com/renao-social/renao/storage/core/audit"

// Checks returns the audit's checks on blocks.
func (s *Store) Checks() []audit.Check {
	return []audit.Check{
		audit.Rows{
			Name: "block counts", Noun: "user", Table: "users", Key: "id",
			Wrong: `
				SELECT id, format('the count is %s, and there are %s blocks', stored, actual)
				FROM (SELECT id, coalesce((SELECT count FROM block_counts WHERE user_id = id), 0) AS stored,
				             (SELECT count(*) FROM blocks WHERE user_id = id) AS actual
				      FROM users WHERE id BETWEEN $1 AND $2) AS counted
				WHERE stored <> actual`,
			Repair: s.apart.Recount(
				`INSERT INTO block_counts AS c (user_id) VALUES ($1) ON CONFLICT (user_id) DO UPDATE SET version = c.version`,
				`UPDATE block_counts SET version = version + 1, count = (SELECT count(*) FROM blocks WHERE user_id = $1) WHERE user_id = $1`),
		}.On(s.db),
		audit.Rows{
			Name: "blocks", Noun: "user", Table: "blocks", Key: "user_id",
			Wrong: `
				SELECT user_id, format('the block with user %s holds only one way, was made by neither, or has left a follow', other_id)
				FROM blocks b WHERE user_id BETWEEN $1 AND $2
				  AND ((SELECT coalesce(b.blocked_at, blocked_at) FROM blocks WHERE user_id = b.other_id AND other_id = b.user_id) IS NULL
				       OR (SELECT true FROM follows WHERE follower_id = b.user_id AND followee_id = b.other_id))`,
		}.On(s.db),
	}
}
