package post

import (
	"cmp"
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/subject"
)

// Imported is a post from another system. Without a time it gets the present one.
type Imported struct {
	ExternalID       string
	AuthorID         int64
	Title, URL, Data *string
	Body             string
	ImageIDs         []int64
	FollowersOnly    bool

	// IsObject says that it stands for an app's object, and so needs no body.
	IsObject bool

	CreatedAt                      time.Time
	EditedAt, PinnedAt, FeaturedAt *time.Time
}

// Check refuses what Create or Upsert would.
func (p Imported) Check() error {
	object := Upsert{ExternalID: p.ExternalID, URL: Patch[string]{Value: p.URL}, Data: Patch[string]{Value: p.Data}}
	err := cmp.Or(Edit{Title: p.Title, Body: &p.Body, ImageIDs: p.ImageIDs}.check(), object.Check())
	if err != nil || p.IsObject {
		return err
	}
	return checkNotEmpty(p.Body, p.ImageIDs)
}

// Import adds posts that have passed Check, and returns a refusal or nil for each.
func (s *Store) Import(ctx context.Context, posts []Imported) ([]error, error) {
	type inserted struct {
		ID int64
		At time.Time
	}
	refusals := make([]error, len(posts))
	return refusals, s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		var statements pgx.Batch
		made := make([]*inserted, len(posts))
		for i, p := range posts {
			masked := s.mask(Edit{Title: p.Title, Body: &p.Body})
			postgres.QueueEach(&statements, func(row *inserted) { made[i] = row }, `
				INSERT INTO posts (external_id, author_id, title, body, url, data, followers_only,
				    revised_at, pinned_at, featured_at, image_ids, created_at)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, coalesce($11::bigint[], '{}'),
				    coalesce($12, clock_timestamp()))
				ON CONFLICT DO NOTHING RETURNING id, created_at`,
				p.ExternalID, p.AuthorID, masked.Title, masked.Body, p.URL, p.Data, p.FollowersOnly,
				p.EditedAt, p.PinnedAt, p.FeaturedAt, p.ImageIDs, postgres.OrNull(p.CreatedAt))
		}
		if err := tx.Send(ctx, &statements); err != nil {
			return err
		}
		var ids, authorIDs []int64
		var events []subject.Event
		for i, p := range posts {
			if refusals[i] = nil; made[i] == nil {
				refusals[i] = problem.New(problem.Taken.Because("IN_USE"), "Its id has just been imported.")
				continue
			}
			ids, authorIDs = append(ids, made[i].ID), append(authorIDs, p.AuthorID)
			events = append(events, subject.Event{
				Verb: subject.Created, Subject: subject.Post.Ref(made[i].ID), UserID: p.AuthorID,
				Rank: made[i].At.UnixMicro(), Imported: true,
			})
			if err := image.Replace(ctx, tx, "image_files", p.AuthorID, made[i].ID, nil, p.ImageIDs); err != nil {
				return err
			}
		}
		reaction.CreateCounters(tx.Last(), subject.Post, ids, authorIDs, nil)
		s.events.Record(tx, events...)
		tx.AfterCommit(s.forgetFront)
		return nil
	})
}
