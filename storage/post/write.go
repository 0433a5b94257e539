package post

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/act"
	"github.com/renao-social/renao/storage/idempotency"
	"github.com/renao-social/renao/storage/like"
	"github.com/renao-social/renao/storage/moderation"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/text"
)

const (
	maxTitle = 300
	maxBody  = 20_000
)

var (
	errNoPost   = problem.In("id", problem.NotFound, "There is no post with that id.")
	errNotYours = problem.In("id", problem.NotAllowed, "That is someone else's post.")
)

// Edit is a change to a post. A nil field stays as it is.
type Edit struct {
	Title, Body *string
	ClearTitle  bool
}

func (e Edit) check() (err error) {
	if e.Title != nil {
		err = text.Optional("title", *e.Title, maxTitle)
	}
	if e.Body != nil {
		err = cmp.Or(err, text.Required("body", *e.Body, maxBody))
	}
	return err
}

func (s *Store) mask(e Edit) Edit {
	for _, field := range []**string{&e.Title, &e.Body} {
		if *field != nil {
			*field = new(s.words.Mask(**field))
		}
	}
	return e
}

// Create publishes a post and returns its id.
func (s *Store) Create(ctx context.Context, caller access.Caller, title *string, body string, idempotencyKey *string) (id int64, err error) {
	authorID, err := caller.User()
	if err = cmp.Or(err, Edit{Title: title, Body: &body}.check()); err != nil {
		return 0, err
	}
	call := idempotency.Call{CallerID: authorID, Mutation: "createPost", Key: idempotencyKey, Input: []any{title, body}}
	shown := s.mask(Edit{Title: title, Body: &body})
	err = s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) (err error) {
		tx.AfterCommit(s.forgetFront)
		created := false
		id, err = idempotency.Once(ctx, tx, call, func() (id int64, err error) {
			created = true
			var at time.Time
			err = tx.QueryRow(ctx, `INSERT INTO posts (author_id, title, body) VALUES ($1, $2, $3) RETURNING id, created_at`,
				authorID, shown.Title, shown.Body).Scan(&id, &at)
			like.OpenSubject(tx.Last(), like.Post, id, authorID)
			s.acts.Record(tx, act.Act{Kind: act.Posted, Subject: id, User: authorID, Rank: at.UnixMicro()})
			return id, err
		})
		if err != nil || created {
			return err
		}
		_, deleted, err := Lock(ctx, tx, id)
		if deleted {
			return problem.In("idempotencyKey", problem.NotFound, "The post made with this idempotencyKey has been deleted.")
		}
		return err
	})
	return id, err
}

// Update edits the caller's own post. An edit that changes nothing leaves editedAt alone.
func (s *Store) Update(ctx context.Context, caller access.Caller, id int64, edit Edit) error {
	userID, err := caller.User()
	if err = cmp.Or(err, edit.check(), mayExist(id)); err != nil {
		return err
	}
	edit = s.mask(edit)
	return s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		switch authorID, deleted, err := Lock(ctx, tx, id); {
		case err != nil:
			return err
		case deleted:
			return errNoPost
		case authorID != userID:
			return errNotYours
		}
		s.cache.Invalidate(tx, id)
		_, err := tx.Exec(ctx, `
			UPDATE posts SET title = CASE WHEN NOT $4 THEN coalesce($2, title) END, body = coalesce($3, body), edited_at = clock_timestamp()
			WHERE id = $1 AND (title, body) IS DISTINCT FROM (CASE WHEN NOT $4 THEN coalesce($2, title) END, coalesce($3, body))`,
			id, edit.Title, edit.Body, edit.ClearTitle)
		return err
	})
}

// Delete erases a post, and returns its author's id. Deleting it again succeeds.
func (s *Store) Delete(ctx context.Context, caller access.Caller, id int64) (authorID int64, err error) {
	if err = cmp.Or(caller.Known(), mayExist(id)); err != nil {
		return 0, err
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) (err error) {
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
		tx.Last().Queue(`
			UPDATE posts SET title = NULL, body = '', pinned_at = NULL, featured_at = NULL, deleted_at = clock_timestamp() WHERE id = $1`, id)
		s.acts.Record(tx, act.Act{Kind: act.DeletedPost, Subject: id, User: authorID})
		if err := s.retire(ctx, tx, id); err != nil {
			return err
		}
		if caller.UserID != authorID {
			moderation.Record(tx, caller, moderation.Deed{Action: moderation.RemovePost, UserID: authorID, SubjectID: id})
		}
		return nil
	})
	return authorID, err
}

// mayExist spares the query for an id that did not decode.
func mayExist(id int64) error {
	if id == 0 {
		return errNoPost
	}
	return nil
}

// Lock takes a post's row, which guards its comments too. It answers NOT_FOUND if there never was one.
func Lock(ctx context.Context, tx *storage.Tx, id int64) (authorID int64, deleted bool, err error) {
	err = tx.QueryRow(ctx, `SELECT author_id, deleted_at IS NOT NULL FROM posts WHERE id = $1 FOR NO KEY UPDATE`, id).Scan(&authorID, &deleted)
	if errors.Is(err, pgx.ErrNoRows) {
		err = errNoPost
	}
	return authorID, deleted, err
}

func (s *Store) forgetFront(context.Context) { s.front.Invalidate(struct{}{}) }
