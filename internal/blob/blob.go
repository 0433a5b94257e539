// Package blob is the interface to where files are kept. Its drivers are the packages below it.
package blob

import (
	"context"
	"io"
	"time"
)

// CacheControl lets a browser or a CDN keep a file for a day, even if it is deleted in that time.
const CacheControl = "public, max-age=86400, immutable"

// Bucket holds files under plain names.
type Bucket interface {
	// Put stores the whole file, or nothing.
	Put(ctx context.Context, name, contentType string, content io.Reader, size int64) error

	// Open returns fs.ErrNotExist for a missing file, or fs.ErrPermission where the store won't say which it is.
	Open(ctx context.Context, name string) (*File, error)

	// Has reports false also for a file that may not be read.
	Has(ctx context.Context, name string) (bool, error)

	// Remove succeeds for a file that is not there.
	Remove(ctx context.Context, name string) error
}

// File is a file that is open for reading.
type File struct {
	io.ReadSeekCloser
	ModTime time.Time
}
