package testenv

import (
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// reservations holds a UDP socket for each port given out. Another package's tests see it, and so leave
// the TCP port alone while its server is starting.
var reservations sync.Map

// FreePort returns a TCP port on loopback from below those that outgoing connections get.
func FreePort(t testing.TB) (port string) {
	Await(t, "a free port", func() bool {
		port = fmt.Sprint(10_000 + rand.IntN(5000))
		reservation, err := net.ListenPacket("udp", "127.0.0.1:"+port)
		if err != nil {
			return false
		}
		reservations.Store(port, reservation)
		listener, err := net.Listen("tcp", "127.0.0.1:"+port)
		return err == nil && listener.Close() == nil
	})
	return port
}

// Daemon runs another project's server until the test ends or kill is called, and waits until a URL of
// it answers with anything but a server error.
func Daemon(t testing.TB, command *exec.Cmd, readyURL string) (kill func()) {
	t.Helper()
	log, exited := new(Log), make(chan struct{})
	command.Stdout, command.Stderr, command.WaitDelay = log, log, time.Second
	require.NoError(t, command.Start(), "`make test-slow` installs it")
	go func() {
		_ = command.Wait()
		close(exited)
	}()
	kill = func() {
		_ = command.Process.Kill() // it may have exited already
		<-exited
	}
	t.Cleanup(func() {
		if kill(); t.Failed() {
			t.Log(log.String()[max(0, len(log.String())-5000):])
		}
	})
	client := http.Client{Timeout: 5 * time.Second}
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); {
		if response, err := client.Get(readyURL); err == nil && response.Body.Close() == nil && response.StatusCode < 500 {
			return kill
		}
		select {
		case <-exited:
			require.FailNow(t, "it has exited", command.Path)
		case <-time.After(100 * time.Millisecond):
		}
	}
	require.FailNow(t, "it has not started", command.Path)
	return nil
}
