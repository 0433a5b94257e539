// Package s3 keeps a bucket's files in S3, or in a store that speaks its protocol. It is configured as AWS's own
// tools are: by the URL first, then by AWS_ variables, then by the shared config and credentials files.
// It needs only GetObject, PutObject and DeleteObject.
package s3

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"

	"github.com/minio/minio-go/v7"

	"github.com/renao-social/renao/internal/blob"
	"github.com/renao-social/renao/internal/lib/problem"
)

type bucket struct {
	client  minio.Core
	options *options
}

// Open returns the bucket at a URL. It sends no request: credentials are fetched when they are first needed.
func Open(address string) (blob.Bucket, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, problem.BadURL("RENAO_IMAGE_BUCKET", err)
	}
	o, err := parseOptions(u)
	if err != nil {
		return nil, fmt.Errorf("RENAO_IMAGE_BUCKET: %w", err)
	}
	client, err := newClient(o)
	if err != nil {
		return nil, fmt.Errorf("RENAO_IMAGE_BUCKET: %w", err)
	}
	return &bucket{minio.Core{Client: client}, o}, nil
}

func (b *bucket) key(name string) string { return b.options.prefix + name }

// Put streams the file in one request. Aliyun OSS and Tencent COS refuse checksum trailers and signed chunks, so by
// default the checksum is Content-MD5. That takes a first pass, and is left out for content that can't be read twice.
func (b *bucket) Put(ctx context.Context, name, contentType string, content io.Reader, size int64) error {
	_, rereadable := content.(interface {
		io.ReaderAt
		io.Seeker
	})
	upload := minio.PutObjectOptions{
		ContentType:          contentType,
		CacheControl:         blob.CacheControl,
		ServerSideEncryption: b.options.encryption,
		SendContentMd5:       rereadable && !b.options.checksumTrailer,
		DisableContentSha256: true,
		DisableMultipart:     true,
	}
	if b.options.checksumTrailer {
		upload.Checksum = minio.ChecksumCRC32
	}
	_, err := b.client.Client.PutObject(ctx, b.options.bucket, b.key(name), content, size, upload)
	return err
}

func (b *bucket) Open(ctx context.Context, name string) (*blob.File, error) {
	body, info, err := b.get(ctx, name, 0)
	if err != nil {
		return nil, err
	}
	reopen := func(offset int64) (io.ReadCloser, error) {
		body, _, err := b.get(ctx, name, offset)
		return body, err
	}
	file := &reader{body: body, size: info.Size, reopen: reopen}
	return &blob.File{ReadSeekCloser: file, ModTime: info.LastModified}, nil
}

// get requests a file from an offset to its end.
func (b *bucket) get(ctx context.Context, name string, offset int64) (io.ReadCloser, minio.ObjectInfo, error) {
	var request minio.GetObjectOptions
	if offset > 0 {
		request.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	body, info, _, err := b.client.GetObject(ctx, b.options.bucket, b.key(name), request)
	switch {
	case isMissing(err):
		err = fs.ErrNotExist
	case isDenied(err):
		err = fmt.Errorf("%w: %w", fs.ErrPermission, err)
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
		// This is about a local file, such as a token. The caller must not take it for the bucket's answer.
		err = errors.New(err.Error())
	}
	return body, info, err
}

func (b *bucket) Has(ctx context.Context, name string) (bool, error) {
	_, err := b.client.StatObject(ctx, b.options.bucket, b.key(name), minio.StatObjectOptions{})
	if isMissing(err) || isDenied(err) {
		return false, nil
	}
	return err == nil, err
}

// Remove accepts S3's 204, and also the 200 or NoSuchKey that some other stores answer.
func (b *bucket) Remove(ctx context.Context, name string) error {
	err := b.client.RemoveObject(ctx, b.options.bucket, b.key(name), minio.RemoveObjectOptions{})
	response := minio.ToErrorResponse(err)
	if response.StatusCode == http.StatusOK || response.Code == minio.NoSuchKey {
		return nil
	}
	return err
}

func isMissing(err error) bool { return minio.ToErrorResponse(err).StatusCode == http.StatusNotFound }

func isDenied(err error) bool { return minio.ToErrorResponse(err).Code == minio.AccessDenied }
