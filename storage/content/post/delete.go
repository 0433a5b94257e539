package post

import (
	"cmp"
	"context"

	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/content/modlog"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

// Delete erases a post, and returns its author's id. Deleting it again succeeds.
func (s *Store) Delete(ctx context.Context, caller auth.Caller, id int64) (authorID int64, err error) {
	if err = cmp.Or(caller.Known(), mayExist(id)); err != nil {
		return 0, err
	}
	err = s.db.WriteTo(ctx, Row(id), func(ctx context.Context, tx *postgres.Tx) (err error) {
		var deleted bool
		if authorID, deleted, err = Lock(ctx, tx, id); err != nil {
			return err
		}
		switch may, err := caller.MayDelete(ctx, tx, authorID); {
		case err != nil:
			return err
		case !may && deleted:
			return errNoPost
		case !may:
			return errNotYours
		}
		s.cache.Invalidate(tx, id)
		tx.AfterCommit(s.forgetFront)
		if deleted {
			return nil
		}
		if err := s.erase(ctx, tx, id, authorID); err != nil {
			return err
		}
		if caller.UserID != authorID {
			modlog.Record(tx, caller, modlog.Deed{Action: modlog.RemovePost, UserID: authorID, SubjectID: id})
		}
		return nil
	})
	return authorID, err
}

func (s *Store) erase(ctx context.Context, tx *postgres.Tx, id, authorID int64) error {
	imageIDs, err := postgres.IDs(ctx, tx, `SELECT unnest(image_ids) FROM posts WHERE id = $1`, id)
	if err != nil {
		return err
	}
	const erased = `title = NULL, body = '', image_ids = '{}', place_id = 0, pinned_at = NULL, featured_at = NULL, deleted_at = clock_timestamp()`
	if _, err := s.change(ctx, tx, outbox.DeletedPost, id, erased, `true`); err != nil {
		return err
	}
	return cmp.Or(s.retire(ctx, tx, id), image.Replace(ctx, tx, "", authorID, imageIDs, nil))
}

// Traces are a deleted user's posts and bookmarks, and the posts that they follow.
func (s *Store) Traces() []user.Trace {
	return []user.Trace{{
		Name: "posts", Find: `SELECT id FROM posts WHERE author_id = gone.id AND deleted_at IS NULL ORDER BY created_at DESC`,
		Erase: user.OneByOne(func(ctx context.Context, userID, id int64) error {
			_, err := s.Delete(ctx, auth.Caller{UserID: userID}, id)
			return err
		}),
	}, s.Bookmarks.Trace(), s.Followers.Trace()}
}
