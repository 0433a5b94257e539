package comment

import (
	"context"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

const sweeper = "comment.sweep"

func deletedPosts(_ *postgres.Tx, acts []outbox.Act) []int64 {
	return outbox.Subjects(acts, outbox.DeletedPost)
}

// sweep erases the comments of deleted posts, which nobody can see or change any more.
func (s *Store) sweep(ctx context.Context, tx *postgres.Tx, postIDs []int64, budget int) (left outbox.Left[int64], _ error) {
	swept, err := postgres.IDs(ctx, tx, `
		UPDATE comments SET deleted = true, listed = false, body = ''
		WHERE id = ANY (ARRAY(
			SELECT c.id FROM unnest($1::bigint[]) AS post (id),
			LATERAL (SELECT id FROM comments WHERE post_id = post.id AND NOT deleted ORDER BY created_at LIMIT $2) AS c LIMIT $2))
		RETURNING id`, postIDs, budget)
	if err != nil || len(swept) == 0 {
		return left, err
	}
	s.cache.Invalidate(tx, swept...)
	s.acts.Record(tx, xslices.Map(swept, func(id int64) outbox.Act { return outbox.Act{Kind: outbox.DeletedComment, Subject: id} })...)
	if len(swept) == budget {
		left.Waiting = postIDs
	}
	return left, s.likes.Retire(ctx, tx, swept...)
}

// Traces are a deleted user's comments, but for those that the sweep of their post is to erase.
func (s *Store) Traces() []user.Trace {
	return []user.Trace{{
		Name: "comments",
		Find: `
			SELECT id FROM comments WHERE author_id = gone.id AND author_id > 0 AND NOT deleted
			  AND (SELECT deleted_at FROM posts WHERE posts.id = post_id) IS NULL`,
		Erase: user.OneByOne(func(ctx context.Context, userID, id int64) error {
			_, err := s.Delete(ctx, auth.Caller{UserID: userID}, id)
			return err
		}),
	}}
}
