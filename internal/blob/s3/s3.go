// Package s3 keeps a bucket's files in S3, or in a store that speaks its protocol.
package s3

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	cloud "gocloud.dev/blob"
	"gocloud.dev/blob/s3blob"
	"gocloud.dev/gcerrors"

	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/lib/problem"
)

type bucket struct {
	opened       *cloud.Bucket
	name, prefix string
}

// Open returns the bucket at a URL.
func Open(ctx context.Context, address string) (blob.Bucket, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, problem.BadURL("RENAO_IMAGE_BUCKET", err)
	}
	// Aliyun OSS and Tencent COS refuse the checksum trailer that the SDK would add to every upload.
	const checksums = "request_checksum_calculation"
	query := u.Query()
	if u.Scheme == s3blob.Scheme && !query.Has(checksums) && os.Getenv("AWS_REQUEST_CHECKSUM_CALCULATION") == "" {
		query.Set(checksums, "when_required")
		u.RawQuery = query.Encode()
	}
	opened, err := cloud.OpenBucket(context.WithoutCancel(ctx), u.String())
	if err != nil {
		return nil, fmt.Errorf("RENAO_IMAGE_BUCKET: %w", err)
	}
	return &bucket{opened, u.Host, query.Get("prefix")}, nil
}

func (b *bucket) Put(ctx context.Context, name, contentType string, content io.Reader, _ int64) error {
	return b.opened.Upload(ctx, name, content, &cloud.WriterOptions{ContentType: contentType, CacheControl: blob.CacheControl, MaxConcurrency: 1})
}

func (b *bucket) Open(ctx context.Context, name string) (*blob.File, error) {
	file, err := b.opened.NewReader(ctx, name, nil)
	switch gcerrors.Code(err) {
	case gcerrors.OK:
		return &blob.File{ReadSeekCloser: file, ModTime: file.ModTime()}, nil
	case gcerrors.NotFound:
		return nil, fs.ErrNotExist
	case gcerrors.PermissionDenied:
		return nil, fmt.Errorf("%w: %w", fs.ErrPermission, err)
	}
	return nil, err
}

func (b *bucket) Has(ctx context.Context, name string) (bool, error) {
	there, err := b.opened.Exists(ctx, name)
	if gcerrors.Code(err) == gcerrors.PermissionDenied {
		return false, nil
	}
	return there, err
}

// Remove goes past gocloud, which looks for the file first. S3 answers that with 403, not 404, to a role that can't list the bucket.
func (b *bucket) Remove(ctx context.Context, name string) error {
	var client *s3.Client
	b.opened.As(&client)
	_, err := client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: &b.name, Key: new(b.prefix + name)})
	if missing, ok := errors.AsType[smithy.APIError](err); ok && missing.ErrorCode() == "NoSuchKey" { // as some other stores answer
		return nil
	}
	return err
}
