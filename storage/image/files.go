package image

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"regexp"
	"strings"
	"sync/atomic"

	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	_ "gocloud.dev/blob/s3blob" // for s3:// URLs
	"gocloud.dev/gcerrors"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/picture"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/user"
)

// CacheControl lets a browser or a CDN keep a file for a day, which is how long it may outlive its post.
const CacheControl = "public, max-age=86400, immutable"

// ErrBucket marks an error of the bucket, which the operator is to hear of.
var ErrBucket = problem.New(problem.Unavailable, "The store of images did not answer. Try again.")

var fileName = regexp.MustCompile(`^[a-z2-7]{26}(-small)?\.[a-z]{3}$`)

// Bucket returns the bucket at a URL, or without one the directory. That is made only when it is
// needed, so a site without images runs where it can't write.
func Bucket(ctx context.Context, url, dir string) (func() (*blob.Bucket, error), error) {
	if url == "" {
		var opened atomic.Pointer[blob.Bucket]
		return func() (bucket *blob.Bucket, err error) {
			if bucket = opened.Load(); bucket == nil {
				bucket, err = fileblob.OpenBucket(dir, &fileblob.Options{CreateDir: true, DirFileMode: 0o700, NoTempDir: true, Metadata: fileblob.MetadataDontWrite})
				opened.Store(bucket)
			}
			return bucket, err
		}, nil
	}
	bucket, err := blob.OpenBucket(context.WithoutCancel(ctx), url)
	if err != nil {
		return nil, fmt.Errorf("RENAO_IMAGE_BUCKET: %w", err)
	}
	return func() (*blob.Bucket, error) { return bucket, nil }, nil
}

// Upload cleans what read returns, and keeps it as an image of the caller's.
func (s *Store) Upload(ctx context.Context, caller access.Caller, read func() ([]byte, error)) (*Image, error) {
	ownerID, err := caller.User()
	if err != nil {
		return nil, err
	}
	done, err := s.receiving.Take(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	full, thumbnail, err := s.clean(ctx, read)
	if err != nil {
		return nil, err
	}
	name := strings.ToLower(rand.Text())
	image := &Image{
		Name: name + full.Extension, ThumbnailName: name + "-small" + thumbnail.Extension,
		ContentType: full.ContentType, Width: int64(full.Width), Height: int64(full.Height),
	}
	if err := s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error { return insert(ctx, tx, ownerID, image) }); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.write(ctx, image.Name, full), s.write(ctx, image.ThumbnailName, thumbnail)); err != nil {
		_ = s.erase(ctx, ownerID, []int64{image.ID}) // or else it expires
		return nil, fmt.Errorf("%w: %w", ErrBucket, err)
	}
	return image, nil
}

func (s *Store) clean(ctx context.Context, read func() ([]byte, error)) (full, thumbnail picture.File, _ error) {
	upload, err := read()
	if err != nil {
		return full, thumbnail, err
	}
	done, err := s.cleaning.Take(ctx)
	if err != nil {
		return full, thumbnail, err
	}
	defer done()
	return picture.Clean(upload, s.MaxPixels)
}

func insert(ctx context.Context, tx *storage.Tx, ownerID int64, i *Image) error {
	if _, err := user.LockStanding(ctx, tx, "", ownerID); err != nil {
		return err
	}
	ids, err := storage.IDs(ctx, tx, `
		INSERT INTO images (owner_id, name, thumbnail_name, content_type, width, height, expires_at)
		SELECT $1, $2, $3, $4, $5, $6, now() + $7 WHERE (SELECT count(*) FROM images WHERE owner_id = $1 AND expires_at > now()) < $8
		RETURNING id`, ownerID, i.Name, i.ThumbnailName, i.ContentType, i.Width, i.Height, unusedLifetime, maxUnused)
	if len(ids) == 0 {
		return cmp.Or(err, problem.New(problem.LimitReached, "You have %d uploads that nothing shows. Use some, or wait a day for them to expire.", maxUnused))
	}
	i.ID = ids[0]
	return nil
}

func (s *Store) write(ctx context.Context, name string, file picture.File) error {
	bucket, err := s.bucket()
	if err != nil {
		return err
	}
	return bucket.WriteAll(ctx, name, file.Bytes, &blob.WriterOptions{ContentType: file.ContentType, CacheControl: CacheControl})
}

// Open returns a file, or nil if there is none of that name.
func (s *Store) Open(ctx context.Context, name string) (file *blob.Reader, err error) {
	if !fileName.MatchString(name) {
		return nil, nil
	}
	bucket, err := s.bucket()
	if err == nil {
		file, err = bucket.NewReader(ctx, name, nil)
	}
	if err != nil && gcerrors.Code(err) != gcerrors.NotFound {
		return nil, fmt.Errorf("%w: %w", ErrBucket, err)
	}
	return file, nil
}
