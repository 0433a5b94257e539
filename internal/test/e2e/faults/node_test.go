//go:build slow

package faults

import (
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// node is one server, through all its restarts.
type node struct {
	t            *testing.T
	name, binary string

	toPostgres, toRedis, fromClients *link

	endpoint atomic.Pointer[testenv.Endpoint] // through fromClients
	process  *testenv.Process
	earlier  string // what killed processes logged, and nobody has taken
	taken    int    // the length of what was taken from this process's log
}

func (n *node) command(args ...string) *exec.Cmd {
	command := testenv.Command(n.t, append(testenv.Env(n.toPostgres.url, n.toRedis.url), "RENAO_RATE_LIMITS=off"), args...)
	if n.binary != "" {
		command.Path = n.binary
	}
	return command
}

func (n *node) start() {
	if n.process != nil {
		n.earlier, n.taken = n.log(), 0
	}
	process := testenv.Start(n.t, n.command("serve"))
	n.t.Cleanup(func() { process.Signal(os.Kill) }) // a failed test may leave it unable to drain
	n.process, n.fromClients = process, newLink(n.t, process.URL)
	n.endpoint.Store(testenv.NewEndpoint(n.t, n.fromClients.url))
}

func (n *node) kill() {
	require.Equal(n.t, -1, n.process.Signal(os.Kill), "%s had exited by itself:\n%s", n.name, n.log())
}

// as returns that caller on this node.
func (n *node) as(caller *testenv.Client) *testenv.Client { return caller.On(n.endpoint.Load()) }

// log returns what the node has logged since takeLog.
func (n *node) log() string { return n.earlier + n.process.Log.String()[n.taken:] }

func (n *node) takeLog() string {
	text := n.log()
	n.earlier, n.taken = "", n.taken+len(text)-len(n.earlier)
	return text
}

// misses reports whether the node's breaker for "Redis" or "PostgreSQL" is open, by its own account.
func (n *node) misses(server string) bool {
	log := n.process.Log.String()
	return strings.LastIndex(log, server+" is away;") > strings.LastIndex(log, server+" is back")
}

func (n *node) ready() bool { return n.readiness() == http.StatusOK }

func (n *node) readiness() int {
	client := http.Client{Timeout: patience}
	response, err := client.Get(n.process.URL + "/readyz")
	require.NoError(n.t, err)
	require.NoError(n.t, response.Body.Close())
	return response.StatusCode
}
