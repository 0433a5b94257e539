package image

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"regexp"
	"sync/atomic"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	"gocloud.dev/blob/s3blob"
	"gocloud.dev/gcerrors"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/problem"
)

// CacheControl lets a browser or a CDN keep a file for a day, which is how long it may outlive its post.
const CacheControl = "public, max-age=86400, immutable"

// ErrBucket marks an error of the bucket, which the operator is to hear of.
var ErrBucket = problem.New(problem.Unavailable, "The store of images did not answer. Try again.")

var fileName = regexp.MustCompile(`^[a-z2-7]{26}(-small)?\.[a-z]{3}$`)

// Bucket is where the files are.
type Bucket struct {
	opened atomic.Pointer[blob.Bucket]
	dir    string

	s3Name, s3Prefix string
}

// OpenBucket returns the bucket at a URL, or without one the directory. That is made only when it is
// needed, so a site without images runs where it can't write.
func OpenBucket(ctx context.Context, address, dir string) (*Bucket, error) {
	if address == "" {
		return &Bucket{dir: dir}, nil
	}
	u, err := url.Parse(address)
	if err != nil {
		return nil, storage.URLError("RENAO_IMAGE_BUCKET", err)
	}
	// Aliyun OSS and Tencent COS refuse the checksum trailer that the SDK would add to every upload.
	const checksums = "request_checksum_calculation"
	query := u.Query()
	if u.Scheme == s3blob.Scheme && !query.Has(checksums) && os.Getenv("AWS_REQUEST_CHECKSUM_CALCULATION") == "" {
		query.Set(checksums, "when_required")
		u.RawQuery = query.Encode()
	}
	opened, err := blob.OpenBucket(context.WithoutCancel(ctx), u.String())
	if err != nil {
		return nil, fmt.Errorf("RENAO_IMAGE_BUCKET: %w", err)
	}
	b := &Bucket{s3Name: u.Host, s3Prefix: query.Get("prefix")}
	b.opened.Store(opened)
	return b, nil
}

func (b *Bucket) open() (opened *blob.Bucket, err error) {
	if opened = b.opened.Load(); opened == nil {
		opened, err = fileblob.OpenBucket(b.dir, &fileblob.Options{CreateDir: true, DirFileMode: 0o700, NoTempDir: true, Metadata: fileblob.MetadataDontWrite})
		b.opened.Store(opened)
	}
	return opened, err
}

func (b *Bucket) put(ctx context.Context, name, contentType string, content io.Reader) error {
	opened, err := b.open()
	if err != nil {
		return err
	}
	return opened.Upload(ctx, name, content, &blob.WriterOptions{ContentType: contentType, CacheControl: CacheControl, MaxConcurrency: 1})
}

// remove succeeds for a file that is not there.
func (b *Bucket) remove(ctx context.Context, name string) error {
	opened, err := b.open()
	if err != nil {
		return err
	}
	// gocloud looks for the file first, and S3 answers that with 403, not 404, to a role that can't list the bucket.
	if client := (*s3.Client)(nil); opened.As(&client) {
		_, err = client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &b.s3Name, Key: new(b.s3Prefix + name)})
		if missing, ok := errors.AsType[smithy.APIError](err); ok && missing.ErrorCode() == "NoSuchKey" { // as some other stores answer
			return nil
		}
		return err
	}
	if err := opened.Delete(ctx, name); gcerrors.Code(err) != gcerrors.NotFound {
		return err
	}
	return nil
}

// has takes a 403 for a missing file, which it may be. Either way the file can't be served.
func (b *Bucket) has(ctx context.Context, name string) (there bool, _ error) {
	opened, err := b.open()
	if err == nil {
		there, err = opened.Exists(ctx, name)
	}
	if gcerrors.Code(err) == gcerrors.PermissionDenied {
		return false, nil
	}
	return there, err
}

// Open returns a file, or nil if there is none of that name.
func (s *Store) Open(ctx context.Context, name string) (file *blob.Reader, err error) {
	if !fileName.MatchString(name) {
		return nil, nil
	}
	opened, err := s.bucket.open()
	if err == nil {
		file, err = opened.NewReader(ctx, name, nil)
	}
	switch code := gcerrors.Code(err); {
	case err == nil || code == gcerrors.NotFound:
		return file, nil
	case code == gcerrors.PermissionDenied && s.isGone(ctx, name):
		return nil, nil
	}
	return nil, fmt.Errorf("%w: %w", ErrBucket, err)
}

// isGone reports whether PostgreSQL says that the bucket need not have the file.
func (s *Store) isGone(ctx context.Context, name string) bool {
	kept, err := storage.IDs(ctx, s.db, `
		SELECT id FROM images WHERE left(name, 26) = left($1, 26) AND $1 IN (name, thumbnail_name) AND coalesce(expires_at > now(), true)`, name)
	return err == nil && len(kept) == 0
}
