package localdb

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// AdminToken returns the token kept in dir, and the path of its file. The first
// call makes it.
func AdminToken(dir string) (token, path string, err error) {
	if dir, err = makeDir(dir); err != nil {
		return "", "", err
	}
	path = filepath.Join(dir, "admin-token")
	token, err = secret(path)
	return token, path, err
}

// makeDir creates the data directory if need be, and returns its absolute path.
func makeDir(dir string) (string, error) {
	dir, err := filepath.Abs(cmp.Or(dir, defaultDir))
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return "", fmt.Errorf("create the data directory: %w", err)
	}
	return dir, nil
}

// secret returns the text kept at path, which is made at random on first use.
func secret(path string) (string, error) {
	if !exists(path) {
		if err := createSecret(path); err != nil {
			return "", err
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text := strings.TrimSpace(string(data))
	if text == "" {
		return "", fmt.Errorf("%s is empty: restore it, or delete it to have a new one made", path)
	}
	return text, nil
}

func createSecret(path string) error {
	f, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".new-")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(f.Name()) }()
	_, err = f.WriteString(rand.Text() + "\n")
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces, so racing callers agree on one secret.
	if err := os.Link(f.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// makeStaging creates a directory in which to build what will be moved to path,
// and clears away those of interrupted attempts. Its name is new each time, as
// the processes of such an attempt may still be writing.
func makeStaging(path string) (string, error) {
	dir, prefix := filepath.Dir(path), filepath.Base(path)+".new-"
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name()))
		}
	}
	return os.MkdirTemp(dir, prefix)
}

// promote moves a finished directory into place, such that a power cut can't
// take it back after data has been committed to it.
func promote(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	parent, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(parent.Sync(), parent.Close())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}
