//go:build slow

package production

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestAnUnpackedArchiveAndAnInstalledBinaryServeFromAnEmptyDirectory(t *testing.T) {
	out := t.TempDir()
	run := func(dir string, args ...string) string {
		command := exec.Command(args[0], args[1:]...)
		command.Dir, command.Env = dir, append(os.Environ(), "GOBIN="+out, "DIST="+out, "VERSION=v1.2.3", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
		output, err := command.CombinedOutput()
		require.NoError(t, err, string(output))
		return string(output)
	}
	// A release is built without cgo, but that would have every package compiled a second time.
	t.Setenv("CGO_ENABLED", strings.TrimSpace(run(".", "go", "env", "CGO_ENABLED")))
	name := "renao-v1.2.3-" + runtime.GOOS + "-" + runtime.GOARCH
	run("../../../..", "make", "dist")
	run("../../../..", "go", "install", ".")
	run(out, "tar", "-xzf", name+".tar.gz")
	require.Contains(t, run(out, filepath.Join(out, name, "renao"), "version"), "renao v1.2.3 ")

	for _, binary := range []string{filepath.Join(out, name, "renao"), filepath.Join(out, "renao")} {
		command := testenv.Command(t, []string{"RENAO_ADMIN_TOKEN=" + testenv.AdminToken})
		command.Path, command.Dir = binary, t.TempDir()
		server := testenv.Start(t, command)
		server.User("alice").Post("x")
		require.Equal(t, []int{200, 0}, []int{server.Anon.Status("/playground"), server.Signal(os.Interrupt)})
	}
}
