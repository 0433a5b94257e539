package post

import (
	"context"
	"slices"

	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Checks returns the audit's checks on posts. They come before those on likes, which count into
// the rows that these restore.
func (s *Store) Checks() []audit.Check {
	return slices.Concat([]audit.Check{audit.Rows{
		Name: "posts", Noun: "post", Table: "posts", Key: "id",
		Wrong: `
			SELECT id, 'its like count is missing' FROM posts
			WHERE id BETWEEN $1 AND $2 AND (SELECT true FROM like_subjects s WHERE s.id = posts.id) IS NULL`,
		Repair: func(ctx context.Context, id int64) error {
			return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
				authorID, deleted, err := Lock(ctx, tx, id)
				if err != nil {
					return err
				}
				return s.likes.Reopen(ctx, tx, reaction.Post, id, authorID, deleted)
			})
		},
	}.On(s.db)}, s.Bookmarks.Checks(), s.Followers.Checks())
}
