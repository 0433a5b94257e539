package image

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp"

	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
)

// ErrBucket marks an error of the bucket, which is logged for the operator.
var ErrBucket = problem.New(problem.Unavailable, "The store of images did not answer. Try again.")

var fileName = regexp.MustCompile(`^[a-z2-7]{26}(-small)?\.[a-z]{3}$`)

// Open returns a file, or nil if there is none of that name.
func (s *Store) Open(ctx context.Context, name string) (*blob.File, error) {
	if !fileName.MatchString(name) {
		return nil, nil
	}
	file, err := s.bucket.Open(ctx, name)
	switch {
	case err == nil:
		return file, nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission) && s.isGone(ctx, name):
		return nil, nil
	}
	return nil, fmt.Errorf("%w: %w", ErrBucket, err)
}

// isGone reports whether PostgreSQL says that the bucket need not have the file.
func (s *Store) isGone(ctx context.Context, name string) bool {
	kept, err := postgres.IDs(ctx, s.db, `
		SELECT id FROM images WHERE left(name, 26) = left($1, 26) AND $1 IN (name, thumbnail_name)
		  AND coalesce(expires_at > now(), true)`, name)
	return err == nil && len(kept) == 0
}
