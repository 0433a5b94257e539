package comment

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/act"
	"github.com/renao-social/renao/storage/block"
	"github.com/renao-social/renao/storage/idempotency"
	"github.com/renao-social/renao/storage/like"
	"github.com/renao-social/renao/storage/moderation"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/post"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/text"
)

const maxBody = 5000

var (
	errNoSubject = problem.In("subjectId", problem.NotFound, "There is no post or comment with that id.")
	errNoComment = problem.In("id", problem.NotFound, "There is no comment with that id.")
	errNotYours  = problem.In("id", problem.NotAllowed, "That is someone else's comment.")
)

// thread is a locked post, and the comment in it that a write names, if it names one.
type thread struct {
	postID, postAuthorID int64
	comment              *Comment

	// gone says that what the write names is deleted, by itself or with its post.
	gone bool
}

// lock takes the post that is, or holds, the subject. It returns nil if there is none.
func lock(ctx context.Context, tx *storage.Tx, subjectID int64) (*thread, error) {
	t := &thread{}
	err := tx.QueryRow(ctx, `SELECT coalesce((SELECT post_id FROM comments WHERE id = $1), $1)`, subjectID).Scan(&t.postID)
	if err == nil {
		t.postAuthorID, t.gone, err = post.Lock(ctx, tx, t.postID)
	}
	if problem.Is(err, problem.NotFound) {
		return nil, nil
	}
	if err != nil || t.postID == subjectID {
		return t, err
	}
	found, err := storage.Collect[Comment](ctx, tx, `SELECT `+columns+` FROM comments WHERE id = $1`, subjectID)
	if err == nil {
		t.comment, t.gone = found[0], t.gone || found[0].Deleted
	}
	return t, err
}

// Create comments on a post, or answers a comment, and returns the new one's id.
func (s *Store) Create(ctx context.Context, caller access.Caller, subjectID int64, body string, idempotencyKey *string) (id int64, err error) {
	authorID, err := s.rules.Author(ctx, caller)
	if err = cmp.Or(err, text.Required("body", body, maxBody)); err != nil {
		return 0, err
	}
	if subjectID == 0 {
		return 0, errNoSubject
	}
	call := idempotency.Call{CallerID: authorID, Mutation: "createComment", Key: idempotencyKey, Input: []any{subjectID, body}}
	c := &Comment{AuthorID: authorID, Body: s.words.Mask(body)}
	err = s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) (err error) {
		id, err = idempotency.Once(ctx, tx, call, func() (int64, error) {
			err := s.insert(ctx, tx, subjectID, c)
			return c.ID, err
		})
		if err != nil || id == c.ID {
			return err
		}
		t, err := lock(ctx, tx, id)
		if err != nil {
			return err
		}
		if t.gone {
			return problem.In("idempotencyKey", problem.NotFound, "The comment made with this idempotencyKey has been deleted.")
		}
		return s.count(ctx, tx, t.comment, 0)
	})
	return id, err
}

func (s *Store) insert(ctx context.Context, tx *storage.Tx, subjectID int64, c *Comment) error {
	t, err := lock(ctx, tx, subjectID)
	if err != nil || t == nil || t.gone {
		return cmp.Or(err, errNoSubject)
	}
	if c.PostID = t.postID; t.comment != nil {
		c.ParentID, c.AnswersID, c.ReplyToID = cmp.Or(t.comment.ParentID, subjectID), subjectID, t.comment.AuthorID
	}
	var apart bool
	var now, latest time.Time
	err = tx.QueryRow(ctx, `
		SELECT nextval('subject_ids'), coalesce(`+block.ApartSQL("$1", "$2")+`, `+block.ApartSQL("$1", "$3")+`,
		           `+block.ApartSQL("$1", "(SELECT CASE WHEN NOT deleted THEN author_id END FROM comments WHERE id = $4)")+`, false),
		       clock_timestamp(), coalesce((SELECT stamped_at FROM comment_counts WHERE id = $5), 'epoch')`,
		c.AuthorID, t.postAuthorID, c.ReplyToID, c.ParentID, c.PostID).Scan(&c.ID, &apart, &now, &latest)
	if err != nil || apart {
		return cmp.Or(err, block.Refusal)
	}
	c.CreatedAt = page.Stamp(now, latest)
	tx.Last().Queue(`
		INSERT INTO comments (id, post_id, under_id, answers_id, reply_to_id, author_id, body, created_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		c.ID, c.PostID, cmp.Or(c.ParentID, c.PostID), c.AnswersID, c.ReplyToID, c.AuthorID, c.Body, c.CreatedAt)
	like.OpenSubject(tx.Last(), like.Comment, c.ID, c.AuthorID)
	return s.count(ctx, tx, c, +1)
}

func (c *Comment) acts(undone bool, postVersion int64) []act.Act {
	acts := []act.Act{{Kind: act.Commented, Subject: c.PostID, User: c.AuthorID, Rank: c.CreatedAt.UnixMicro(), Undone: undone, Version: postVersion, Comment: c.ID}}
	if c.AnswersID != 0 {
		acts = append(acts, act.Act{Kind: act.Answered, Subject: c.AnswersID, User: c.AuthorID, Rank: c.CreatedAt.UnixMicro(), Undone: undone})
	}
	return acts
}

// Delete erases a comment, and returns it. Deleting it again succeeds, and changes nothing.
func (s *Store) Delete(ctx context.Context, caller access.Caller, id int64) (deleted *Comment, err error) {
	if err := caller.Known(); err != nil || id == 0 {
		return nil, cmp.Or(err, errNoComment)
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		t, err := lock(ctx, tx, id)
		if err != nil || t == nil {
			return cmp.Or(err, errNoComment)
		}
		deleted = t.comment
		switch may, err := caller.MayDelete(ctx, tx, deleted.AuthorID); {
		case err != nil:
			return err
		case !may && t.gone:
			return errNoComment
		case !may:
			return errNotYours
		}
		s.cache.Invalidate(tx, id, cmp.Or(deleted.ParentID, id))
		if t.gone {
			return s.count(ctx, tx, deleted, 0)
		}
		if err := s.erase(ctx, tx, deleted); err != nil {
			return err
		}
		if caller.UserID != deleted.AuthorID {
			moderation.Record(tx, caller, moderation.Deed{Action: moderation.RemoveComment, UserID: deleted.AuthorID, SubjectID: id})
		}
		return nil
	})
	return deleted, err
}

func (s *Store) erase(ctx context.Context, tx *storage.Tx, c *Comment) error {
	if err := s.count(ctx, tx, c, -1); err != nil {
		return err
	}
	var statements pgx.Batch
	statements.Queue(`UPDATE comments SET deleted = true, body = '' WHERE id = $1`, c.ID)
	statements.Queue(`
		UPDATE comments c SET listed = NOT deleted OR coalesce((SELECT count > 0 FROM comment_counts WHERE id = c.id), false)
		WHERE id = ANY ($1)`, []int64{c.ID, c.ParentID})
	if err := tx.Send(ctx, &statements); err != nil {
		return err
	}
	s.acts.Record(tx, act.Act{Kind: act.DeletedComment, Subject: c.ID})
	return s.likes.Retire(ctx, tx, c.ID)
}
