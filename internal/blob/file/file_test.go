package file

import (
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
