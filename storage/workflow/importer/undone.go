package importer

import (
	"context"

	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
)

// The conditions here say that a staged row would restore what a user has taken back. They read the tables that the
// triggers of 028_import.sql keep. Each first asks whether its table has any rows, which PostgreSQL does once for a
// statement, so that a first import pays nothing.

// deletedUserSQL holds even if the id has signed in anew since: the old account's rows are not for the new one.
func deletedUserSQL(externalID string) string {
	return `(EXISTS (SELECT FROM deleted_external_ids) AND (
		SELECT true FROM deleted_external_ids
		WHERE hash = external_id_hash((SELECT id_key FROM installation), ` + externalID + `)) IS NOT NULL)`
}

func deletedPostSQL(externalID string) string {
	return `((SELECT deleted_at FROM posts WHERE external_id = ` + externalID + `) IS NOT NULL)`
}

func unlikedSQL(userID, postID string) string {
	return `(EXISTS (SELECT FROM undone_likes) AND (
		SELECT true FROM undone_likes WHERE user_id = ` + userID + ` AND post_id = ` + postID + `) IS NOT NULL)`
}

func unfollowedSQL(followerID, followeeID string) string {
	return `(EXISTS (SELECT FROM undone_follows) AND (
		SELECT true FROM undone_follows
		WHERE follower_id = ` + followerID + ` AND followee_id = ` + followeeID + `) IS NOT NULL)`
}

// erasers take away the records of a deleted user's unlikes, and of their ended follows both ways. The hash of
// their external id keeps those rows out from then on.
func (s *Store) erasers() []feature.Eraser {
	eraser := func(name, table, own, other string) feature.Eraser {
		return feature.Eraser{
			Name: name, Find: `SELECT ` + other + ` FROM ` + table + ` WHERE ` + own + ` = $user AND ` + own + ` > 0`,
			Erase: func(ctx context.Context, userID int64, otherIDs []int64) error {
				return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
					_, err := tx.Exec(ctx, `
						DELETE FROM `+table+` WHERE `+own+` = $1 AND `+other+` = ANY ($2)`, userID, otherIDs)
					return err
				})
			},
		}
	}
	return []feature.Eraser{
		eraser("undone likes", "undone_likes", "user_id", "post_id"),
		eraser("undone follows", "undone_follows", "follower_id", "followee_id"),
		eraser("former followers", "undone_follows", "followee_id", "follower_id"),
	}
}
