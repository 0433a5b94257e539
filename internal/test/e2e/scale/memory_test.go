//go:build slow && linux

package scale_test

import (
	"context"
	"fmt"
	"image"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

const memoryCap = 500_000_000

// upload is a file, and the cause for which it is refused, if it is.
type upload struct {
	file    []byte
	refusal string
}

func hardUploads(t *testing.T) map[string]upload {
	return map[string]upload{
		"a PNG of one row":           {blackPNG(t, 52_000_000, 1, 1, pngGray), "a side may have"},
		"a PNG of one column":        {blackPNG(t, 1, 5_000_000, 1, pngGray), "a side may have"},
		"a long screenshot":          {blackPNG(t, 1080, 20_000, 8, pngRGBA), ""},
		"a wide PNG":                 {blackPNG(t, 65_535, 790, 1, pngGray), ""},
		"a PNG at the limit":         {blackPNG(t, 7200, 7200, 8, pngRGBA), ""},
		"a PNG of 16 bits":           {blackPNG(t, 7200, 7200, 16, pngRGBA), "MB to decode"},
		"a phone's photo":            {grayJPEG(8160, 6120, 0x22, false), ""},
		"a tall JPEG":                {grayJPEG(200, 65_535, 0x11, false), ""},
		"a wide progressive JPEG":    {grayJPEG(65_535, 380, 0x22, true), ""},
		"a progressive JPEG":         {grayJPEG(8160, 6120, 0x11, true), "MB to decode"},
		"a wide WebP":                {blackWebP(16_384, 1000), ""},
		"a tall WebP":                {blackWebP(1, 16_384), ""},
		"a WebP at the limit":        {blackWebP(7200, 7200), "MB to decode"},
		"a GIF of many frames":       {blackGIF(t, image.Pt(160, 160), image.Pt(160, 160), 2000), ""},
		"a tall GIF":                 {blackGIF(t, image.Pt(1, 65_535), image.Pt(1, 65_535), 100), ""},
		"a dot on a wide GIF":        {blackGIF(t, image.Pt(65_535, 790), image.Pt(1, 1), 1), ""},
		"a file of the largest size": {append(blackPNG(t, 1, 1, 1, pngGray), make([]byte, 10_000_000)...), ""},
	}
}

// The node has its default limits. Each greedy caller has an address of their own, and so a share.
func TestNoMixOfRequestsTakesANodePastItsMemoryCap(t *testing.T) {
	database := testenv.Database(t)
	redis, _ := testenv.Redis(t, t.TempDir())
	node := testenv.Start(t, testenv.Command(t, append(testenv.Env(database, redis.URL),
		"RENAO_DATA_DIR="+t.TempDir(), "RENAO_TRUSTED_PROXIES=127.0.0.1", "RENAO_LOG_LEVEL=warn")))
	users := node.Users("user", 100)
	long := users[0].Post(strings.Repeat("火", 20_000))
	testenv.Parallel(len(users), 8, func(i int) { users[i].Do("like", long) })
	_, err := testenv.SQL(t, database).Exec(t.Context(), `
		INSERT INTO posts (author_id, body) SELECT id, repeat('x', CASE WHEN id <= 2 THEN 800000 ELSE 8000 END) FROM users, generate_series(1, 100)`)
	require.NoError(t, err)

	bodies := func(aliases int) string {
		ids := strings.Join(slices.Repeat([]string{`\"` + long + `\"`}, 100), " ")
		return `{"query": "{ nodes(ids: [` + ids + `]) { ... on Post { ` + testenv.Aliases(aliases, "body") + `} } }"}`
	}
	likers := func(fields string) string {
		return `{"query": "{ post(id: \"` + long + `\") { likers(first: 100) { nodes { ` + fields + ` } } } }"}`
	}
	requests := []string{
		bodies(19), bodies(1),
		likers(`posts(first: 100) { nodes { id } }`), likers(testenv.Aliases(20, `posts(first: 1) { nodes { id } }`)),
		`{"query": "{ serverTime }", "variables": {"unused": [` + strings.Repeat(`{"a":1},`, 60_000) + `0]}}`,
		`{"query": "{ ` + testenv.Aliases(100, `searchPosts(query: \"火\") { edges { snippet { text } } }`) + `}"}`,
	}

	ctx, stop := context.WithCancel(t.Context())
	var greedy sync.WaitGroup
	defer greedy.Wait()
	defer stop()
	for i := range 4 * len(requests) {
		greedy.Go(func() {
			for ; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
				node.Anon.HTTP(http.MethodPost, "/graphql", []byte(requests[i%len(requests)]),
					"Content-Type", "application/json", "X-Forwarded-For", fmt.Sprint("192.0.2.", i))
			}
		})
	}
	for i := range 200 { // these never read their answers, or never finish their requests
		conn, err := net.Dial("tcp", strings.TrimPrefix(node.URL, "http://"))
		require.NoError(t, err)
		defer func() { _ = conn.Close() }()
		body, length := bodies(1), len(bodies(1))
		if i%4 != 0 {
			body, length = strings.Repeat(" ", 1_000_000), 1<<20
		}
		_, _ = fmt.Fprintf(conn, "POST /graphql HTTP/1.1\r\nHost: renao\r\nContent-Type: application/json\r\n"+ // it may be refused halfway
			"X-Forwarded-For: 198.51.100.%d\r\nContent-Length: %d\r\n\r\n%s", i, length, body)
		if i == 100 {
			time.Sleep(time.Second)
		}
	}

	var uploading sync.WaitGroup
	uploaders := users
	for name, u := range hardUploads(t) {
		user := uploaders[0]
		uploaders = uploaders[1:]
		uploading.Go(func() {
			response, body := user.HTTP(http.MethodPost, "/images", u.file)
			if u.refusal == "" {
				assert.Equal(t, http.StatusCreated, response.StatusCode, "%s: %s", name, body)
			} else {
				assert.Contains(t, string(body), u.refusal, name)
			}
		})
	}
	uploading.Wait()

	t.Logf("the node had at most %d MB", node.PeakBytes()/1e6)
	require.Less(t, node.PeakBytes(), int64(memoryCap))
	require.NotContains(t, node.Log.String(), "level=ERROR")
}
