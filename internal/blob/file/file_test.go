package file

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestADirectoryThatCouldNotBeMadeIsTriedAgain(t *testing.T) {
	obstacle := filepath.Join(t.TempDir(), "data")
	require.NoError(t, os.WriteFile(obstacle, nil, 0o600))
	bucket := Bucket(filepath.Join(obstacle, "images"))
	require.Error(t, bucket.Put(t.Context(), "file", "text/plain", strings.NewReader("x"), 1))

	require.NoError(t, os.Remove(obstacle))
	require.NoError(t, bucket.Put(t.Context(), "file", "text/plain", strings.NewReader("x"), 1))
}

func TestAFileURLNamesADirectory(t *testing.T) {
	for address, want := range map[string]Bucket{
		"file:///srv/images?create_dir=true": "/srv/images",
		"file://./images?create_dir=true":    "./images",
		"file://images":                      "",
		"file:///srv?prefix=images/":         "",
	} {
		u, err := url.Parse(address)
		require.NoError(t, err)
		bucket, err := Open(u)
		if want == "" {
			require.ErrorContains(t, err, "whole path", address)
		} else {
			require.Equal(t, want, bucket, address)
		}
	}
}

func TestAFileURLNeedsItsDirectoryToBeThere(t *testing.T) {
	dir := t.TempDir()
	_, err := Open(&url.URL{Scheme: "file", Path: dir})
	require.NoError(t, err)
	_, err = Open(&url.URL{Scheme: "file", Path: filepath.Join(dir, "unmounted")})
	require.ErrorIs(t, err, os.ErrNotExist)
}
