package image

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
	bucket, err := OpenBucket(t.Context(), "", filepath.Join(obstacle, "images"))
	require.NoError(t, err)
	require.Error(t, bucket.put(t.Context(), "file", "text/plain", strings.NewReader("x")))

	require.NoError(t, os.Remove(obstacle))
	require.NoError(t, bucket.put(t.Context(), "file", "text/plain", strings.NewReader("x")))
}
