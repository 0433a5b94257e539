package like

import "github.com/renao-social/renao/storage/audit"

// Checks returns the audit's checks on likes.
func (s *Store) Checks() []audit.Check {
	return []audit.Check{
		audit.Rows{
			Name: "like counts", Noun: "subject", Table: "like_subjects", Key: "id",
			Wrong: `
				SELECT id, format('its count is %s, and it has %s likes', count, actual)
				FROM like_subjects, LATERAL (SELECT count(*) AS actual FROM likes WHERE subject_id = id) AS counted
				WHERE id BETWEEN $1 AND $2 AND count <> actual`,
			Repair: s.likers.Recount(
				`SELECT FROM like_subjects WHERE id = $1 FOR NO KEY UPDATE`,
				`UPDATE like_subjects SET version = version + 1, count = (SELECT count(*) FROM likes WHERE subject_id = $1) WHERE id = $1`),
		}.On(s.db),
		audit.Orphans("likes", "subject", "likes", "subject_id", `SELECT true FROM like_subjects WHERE id = child.key`).On(s.db),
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
		}.On(s.db),
	}
}
