package post

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/content/mention"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/subject"
)

const (
	maxDataBytes = 8 << 10

	// clockSkew is how far a backend's clock may be ahead.
	clockSkew = 5 * time.Minute
)

// Patch is a field that may be left as it is, set, or with a nil Value cleared.
type Patch[T any] struct {
	Given bool
	Value *T
}

// over returns the field after the patch.
func (p Patch[T]) over(before *T) *T {
	if p.Given {
		return p.Value
	}
	return before
}

// Upsert is an app's object, or a change to it. Data is JSON. CreatedAt counts only for a new post.
type Upsert struct {
	ExternalID             string
	AuthorID               Patch[int64]
	Title, Body, URL, Data Patch[string]
	CreatedAt              *time.Time
}

// Check refuses an upsert that is invalid, and tidies one that is not.
func (u *Upsert) Check() error {
	err := cmp.Or(text.Key("externalId", u.ExternalID), Edit{Title: u.Title.Value, Body: u.Body.Value}.check())
	if u.URL.Value != nil {
		u.URL.Value = new(strings.TrimSpace(*u.URL.Value))
		err = cmp.Or(err, checkURL(*u.URL.Value))
	}
	switch {
	case err != nil:
		return err
	case u.Data.Value != nil && len(*u.Data.Value) > maxDataBytes:
		return problem.In("data", problem.Invalid.Because("TOO_LONG").Max(maxDataBytes),
			"data is %d bytes of JSON, and may be at most %d.", len(*u.Data.Value), maxDataBytes)
	case u.CreatedAt != nil && (u.CreatedAt.Unix() <= 0 || time.Until(*u.CreatedAt) > clockSkew):
		return problem.In("createdAt", problem.Invalid.Because("BAD_TIME"),
			"createdAt must be after the start of 1970, and not in the future.")
	}
	return nil
}

func checkURL(address string) error {
	if parsed, err := url.Parse(address); err == nil && parsed.User != nil {
		return problem.In("url", problem.Invalid.Because("BAD_URL"),
			"url is public, so it may not hold a user or a password.")
	}
	return text.URL("url", address)
}

// stored is what an upsert may change of a post.
type stored struct {
	ID, AuthorID           int64
	Title, Body, URL, Data *string
	CreatedAt              time.Time
	HasImages              bool
	Deleted, Removed       bool
}

// Upsert makes or updates the post for an upsert that has passed its Check, and returns its id. The caller
// has locked the author. A deleted post's external id passes to a new one.
func (s *Store) Upsert(ctx context.Context, tx *postgres.Tx, u Upsert) (int64, error) {
	masked := s.mask(Edit{Title: u.Title.Value, Body: u.Body.Value})
	u.Title.Value, u.Body.Value = masked.Title, cmp.Or(masked.Body, new(""))
	tx.AfterCommit(s.forgetFront) // also for a retry, whose first attempt may have crashed before it did

	// If another transaction makes the post first, the second pass finds it.
	for range 2 {
		found, err := postgres.Collect[stored](ctx, tx, `
			SELECT id, author_id, title, body, url, data, created_at, image_ids <> '{}', deleted_at IS NOT NULL, removed
			FROM posts WHERE external_id = $1 FOR NO KEY UPDATE`, u.ExternalID)
		switch {
		case err != nil:
			return 0, err
		case len(found) == 0:
		case found[0].Removed:
			return 0, problem.In("externalId", problem.NotAllowed.Because("REMOVED_BY_MODERATOR"),
				"A moderator has removed that post. To allow a new one, call deletePost on it with the admin token.")
		case !found[0].Deleted:
			return found[0].ID, s.updateObject(ctx, tx, found[0], u)
		default:
			if _, err := tx.Exec(ctx, `UPDATE posts SET external_id = NULL WHERE id = $1`, found[0].ID); err != nil {
				return 0, err
			}
		}
		if id, err := s.insertObject(ctx, tx, u); id != 0 || err != nil {
			return id, err
		}
	}
	return 0, problem.New(problem.Unavailable, "That post is being made and deleted at once. Try again.")
}

// insertObject returns 0 if the external id is taken.
func (s *Store) insertObject(ctx context.Context, tx *postgres.Tx, u Upsert) (id int64, _ error) {
	authorID := *cmp.Or(u.AuthorID.Value, new(int64))
	var at time.Time
	err := tx.QueryRow(ctx, `
		INSERT INTO posts (external_id, author_id, title, body, url, data, created_at)
		VALUES ($1, $2, $3, $4, $5, $6, least($7, clock_timestamp()))
		ON CONFLICT DO NOTHING RETURNING id, created_at`,
		u.ExternalID, authorID, u.Title.Value, u.Body.Value, u.URL.Value, u.Data.Value, u.CreatedAt).Scan(&id, &at)
	if errors.Is(err, pgx.ErrNoRows) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	return id, s.opened(ctx, tx, id, at, u.text(authorID, *u.Body.Value, ""))
}

func (s *Store) updateObject(ctx context.Context, tx *postgres.Tx, before *stored, u Upsert) error {
	s.cache.Invalidate(tx, before.ID)
	s.objects.Invalidate(tx, before.ID)
	authorID := *cmp.Or(u.AuthorID.over(&before.AuthorID), new(int64))
	if authorID != before.AuthorID {
		if err := s.reassign(ctx, tx, before, authorID); err != nil {
			return err
		}
	}
	_, err := s.change(ctx, tx, subject.Updated, []int64{before.ID}, `
		(title, body, url, data, author_id) = ($2, $3, $4, $5, $6),
		revised_at = CASE WHEN (title, body) IS DISTINCT FROM ($2, $3) THEN clock_timestamp() ELSE revised_at END`,
		`(title, body, url, data, author_id) IS DISTINCT FROM ($2, $3, $4, $5, $6)`,
		u.Title.over(before.Title), u.Body.over(before.Body), u.URL.over(before.URL), u.Data.over(before.Data), authorID)
	if err != nil {
		return err
	}
	revision := u.text(authorID, *u.Body.over(before.Body), *before.Body)
	return s.mentions.Update(ctx, tx, subject.Post.Ref(before.ID), revision)
}

// text notifies nobody of an object that comes with its own time, since it was written earlier and elsewhere.
func (u Upsert) text(authorID int64, body, before string) mention.Text {
	return mention.Text{AuthorID: authorID, Body: body, Before: before, Silent: u.CreatedAt != nil, ByOperator: true}
}

func (s *Store) reassign(ctx context.Context, tx *postgres.Tx, post *stored, authorID int64) error {
	if post.HasImages {
		return problem.In("authorExternalId", problem.NotAllowed.Because("HAS_IMAGES"),
			"The post shows images that belong to its author, so it can't have another.")
	}
	tx.AfterCommit(func(ctx context.Context) { _ = cache.AwaitOtherNodes(ctx) }) // either author may be private
	gained := subject.Event{
		Verb: subject.Authored, Subject: subject.Post.Ref(post.ID), UserID: authorID, Rank: post.CreatedAt.UnixMicro(),
	}
	lost := gained
	lost.UserID, lost.Undone = post.AuthorID, true
	s.events.Record(tx, lost, gained)
	return s.reactions.Reassign(ctx, tx, post.ID, post.AuthorID, authorID)
}
