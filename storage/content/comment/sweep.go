package comment

import (
	"context"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/subject"
)

const deletedPosts outbox.Queue[int64] = "comment.sweep"

// sweep erases the comments of deleted posts, which nobody can see or change any more.
func (s *Store) sweep(
	ctx context.Context, tx *postgres.Tx, postIDs []int64, budget int,
) (left outbox.Left[int64], _ error) {
	swept, err := postgres.IDs(ctx, tx, `
		UPDATE comments SET deleted = true, listed = false, body = ''
		WHERE id = ANY (ARRAY(
			SELECT c.id FROM unnest($1::bigint[]) AS post (id),
			LATERAL (SELECT id FROM comments WHERE post_id = post.id AND NOT deleted
				ORDER BY created_at LIMIT $2) AS c LIMIT $2))
		RETURNING id`, postIDs, budget)
	if err != nil || len(swept) == 0 {
		return left, err
	}
	s.cache.Invalidate(tx, swept...)
	s.events.Record(tx, xslices.Map(swept, func(id int64) subject.Event {
		return subject.Event{Verb: subject.Deleted, Subject: subject.Comment.Ref(id)}
	})...)
	if len(swept) == budget {
		left.Waiting = postIDs
	}
	return left, s.reactions.Retire(ctx, tx, subject.Comment, swept...)
}

// erasers take away a deleted user's comments, except those under a deleted post, which sweep erases.
func (s *Store) erasers() []feature.Eraser {
	return []feature.Eraser{{
		Name: "comments",
		Find: `
			SELECT id FROM comments WHERE author_id = $user AND author_id > 0 AND NOT deleted
			  AND (SELECT deleted_at FROM posts WHERE posts.id = post_id) IS NULL`,
		Erase: feature.OneByOne(func(ctx context.Context, userID, id int64) error {
			_, err := s.Delete(ctx, auth.Caller{UserID: userID}, id)
			return err
		}),
	}}
}
