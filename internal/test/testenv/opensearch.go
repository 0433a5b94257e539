package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// OpenSearch starts a real one, without plugins, and returns its URL.
func OpenSearch(t testing.TB) string {
	program, err := exec.LookPath("opensearch")
	require.NoError(t, err, "`make test-slow` installs it")
	program, err = filepath.EvalSymlinks(program)
	require.NoError(t, err)
	dir, err := os.MkdirTemp("", "renao-opensearch")
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(dir)) })
	require.NoError(t, os.Chmod(dir, 0o777))
	for name, content := range map[string]string{
		"jvm.options":       "-Xms512m\n-Xmx512m\n-XX:+UseSerialGC\n-XX:TieredStopAtLevel=1\n-javaagent:agent/opensearch-agent.jar\n",
		"log4j2.properties": "appender.c.type = Console\nappender.c.name = c\nrootLogger.level = warn\nrootLogger.appenderRef.c.ref = c\n",
		"opensearch.yml":    "discovery.type: single-node\nnetwork.host: 127.0.0.1\ncluster.routing.allocation.disk.threshold_enabled: false\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
	prefix, asUser := filepath.Join(program, "../../../.."), []string{"env"}
	_, notConda := os.Stat(prefix + "/conda-meta")
	if os.Geteuid() == 0 { // which it refuses to run as
		asUser = []string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"}
		if notConda == nil { // and no other user may be able to reach the checkout
			require.NoError(t, exec.Command("cp", "-a", prefix, dir+"/conda").Run())
			prefix, program = dir+"/conda", dir+"/conda"+strings.TrimPrefix(program, prefix)
			require.NoError(t, os.MkdirAll(filepath.Join(program, "../../plugins"), 0o755))
		}
	}
	port := FreePort(t)
	command := exec.Command(asUser[0], append(asUser[1:], program,
		"-Ehttp.port="+port, "-Etransport.port="+FreePort(t), "-Epath.data="+dir+"/data", "-Epath.logs="+dir+"/logs")...)
	if command.Env = append(os.Environ(), "OPENSEARCH_PATH_CONF="+dir, "OPENSEARCH_TMPDIR="+dir); notConda == nil {
		command.Env = append(command.Env, "OPENSEARCH_JAVA_HOME="+prefix+"/lib/jvm")
	}
	Daemon(t, command, "http://127.0.0.1:"+port+"/_cluster/health")
	return "http://127.0.0.1:" + port
}
