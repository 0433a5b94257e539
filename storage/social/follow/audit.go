package follow

import (
	"fmt"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/mirror"
)

// Checks returns the audit's checks on follows.
func (s *Store) Checks() []audit.Check {
	return []audit.Check{s.countCheck("following", "follower_id", s.following), s.countCheck("follower", "followee_id", s.followers)}
}

// countCheck holds one of a user's two counts to the follows that have the user in that column.
func (s *Store) countCheck(side, column string, m *mirror.Mirror) audit.Check {
	return audit.Rows{
		Name: side + " counts", Noun: "user", Table: "users", Key: "id",
		Wrong: fmt.Sprintf(`
			SELECT id, concat('the count is ', coalesce(stored::text, 'missing'), ', and there are ', actual, ' follows')
			FROM (SELECT id, (SELECT %s_count FROM follow_counts WHERE user_id = id) AS stored,
			             (SELECT count(*) FROM follows WHERE %s = id AND followed_at > '-infinity') AS actual
			      FROM users WHERE id BETWEEN $1 AND $2) AS counted
			WHERE stored IS DISTINCT FROM actual`, side, column),
		Repair: m.Recount(
			`INSERT INTO follow_counts AS c (user_id) VALUES ($1) ON CONFLICT (user_id) DO UPDATE SET stamped_at = c.stamped_at`,
			fmt.Sprintf(`
				UPDATE follow_counts SET %[1]s_version = %[1]s_version + 1,
					%[1]s_count = (SELECT count(*) FROM follows WHERE %[2]s = $1 AND followed_at > '-infinity')
				WHERE user_id = $1`, side, column)),
	}.On(s.db)
}
