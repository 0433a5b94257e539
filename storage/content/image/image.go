// Package image owns the images that users upload: their rows, and their files in the bucket.
//
// An image is shown by one post or one profile, of the user who uploaded it. One that nothing shows
// expires, and its files are deleted. A file is never without its row, so none is forgotten.
package image

import (
	"context"
	"path"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	// unusedLifetime is how long an upload waits for a post or a profile to show it.
	unusedLifetime = 24 * time.Hour
	maxUnused      = 100

	// maxUploads bounds those that are under way on a node.
	maxUploads = 64
)

// Image is one that has not been deleted.
type Image struct {
	ID                               int64
	Name, ThumbnailName, ContentType string
	Width, Height                    int64
}

const columns = `id, name, thumbnail_name, content_type, width, height`

// Settings are the operator's.
type Settings struct {
	Bucket blob.Bucket

	// BaseURL, followed by a file's name, is its address.
	BaseURL string

	// MaxPixels is the most that an upload may have. A higher limit gets more memory.
	MaxPixels int

	// Now is the clock by which signed URLs expire.
	Now func() time.Time
}

// Store reads and writes images.
type Store struct {
	baseURL             string
	db                  *postgres.DB
	bucket              blob.Bucket
	cache               cache.Cache[int64, Image]
	uses                cache.Cache[string, Use]
	now                 func() time.Time
	receiving, cleaning *fair.Limiter

	maxPixels   int
	memoryBytes int64
	memory      *semaphore.Weighted
}

// NewStore returns the store.
func NewStore(core *feature.Core, settings Settings) *Store {
	s := &Store{
		db: core.DB, bucket: settings.Bucket, baseURL: settings.BaseURL,
		maxPixels: settings.MaxPixels, now: settings.Now,
		receiving:   fair.NewLimiter(maxUploads, 0),
		cleaning:    fair.NewLimiter(max(1, runtime.GOMAXPROCS(0)/2), maxUploads),
		memoryBytes: max(int64(settings.MaxPixels)*9/2, minMemoryBytes),
	}
	s.memory = semaphore.NewWeighted(s.memoryBytes)
	s.cache = cache.New(core.Redis, cache.Config[int64, Image]{
		Name: "image", Lifetime: time.Hour, LocalSize: 50_000, Load: s.load,
	})
	s.uses = cache.New(core.Redis, cache.Config[string, Use]{
		Name: "image-use", Lifetime: time.Hour, LocalSize: 50_000, Load: s.loadUses,
	})
	return s
}

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts {
	return feature.Parts{
		Exports: exports,
		Jobs:    []jobs.Handler{jobs.Periodic[purgeJob](time.Minute, s.purgeAll)},
		Checks:  s.checks(),
		Erasers: s.erasers(),
	}
}

// Get returns the image for each id, or nil.
func (s *Store) Get(ctx context.Context, ids []int64) ([]*Image, error) {
	return s.cache.Get(ctx, ids...)
}

func (s *Store) load(ctx context.Context, ids []int64) (map[int64]*Image, error) {
	images, err := postgres.Collect[Image](ctx, s.db, `SELECT `+columns+` FROM images WHERE id = ANY ($1)`, ids)
	return xslices.KeyBy(images, func(i *Image) int64 { return i.ID }), err
}

// Replace changes the images that a locked post or profile shows. field is the input that a refusal names,
// and postID is 0 for a profile.
func Replace(ctx context.Context, tx *postgres.Tx, field string, ownerID, postID int64, before, after []int64) error {
	if len(xslices.Distinct(after)) < len(after) {
		return problem.In(field, problem.Invalid.Because("CONFLICTING_INPUT"), "%s names an image twice.", field)
	}
	Release(tx, xslices.Without(before, after))
	added := xslices.Without(after, before)
	if len(added) == 0 {
		return nil
	}
	type row struct{ Own, Shown bool }
	rows, err := postgres.Collect[row](ctx, tx, `
		SELECT owner_id = $2 AND coalesce(expires_at > clock_timestamp(), true), expires_at IS NULL
		FROM images WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`, added, ownerID)
	switch {
	case err != nil:
		return err
	case len(rows) < len(added) || slices.ContainsFunc(rows, func(r *row) bool { return !r.Own }):
		return problem.In(field, problem.NotFound.Because("UPLOAD_GONE"),
			"The user has no image with that id. An upload that is not used within a day is deleted.")
	case slices.ContainsFunc(rows, func(r *row) bool { return r.Shown }):
		return problem.In(field, problem.Taken.Because("IN_USE"),
			"A post or a profile shows that image already. Upload it again.")
	}
	tx.Last().Queue(`UPDATE images SET expires_at = NULL, post_id = $2 WHERE id = ANY ($1)`, added, postID)
	return nil
}

// IsAvatarAt reports whether a URL is that of a user's own avatar, or of its thumbnail.
func IsAvatarAt(ctx context.Context, q postgres.Querier, userID int64, url string) (bool, error) {
	own, err := postgres.Collect[Image](ctx, q, `
		SELECT `+columns+` FROM images WHERE id = (SELECT avatar_id FROM users WHERE id = $1)`, userID)
	url, _, _ = strings.Cut(strings.TrimSpace(url), "?")
	name := path.Base(url)
	return len(own) > 0 && (name == own[0].Name || name == own[0].ThumbnailName), err
}
