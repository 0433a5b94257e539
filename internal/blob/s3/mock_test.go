//go:build slow

package s3

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/blob"
)

// isolate hides the machine's AWS settings, and switches off instance metadata.
func isolate(t *testing.T) {
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "AWS_") {
			t.Setenv(name, "")
		}
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
}

func isolateWithKeys(t *testing.T) {
	isolate(t)
	t.Setenv("AWS_ACCESS_KEY_ID", "id")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "secret")
}

func writeFile(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// recorder is a server that remembers its requests.
type recorder struct {
	*httptest.Server
	mu       sync.Mutex
	requests []*http.Request
}

// record answers with handler, or with an empty 200 if that is nil.
func record(t *testing.T, handler http.HandlerFunc) *recorder {
	server := &recorder{}
	server.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm()
		_, _ = io.Copy(io.Discard, r.Body)
		server.mu.Lock()
		server.requests = append(server.requests, r)
		server.mu.Unlock()
		if handler != nil {
			handler(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server
}

// take returns the requests since it was last called.
func (r *recorder) take() []*http.Request {
	r.mu.Lock()
	defer r.mu.Unlock()
	taken := r.requests
	r.requests = nil
	return taken
}

func (r *recorder) takeOne(t *testing.T) *http.Request {
	t.Helper()
	requests := r.take()
	require.Len(t, requests, 1)
	return requests[0]
}

func open(t *testing.T, address string) blob.Bucket {
	t.Helper()
	bucket, err := Open(address)
	require.NoError(t, err)
	return bucket
}

func put(t *testing.T, bucket blob.Bucket) error {
	return bucket.Put(t.Context(), "a.png", "image/png", strings.NewReader("pixels"), 6)
}

// signedBy returns a request's access key, or "" if it is unsigned.
func signedBy(r *http.Request) string {
	_, credential, _ := strings.Cut(r.Header.Get("Authorization"), "Credential=")
	key, _, _ := strings.Cut(credential, "/")
	return key
}
