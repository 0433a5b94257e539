package post

import (
	"context"
	"errors"
	"fmt"

	"github.com/riverqueue/river"

	"github.com/renao-social/renao/storage/core/counted"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

// rosterKind completes a kind whose subjects are posts. A post gets its row when it is first needed.
func rosterKind(joining outbox.Kind, k counted.Kind) counted.Kind {
	k.Act, k.NoSubject, k.Open = fmt.Sprint(joining), errNoPost, `
		INSERT INTO `+k.Subjects+` (id, owner_id, retired)
		SELECT id, author_id, deleted_at IS NOT NULL FROM posts WHERE id = ANY ($1) ORDER BY id ON CONFLICT DO NOTHING`
	return k
}

var (
	bookmarks = rosterKind(outbox.Bookmarked, counted.Kind{
		Name: "bookmarkers", Noun: "bookmark", Subjects: "bookmark_subjects", Rows: "bookmarks", At: "bookmarked_at",
	})
	followers = rosterKind(outbox.FollowedPost, counted.Kind{
		Name: "post-followers", Noun: "post follow", Subjects: "post_follow_subjects", Rows: "post_follows", At: "followed_at",
	})
)

// BookmarkedBy lists a user's bookmarks, the latest first.
func (s *Store) BookmarkedBy(ctx context.Context, userID int64, r page.Request) (page.Page[page.Key], error) {
	return s.Bookmarks.Joined(ctx, userID, `true`, r)
}

// retire closes the rosters of a post as it is deleted.
func (s *Store) retire(ctx context.Context, tx *postgres.Tx, id int64) error {
	bookmarked, err := s.Bookmarks.Retire(ctx, tx, id)
	if err != nil {
		return err
	}
	followed, err := s.Followers.Retire(ctx, tx, id)
	if err != nil {
		return err
	}
	if len(bookmarked)+len(followed) > 0 {
		tx.Enqueue(sweepJob{PostID: id})
	}
	return s.likes.Retire(ctx, tx, id)
}

type sweepJob struct {
	PostID int64 `json:"post_id"`
}

func (sweepJob) Kind() string { return "post.sweep" }

// RegisterJobs has the bookmarks and the followers of deleted posts taken away.
func (s *Store) RegisterJobs(registry *jobs.Registry) {
	jobs.Handle(registry, func(ctx context.Context, job *river.Job[sweepJob]) error {
		return errors.Join(s.Bookmarks.Sweep(ctx, job.Args.PostID), s.Followers.Sweep(ctx, job.Args.PostID))
	})
}
