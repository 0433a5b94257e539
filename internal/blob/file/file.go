// Package file keeps a bucket's files in a directory.
package file

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/renao-social/renao/internal/blob"
)

// Bucket is the path of the directory. That is made with the first file, so a site without any runs
// where it can't write.
type Bucket string

// Open returns the directory at file:///absolute/path or file://./relative/path.
func Open(u *url.URL) (blob.Bucket, error) {
	if u.Path == "" || u.Query().Has("prefix") {
		return nil, errors.New("RENAO_IMAGE_BUCKET: a file:// URL needs the directory's whole path, and takes no prefix")
	}
	if u.Host == "." {
		return Bucket("." + u.Path), nil
	}
	return Bucket(u.Path), nil
}

func (b Bucket) path(name string) string { return filepath.Join(string(b), name) }

// Put writes beside the file and renames, so that no reader sees a part of it.
func (b Bucket) Put(_ context.Context, name, _ string, content io.Reader, _ int64) error {
	if err := os.MkdirAll(string(b), 0o700); err != nil {
		return err
	}
	partial, err := os.CreateTemp(string(b), name+".*.tmp")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }() // gone already, once it has been renamed
	_, err = io.Copy(partial, content)
	if err := errors.Join(err, partial.Chmod(0o644), partial.Sync(), partial.Close()); err != nil {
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
