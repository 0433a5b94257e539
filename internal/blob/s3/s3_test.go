//go:build slow

package s3_test

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/blob/s3"
	"github.com/renao-social/renao/internal/test/testenv"
)

type V = testenv.V

func TestMain(m *testing.M) { testenv.Main(m) }

// strictS3 answers as S3 does to a role that can't list the bucket, and refuses checksum trailers as OSS and COS do.
type strictS3 struct {
	sync.Mutex
	files  map[string][]byte
	denied string // a file that may be neither read nor deleted
}

func (s *strictS3) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.Lock()
	defer s.Unlock()
	refuse := func(status int, code string) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, "<Error><Code>"+code+"</Code></Error>")
	}
	checksummed := false
	chunked := strings.HasPrefix(r.Header.Get("X-Amz-Content-Sha256"), "STREAMING-")
	for name := range r.Header {
		checksummed = checksummed || name == "X-Amz-Trailer" || strings.Contains(name, "Checksum")
	}
	switch file, there := s.files[r.URL.Path]; {
	case r.Method == http.MethodPut && (checksummed || chunked):
		refuse(http.StatusBadRequest, "InvalidArgument")
	case r.Method == http.MethodPut:
		s.files[r.URL.Path] = body
	case r.URL.Path == s.denied:
		refuse(http.StatusForbidden, "AccessDenied")
	case r.Method == http.MethodDelete:
		delete(s.files, r.URL.Path)
		w.WriteHeader(http.StatusNoContent)
	case !there:
		refuse(http.StatusForbidden, "AccessDenied")
	default:
		http.ServeContent(w, r, "", time.Now(), bytes.NewReader(file))
	}
}

func TestABucketThatCannotBeListedAndTakesNoChecksums(t *testing.T) {
	t.Setenv("AWS_ACCESS_KEY_ID", "id")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "key")
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	store := &strictS3{files: make(map[string][]byte)}
	server := httptest.NewServer(store)
	defer server.Close()
	s := testenv.NewSite(t, testenv.Warm)
	s.Stop()
	bucket, err := s3.Open("s3://pictures?prefix=site/&region=us-east-1&use_path_style=true&endpoint=" + server.URL)
	require.NoError(t, err)
	s.Bucket = bucket
	s.Node = s.AddNode()
	defer s.Stop()

	alice := s.User("alice")
	var ids, urls []string
	for range 3 {
		image := alice.Upload(1, 1)
		ids, urls = append(ids, image.Get("id").Str), append(urls, image.Get("url").Str)
	}
	post := alice.OK("createPost", V{"body": "", "imageIds": ids}, "post { id }").Get("post.id").Str
	key := func(i int) string { return "/pictures/site/" + path.Base(urls[i]) }
	store.Lock()
	store.denied = key(0)
	delete(store.files, key(1))
	store.Unlock()
	require.Equal(t, []int{503, 200}, []int{alice.Status(urls[0]), alice.Status(urls[2])})
	require.Equal(t, []string{"image files: image 1", "image files: image 2"}, s.Audit(false))

	alice.Do("deletePost", post)
	testenv.Await(t, "the purge to get past the first two", func() bool { return s.Count(`SELECT count(*) FROM images`) == 1 })
	require.EqualValues(t, 1, s.Count(`SELECT id FROM images`), "a file that may be left is not forgotten")
	require.Equal(t, []int{404, 404}, []int{alice.Status(urls[1]), alice.Status(urls[2])})
	store.Lock()
	defer store.Unlock()
	require.Len(t, store.files, 2)
}
