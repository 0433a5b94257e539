package comment

import (
	"context"

	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

// standing counts the rows behind the count of the post or comment with that id.
func standing(id string) string {
	return `((SELECT count(*) FROM comments WHERE post_id = ` + id + ` AND NOT deleted)
	       + (SELECT count(*) FROM comments WHERE under_id = ` + id + ` AND listed AND answers_id > 0))`
}

// Checks returns the audit's checks on comments. They come before those on likes, which count into
// the rows that these restore. A deleted post's counts are not kept.
func (s *Store) Checks() []audit.Check {
	counts := func(name, noun, table, post string) audit.Check {
		return audit.Rows{
			Name: name, Noun: noun, Table: table, Key: "id",
			Wrong: `
				SELECT id, format('its count is %s, and there are %s', stored, actual)
				FROM (SELECT id, coalesce((SELECT count FROM comment_counts WHERE id = t.id), 0) AS stored, ` + standing("t.id") + ` AS actual
				      FROM ` + table + ` t WHERE id BETWEEN $1 AND $2 AND (SELECT deleted_at IS NULL FROM posts WHERE id = t.` + post + `)) AS counted
				WHERE stored <> actual`,
			Repair: s.counts.Recount(
				`SELECT FROM posts WHERE id = coalesce((SELECT post_id FROM comments WHERE id = $1), $1) FOR NO KEY UPDATE`,
				`INSERT INTO comment_counts AS c (id, version, count) VALUES ($1, 1, `+standing("$1")+`)
				ON CONFLICT (id) DO UPDATE SET version = c.version + 1, count = excluded.count`),
		}.On(s.db)
	}
	return []audit.Check{
		counts("comment counts", "post", "posts", "id"), counts("reply counts", "comment", "comments", "post_id"),
		audit.Rows{
			Name: "comments", Noun: "comment", Table: "comments", Key: "id",
			Wrong: `
				SELECT id, 'its like count is missing' FROM comments
				WHERE id BETWEEN $1 AND $2 AND (SELECT true FROM like_subjects s WHERE s.id = comments.id) IS NULL`,
			Repair: s.reopenLikes,
		}.On(s.db),
	}
}

func (s *Store) reopenLikes(ctx context.Context, id int64) error {
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		c, gone, err := lock(ctx, tx, id)
		if err != nil {
			return err
		}
		return s.likes.Reopen(ctx, tx, reaction.Comment, id, c.AuthorID, gone)
	})
}
