package comment

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/content/modlog"
	"github.com/renao-social/renao/storage/content/post"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
)

var (
	errNoComment = problem.In("id", problem.NotFound, "There is no comment with that id.")
	errNotYours  = problem.In("id", problem.NotAllowed, "That is someone else's comment.")
)

// lock takes the post that holds a comment, and then reads the comment. Gone says that it is deleted, by
// itself or with its post.
func lock(ctx context.Context, tx *postgres.Tx, id int64) (c *Comment, gone bool, err error) {
	var statements pgx.Batch
	postgres.QueueEach(&statements, func(post *struct{ Deleted bool }) { gone = post.Deleted },
		`SELECT deleted_at IS NOT NULL FROM posts WHERE id = (SELECT post_id FROM comments WHERE id = $1) FOR NO KEY UPDATE`, id)
	postgres.QueueEach(&statements, func(found *Comment) { c = found }, `SELECT `+columns+` FROM comments WHERE id = $1`, id)
	if err := tx.Send(ctx, &statements); err != nil || c == nil {
		return nil, false, cmp.Or(err, errNoComment)
	}
	return c, gone || c.Deleted, nil
}

// Delete erases a comment, and returns it. Deleting it again succeeds, and changes nothing.
func (s *Store) Delete(ctx context.Context, caller auth.Caller, id int64) (deleted *Comment, err error) {
	if err := caller.Known(); err != nil || id == 0 {
		return nil, cmp.Or(err, errNoComment)
	}
	var postID int64
	if err := s.db.QueryRow(ctx, `SELECT coalesce((SELECT post_id FROM comments WHERE id = $1), 0)`, id).Scan(&postID); err != nil || postID == 0 {
		return nil, cmp.Or(err, errNoComment)
	}
	err = s.db.WriteTo(ctx, post.Row(postID), func(ctx context.Context, tx *postgres.Tx) (err error) {
		var gone bool
		if deleted, gone, err = lock(ctx, tx, id); err != nil {
			return err
		}
		switch may, err := caller.MayDelete(ctx, tx, deleted.AuthorID); {
		case err != nil:
			return err
		case !may && gone:
			return errNoComment
		case !may:
			return errNotYours
		}
		s.cache.Invalidate(tx, id, cmp.Or(deleted.ParentID, id))
		if err := s.uncount(ctx, tx, deleted, gone); err != nil || gone {
			return err
		}
		if err := s.erase(ctx, tx, deleted); err != nil {
			return err
		}
		if caller.UserID != deleted.AuthorID {
			modlog.Record(tx, caller, modlog.Deed{Action: modlog.RemoveComment, UserID: deleted.AuthorID, SubjectID: id})
		}
		return nil
	})
	return deleted, err
}

// uncount takes a comment out of its counts. If it was gone already it only reports them to their mirrors,
// which a repeated write owes in case the first one's node died.
func (s *Store) uncount(ctx context.Context, tx *postgres.Tx, c *Comment, gone bool) error {
	var reading, saving pgx.Batch
	counts := s.queueCounts(&reading, `SELECT unnest($1::bigint[])`, c.countedIn())
	if err := tx.Send(ctx, &reading); err != nil {
		return err
	}
	if !gone {
		s.acts.Record(tx, counts.move(c, -1)...)
	}
	s.saveCounts(tx, &saving, counts)
	return tx.Send(ctx, &saving)
}

func (s *Store) erase(ctx context.Context, tx *postgres.Tx, c *Comment) error {
	var statements pgx.Batch
	statements.Queue(`UPDATE comments SET deleted = true, body = '' WHERE id = $1`, c.ID)
	statements.Queue(`
		UPDATE comments c SET listed = NOT deleted OR coalesce((SELECT count > 0 FROM comment_counts WHERE id = c.id), false)
		WHERE id = ANY ($1)`, []int64{c.ID, c.ParentID})
	if err := tx.Send(ctx, &statements); err != nil {
		return err
	}
	s.acts.Record(tx, outbox.Act{Kind: outbox.DeletedComment, Subject: c.ID})
	return s.likes.Retire(ctx, tx, c.ID)
}
