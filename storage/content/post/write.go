package post

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/content/audience"
	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/content/mention"
	"github.com/renao-social/renao/storage/content/place"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/content/tag"
	"github.com/renao-social/renao/storage/core/idempotency"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/social/allowance"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

const (
	maxTitle = 300
	maxBody  = 20_000

	// MaxImages is the most that one post may show.
	MaxImages = 9
)

var errNoPost = problem.In("id", problem.NotFound, "There is no post with that id.")

// Edit is a new post, or a change to one, in which a nil field stays as it is.
type Edit struct {
	Title, Body   *string
	ClearTitle    bool
	ImageIDs      []int64
	FollowersOnly *bool

	// PlaceID is the place that a new post reviews.
	PlaceID *int64
}

func (e Edit) check() (err error) {
	if e.Title != nil {
		err = text.Optional("title", *e.Title, maxTitle)
	}
	if e.Body != nil {
		err = cmp.Or(err, text.Optional("body", *e.Body, maxBody))
	}
	if len(e.ImageIDs) > MaxImages {
		err = cmp.Or(err, problem.In("imageIds", problem.Invalid.Because("TOO_MANY").Max(MaxImages),
			"A post can show at most %d images.", MaxImages))
	}
	return err
}

// checkNotEmpty refuses a post with neither text nor an image.
func checkNotEmpty(body string, imageIDs []int64) error {
	if len(imageIDs) == 0 && text.Blank(body) {
		return text.Required("body", body, maxBody)
	}
	return nil
}

func (s *Store) mask(e Edit) Edit {
	for _, field := range []**string{&e.Title, &e.Body} {
		if *field != nil {
			*field = new(s.words.Mask(**field))
		}
	}
	return e
}

// Draft is a new post that has passed its checks.
type Draft struct {
	input    []any
	store    *Store
	authorID int64
	masked   Edit
}

// Draft checks a new post by the caller.
func (s *Store) Draft(ctx context.Context, caller auth.Caller, e Edit) (*Draft, error) {
	authorID, err := s.rules.Admit(ctx, caller, policy.WritePost)
	if err = cmp.Or(err, e.check(), checkNotEmpty(*e.Body, e.ImageIDs)); err != nil {
		return nil, err
	}
	d := &Draft{input: []any{e.Title, e.Body}, store: s, authorID: authorID, masked: s.mask(e)}
	if len(e.ImageIDs) > 0 {
		d.input = append(d.input, e.ImageIDs)
	}
	if e.FollowersOnly != nil && *e.FollowersOnly {
		d.input = append(d.input, "FOLLOWERS")
	}
	if e.PlaceID == nil {
		return d, nil
	}
	d.input = append(d.input, e.PlaceID)
	return d, place.CheckExists(ctx, s.db, *e.PlaceID)
}

// Input returns what an idempotent retry must repeat.
func (d *Draft) Input() []any { return d.input }

// Insert adds the post in tx, and returns its id.
func (d *Draft) Insert(ctx context.Context, tx *postgres.Tx) (id int64, err error) {
	var at time.Time
	// With the lock on the author, a deletion of their account waits for this post, and then finds it.
	err = tx.QueryRow(ctx, `
		INSERT INTO posts (author_id, title, body, image_ids, place_id, followers_only)
		SELECT id, $2, $3, coalesce($4::bigint[], '{}'), coalesce($5::bigint, 0), coalesce($6, false)
		FROM users WHERE id = $1 FOR KEY SHARE
		RETURNING id, created_at`,
		d.authorID, d.masked.Title, d.masked.Body, d.masked.ImageIDs, d.masked.PlaceID, d.masked.FollowersOnly).
		Scan(&id, &at)
	if err != nil {
		return 0, err
	}
	tx.AfterCommit(d.store.forgetFront)
	if err := image.Replace(ctx, tx, "imageIds", d.authorID, id, nil, d.masked.ImageIDs); err != nil {
		return 0, err
	}
	if err := d.store.limits.Take(ctx, tx, allowance.Posts, d.authorID, 1); err != nil {
		return 0, err
	}
	return id, d.store.opened(ctx, tx, id, at, mention.Text{AuthorID: d.authorID, Body: *d.masked.Body})
}

// opened gives a new post its counters, its event, its tags and its mentions.
func (s *Store) opened(ctx context.Context, tx *postgres.Tx, id int64, at time.Time, t mention.Text) error {
	ref := subject.Post.Ref(id)
	reaction.CreateCounters(tx.Last(), subject.Post, []int64{id}, []int64{t.AuthorID}, nil)
	s.events.Record(tx, subject.Event{
		Verb: subject.Created, Subject: ref, UserID: t.AuthorID, Rank: at.UnixMicro(), Version: 1,
	})
	if len(tag.Of(t.Body)) > 0 {
		if err := s.tags.Index(ctx, tx, id); err != nil {
			return err
		}
	}
	return s.mentions.Update(ctx, tx, ref, t)
}

// Create publishes a post and returns its id.
func (s *Store) Create(ctx context.Context, caller auth.Caller, e Edit, idempotencyKey *string) (id int64, err error) {
	draft, err := s.Draft(ctx, caller, e)
	if err != nil {
		return 0, err
	}
	call := idempotency.Call{CallerID: draft.authorID, Mutation: "createPost", Key: idempotencyKey, Input: draft.input}
	err = s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) (err error) {
		created := false
		id, err = idempotency.Once(ctx, tx, call, func() (int64, error) {
			created = true
			return draft.Insert(ctx, tx)
		})
		if err != nil || created {
			return err
		}
		tx.AfterCommit(s.forgetFront) // the first attempt may have crashed before it did
		facts, err := lock(ctx, tx, id)
		if facts.Deleted {
			return problem.In("idempotencyKey", problem.NotFound,
				"The post made with this idempotencyKey has been deleted.")
		}
		return err
	})
	return id, err
}

// change updates the locked posts for which the condition holds, and their tags, and records events.
// args are numbered from $2.
func (s *Store) change(
	ctx context.Context, tx *postgres.Tx, verb subject.Verb, ids []int64, set, condition string, args ...any,
) (changed bool, _ error) {
	type changedRow struct {
		ID, Author, Version int64
		ExternalID          string
	}
	rows, err := postgres.Collect[changedRow](ctx, tx, `
		UPDATE posts SET version = version + 1, `+set+` WHERE id = ANY ($1) AND `+condition+`
		RETURNING id, author_id, version, coalesce(external_id, '')`, append([]any{ids}, args...)...)
	s.events.Record(tx, xslices.Map(rows, func(row *changedRow) subject.Event {
		return subject.Event{
			Verb: verb, Subject: subject.Post.Ref(row.ID), UserID: row.Author, Version: row.Version,
			ExternalID: row.ExternalID,
		}
	})...)
	if err != nil || len(rows) == 0 {
		return false, err
	}
	return true, s.tags.Index(ctx, tx, ids...)
}

// mayExist saves a query for an id that did not decode.
func mayExist(id int64) error {
	if id == 0 {
		return errNoPost
	}
	return nil
}

// Row names a post's row, for a write that will lock it.
func Row(id int64) postgres.Row { return postgres.Row{Table: "posts", ID: id} }

// lock takes a post's row, which guards its comments too. It answers NOT_FOUND if there never was one.
func lock(ctx context.Context, tx *postgres.Tx, id int64) (subject.Facts, error) {
	facts := subject.Facts{Ref: subject.Post.Ref(id)}
	var followersOnly bool
	err := tx.QueryRow(ctx, `
		SELECT author_id, deleted_at IS NOT NULL, followers_only FROM posts WHERE id = $1 FOR NO KEY UPDATE`, id).
		Scan(&facts.OwnerID, &facts.Deleted, &followersOnly)
	if followersOnly {
		facts.Visibility = subject.Followers
	}
	if errors.Is(err, pgx.ErrNoRows) {
		err = errNoPost
	}
	return facts, err
}

// lockFor is lock for a caller who must be allowed an action.
func lockFor(
	ctx context.Context, tx *postgres.Tx, caller auth.Caller, action policy.Action, id int64,
) (subject.Facts, error) {
	facts, err := lock(ctx, tx, id)
	if err != nil {
		return facts, err
	}
	return facts, policy.OrNotFound(audience.Check(ctx, tx, caller, action, facts), errNoPost)
}

func (s *Store) forgetFront(context.Context) { s.front.Invalidate(struct{}{}) }
