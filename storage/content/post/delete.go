package post

import (
	"cmp"
	"context"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/act"
	"github.com/renao-social/renao/storage/image"
	"github.com/renao-social/renao/storage/moderation"
	"github.com/renao-social/renao/storage/user"
)

// Delete erases a post, and returns its author's id. Deleting it again succeeds.
func (s *Store) Delete(ctx context.Context, caller access.Caller, id int64) (authorID int64, err error) {
	if err = cmp.Or(caller.Known(), mayExist(id)); err != nil {
		return 0, err
	}
	err = s.db.WriteTo(ctx, Row(id), func(ctx context.Context, tx *storage.Tx) (err error) {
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
			moderation.Record(tx, caller, moderation.Deed{Action: moderation.RemovePost, UserID: authorID, SubjectID: id})
		}
		return nil
	})
	return authorID, err
}

func (s *Store) erase(ctx context.Context, tx *storage.Tx, id, authorID int64) error {
	imageIDs, err := storage.IDs(ctx, tx, `SELECT unnest(image_ids) FROM posts WHERE id = $1`, id)
	if err != nil {
		return err
	}
	const erased = `title = NULL, body = '', image_ids = '{}', place_id = 0, pinned_at = NULL, featured_at = NULL, deleted_at = clock_timestamp()`
	if _, err := s.change(ctx, tx, act.DeletedPost, id, erased, `true`); err != nil {
		return err
	}
	return cmp.Or(s.retire(ctx, tx, id), image.Replace(ctx, tx, "", authorID, imageIDs, nil))
}

// Traces are a deleted user's posts and bookmarks, and the posts that they follow.
func (s *Store) Traces() []user.Trace {
	return []user.Trace{{
		Name: "posts", Find: `SELECT id FROM posts WHERE author_id = gone.id AND deleted_at IS NULL ORDER BY created_at DESC`,
		Erase: user.OneByOne(func(ctx context.Context, userID, id int64) error {
			_, err := s.Delete(ctx, access.Caller{UserID: userID}, id)
			return err
		}),
	}, s.Bookmarks.Trace(), s.Followers.Trace()}
}
