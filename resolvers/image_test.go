package resolvers_test

import (
	"bytes"
	"fmt"
	"image/png"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/renao-social/renao/internal/test/testenv"
)

const imageFields = `{ id url thumbnailUrl contentType width height }`

func TestAnUploadIsCheckedByItsContentAndServedWithAThumbnail(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--max-image-bytes=20000", "--max-image-pixels=500000")
	alice, file := s.User("alice"), testenv.PNG(t, 800, 600)
	var form bytes.Buffer
	parts := multipart.NewWriter(&form)
	require.NoError(t, parts.WriteField("caption", "x"))
	part, _ := parts.CreateFormFile("photo", "../../照片.html")
	_, _ = part.Write(file)
	require.NoError(t, parts.Close())
	for contentType, body := range map[string][]byte{"text/html": file, parts.FormDataContentType(): form.Bytes()} {
		response, answer := alice.HTTP(http.MethodPost, "/images", body, "Content-Type", contentType, "Origin", "http://localhost:3000")
		require.Equal(t, []any{201, "http://localhost:3000"}, []any{response.StatusCode, response.Header.Get("Access-Control-Allow-Origin")})
		image := gjson.ParseBytes(answer)
		is(t, `["image/png", 800, 600]`, image.Get("[contentType,width,height]"))
		for field, width := range map[string]int{"url": 800, "thumbnailUrl": 400} {
			response, served := s.Anon.HTTP(http.MethodGet, image.Get(field).Str, nil)
			require.Equal(t, []string{"image/png", "nosniff"}, []string{response.Header.Get("Content-Type"), response.Header.Get("X-Content-Type-Options")})
			size, err := png.DecodeConfig(bytes.NewReader(served))
			require.NoError(t, err)
			require.Equal(t, width, size.Width)
		}
	}
	preflight, _ := s.Anon.HTTP(http.MethodOptions, "/images", nil, "Origin", "http://localhost:3000", "Access-Control-Request-Method", "POST")
	require.Equal(t, []any{200, "POST"}, []any{preflight.StatusCode, preflight.Header.Get("Access-Control-Allow-Methods")})

	for _, c := range []struct {
		who               *Client
		body              []byte
		contentType, want string
	}{
		{s.Anon, file, "", "401 UNAUTHENTICATED"},
		{s.WithToken("wrong"), file, "", "401 UNAUTHENTICATED"},
		{s.Admin, file, "", "403 FORBIDDEN"},
		{alice, []byte("<svg/>"), "image/png", "400 INVALID The file is not a JPEG"},
		{alice, testenv.PNG(t, 1000, 501), "", "400 INVALID The image has 501000 pixels"},
		{alice, slices.Concat(file, make([]byte, 20001-len(file))), "", "413 INVALID The image is larger than 20000 bytes"},
		{alice, file, parts.FormDataContentType(), "400 INVALID No file could be read"},
	} {
		response, answer := c.who.HTTP(http.MethodPost, "/images", c.body, "Content-Type", c.contentType)
		refusal := gjson.GetBytes(answer, "errors.0")
		require.Contains(t, fmt.Sprint(response.StatusCode, " ", refusal.Get("extensions.code"), " ", refusal.Get("message")), c.want)
	}
	for _, name := range []string{"aaaaaaaaaaaaaaaaaaaaaaaaaa.png", "..%2fadmin-token", "%00"} {
		require.Equal(t, 404, s.Anon.Status("/images/"+name))
	}
}

func TestPostsAndAvatarsShowTheirOwnersImagesUntilTheyLetGo(t *testing.T) {
	testenv.EachMode(t, func(t *testing.T, s *Site) {
		alice, bob := s.User("alice"), s.User("bob")
		wide, tall, face, theirs := alice.Upload(2, 1), alice.Upload(1, 2), alice.Upload(3, 3), bob.Upload(1, 1)
		ids := func(images ...gjson.Result) (all []string) {
			for _, image := range images {
				all = append(all, image.Get("id").Str)
			}
			return all
		}
		for want, imageIDs := range map[string][]string{
			"NOT_FOUND imageIds": ids(wide, theirs), "INVALID imageIds": ids(wide, wide), "INVALID body": {},
		} {
			require.Equal(t, want, alice.Refusal("createPost", V{"body": "", "imageIds": imageIDs}))
		}
		require.Equal(t, "INVALID imageIds", alice.Refusal("createPost", V{"body": "x", "imageIds": make([]string, 10)}))
		require.Equal(t, "NOT_FOUND imageIds", alice.Refusal("createPost", V{"body": "x", "imageIds": []string{alice.ID}}))
		draft := V{"body": "", "imageIds": ids(tall, wide), "idempotencyKey": "k"}
		post := alice.OK("createPost", draft, "post { id }").Get("post.id").Str
		require.Equal(t, post, alice.OK("createPost", draft, "post { id }").Get("post.id").Str)
		alice.Post("none")
		is(t, `[[], [`+tall.Raw+`,`+wide.Raw+`]]`, bob.Get(`{ posts { nodes { images `+imageFields+` } } }`, nil).Get("posts.nodes.#.images"))

		require.Equal(t, "TAKEN avatarImageId", alice.Refusal("updateProfile", V{"avatarImageId": ids(wide)[0]}))
		require.Equal(t, "NOT_FOUND avatarImageId", alice.Refusal("updateProfile", V{"avatarImageId": "x"}))
		for _, change := range []V{{"avatarImageId": ids(face)[0]}, {"avatarImageId": ids(face)[0]}, {"bio": "x"}, {"avatarUrl": face.Get("thumbnailUrl").Str}} {
			alice.OK("updateProfile", change, "")
		}
		is(t, `{"avatarUrl": `+face.Get("thumbnailUrl").Raw+`, "avatar": `+face.Raw+`}`, bob.Node(alice.ID, "User", `avatarUrl avatar `+imageFields))

		is(t, `[{"width": 1}, {"width": 2}]`, alice.OK("updatePost", V{"id": post, "title": "x"}, "post { images { width } }").Get("post.images"))
		is(t, `[{"width": 2}]`, alice.OK("updatePost", V{"id": post, "imageIds": ids(wide)}, "post { images { width } }").Get("post.images"))
		require.Equal(t, "INVALID body", alice.Refusal("updatePost", V{"id": post, "imageIds": []string{}}))
		s.AwaitJobs()
		require.Equal(t, []int{404, 200}, []int{bob.Status(tall.Get("url").Str), bob.Status(wide.Get("url").Str)})
		require.Empty(t, s.Audit(false))

		s.Exec(`UPDATE images SET expires_at = now() WHERE expires_at IS NOT NULL`) // as if bob's had waited a day
		alice.Do("deletePost", post)
		is(t, `{"avatarUrl": null, "avatar": null}`, alice.OK("updateProfile", V{"avatarUrl": nil}, "user { avatarUrl avatar { id } }").Get("user"))
		s.AwaitJobs()
		files, err := os.ReadDir(filepath.Join(s.DataDir, "images"))
		require.NoError(t, err)
		require.Empty(t, files)
	})
}

func TestAUsersUploadsAreBoundedInRateAndInNumber(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm, "--public-url=https://social.example/api/")
	alice, file := s.User("alice"), testenv.PNG(t, 1, 1)
	limited := alice.On(s.AddNode("--rate-limits=on", "--upload-rate=1").Endpoint)
	limited.Upload(1, 1)
	response, _ := limited.HTTP(http.MethodPost, "/images", file)
	require.Equal(t, 429, response.StatusCode)
	require.NotEmpty(t, response.Header.Get("Retry-After"))

	testenv.Parallel(99, 4, func(int) {
		require.Regexp(t, `^https://social.example/api/images/\w+.png$`, alice.Upload(1, 1).Get("url").Str)
	})
	response, answer := alice.HTTP(http.MethodPost, "/images", file)
	require.Equal(t, []any{409, "LIMIT_REACHED"}, []any{response.StatusCode, gjson.GetBytes(answer, "errors.0.extensions.code").Str})
}
