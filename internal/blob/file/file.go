// Package file keeps a bucket's files in a directory. A file is there whole or not at all.
package file

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/renao-social/renao/internal/blob"
)

// Bucket is the path of the directory. The first Put creates it, so a site without files can run on a read-only disk.
type Bucket string

// Open returns the directory at file:///absolute/path or file://./relative/path. Without the parameter
// create_dir it must be there, so that a share which is not mounted is noticed.
func Open(u *url.URL) (blob.Bucket, error) {
	if u.Path == "" || u.Query().Has("prefix") {
		return nil, errors.New(
			"RENAO_IMAGE_BUCKET: a file:// URL needs the directory's whole path, and takes no prefix")
	}
	dir := u.Path
	if u.Host == "." {
		dir = "." + dir
	}
	if _, err := os.Stat(dir); err != nil && !u.Query().Has("create_dir") {
		return nil, fmt.Errorf("RENAO_IMAGE_BUCKET: %w", err)
	}
	return Bucket(dir), nil
}

func (b Bucket) path(name string) string { return filepath.Join(string(b), name) }

// Put writes a temporary file and renames it, so that no reader sees a part of it.
func (b Bucket) Put(_ context.Context, name, _ string, content io.Reader, _ int64) error {
	if err := os.MkdirAll(string(b), 0o700); err != nil {
		return err
	}
	// os.CreateTemp would ignore the umask, and keep out other nodes' users on a shared directory.
	partial, err := os.OpenFile(b.path(name+"."+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }() // does nothing after the rename
	if _, err = io.Copy(partial, content); err == nil {
		err = partial.Sync()
	}
	if err := errors.Join(err, partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), b.path(name))
}

// Open implements blob.Bucket.
func (b Bucket) Open(_ context.Context, name string) (*blob.File, error) {
	info, err := os.Stat(b.path(name))
	if err != nil {
		return nil, err
	}
	opened, err := os.Open(b.path(name))
	if err != nil {
		return nil, err
	}
	return &blob.File{ReadSeekCloser: opened, ModTime: info.ModTime()}, nil
}

// Has implements blob.Bucket.
func (b Bucket) Has(_ context.Context, name string) (bool, error) {
	_, err := os.Stat(b.path(name))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return false, nil
	}
	return err == nil, err
}

// Remove implements blob.Bucket.
func (b Bucket) Remove(_ context.Context, name string) error {
	if err := os.Remove(b.path(name)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
