//go:build slow

package services

import (
	"net/http"
	"os/exec"
	"path"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// seaweed starts an S3 server that wants a key, and returns its address and that of its file browser.
func seaweed(t *testing.T) (s3, filer string, kill func()) {
	dir, ports := t.TempDir(), map[string]string{}
	command := exec.Command("weed", "server", "-s3", "-ip=127.0.0.1", "-dir="+dir, "-s3.localSocket="+dir+"/s3", "-filer.localSocket="+dir+"/filer",
		"-s3.port.iceberg=0", "-master.telemetry=false", "-master.volumeSizeLimitMB=8", "-volume.max=30", "-volume.minFreeSpace=1MiB",
		"-s3.config="+testenv.File(t, []byte(`{"identities": [{"name": "renao", "credentials": [{"accessKey": "id", "secretKey": "key"}], "actions": ["Admin"]}]}`)))
	for _, part := range []string{"master", "volume", "filer", "s3"} {
		ports[part] = testenv.FreePort(t)
		command.Args = append(command.Args, "-"+part+".port="+ports[part], "-"+part+".port.grpc="+testenv.FreePort(t))
	}
	command.Dir, s3 = dir, "http://127.0.0.1:"+ports["s3"]
	return s3, "http://127.0.0.1:" + ports["filer"], testenv.Daemon(t, command, s3)
}

func TestImagesInS3AreSharedByAllNodes(t *testing.T) {
	t.Parallel()
	s3, filer, kill := seaweed(t)
	env := newNode(t, "AWS_ACCESS_KEY_ID=id", "AWS_SECRET_ACCESS_KEY=key", "AWS_EC2_METADATA_DISABLED=true", "RENAO_RATE_LIMITS=off",
		"RENAO_IMAGE_BUCKET=s3://pictures?region=us-east-1&use_path_style=true&endpoint="+s3)
	first, second := testenv.Start(t, testenv.Command(t, env)), testenv.Start(t, testenv.Command(t, env))
	alice := first.User("alice")
	first.Anon.HTTP(http.MethodPost, filer+"/buckets/pictures/", nil)
	testenv.Await(t, "the bucket to take files", func() bool {
		response, _ := alice.HTTP(http.MethodPost, "/images", testenv.PNG(t, 1, 1))
		return response.StatusCode == http.StatusCreated
	})

	photo := alice.Upload(900, 600)
	name := path.Base(photo.Get("url").Str)
	post := alice.OK("createPost", V{"body": "", "imageIds": []string{photo.Get("id").Str}}, "post { id }").Get("post.id").Str
	_, stored := first.Anon.HTTP(http.MethodGet, filer+"/buckets/pictures/"+name, nil)
	response, served := second.Anon.HTTP(http.MethodGet, "/images/"+name, nil)
	require.Equal(t, []any{"image/png", testenv.PNG(t, 900, 600), stored}, []any{response.Header.Get("Content-Type"), served, served})
	report, err := testenv.Command(t, env, "audit").CombinedOutput()
	require.NoError(t, err, string(report))

	alice.Do("deletePost", post)
	testenv.Await(t, "the file to be deleted", func() bool { return second.Anon.Status("/images/"+name) == http.StatusNotFound })

	kill()
	response, _ = alice.HTTP(http.MethodPost, "/images", testenv.PNG(t, 1, 1))
	require.Equal(t, []int{503, 503}, []int{response.StatusCode, alice.Status("/images/" + name)})
	alice.Post("all else goes on")
}
