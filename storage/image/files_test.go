package image

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestADirectoryThatCouldNotBeMadeIsTriedAgain(t *testing.T) {
	obstacle := filepath.Join(t.TempDir(), "data")
	require.NoError(t, os.WriteFile(obstacle, nil, 0o600))
	open, err := Bucket(t.Context(), "", filepath.Join(obstacle, "images"))
	require.NoError(t, err)
	_, err = open()
	require.Error(t, err)

	require.NoError(t, os.Remove(obstacle))
	bucket, err := open()
	require.NoError(t, err)
	require.NoError(t, bucket.WriteAll(t.Context(), "file", []byte("x"), nil))
}
