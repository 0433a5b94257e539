package localdb

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"strconv"
)

// Ports come from below the ranges that kernels give to outgoing connections,
// one of which could otherwise take the port of a server that is down.
const (
	firstPort    = 15000
	lastPort     = 32767
	portAttempts = 50
)

var errPortTaken = errors.New("its port is taken")

// onFreePort calls listen with the port remembered in file or, when that is
// taken, with another, and remembers the one that worked. A port can be lost
// between the check and its use; listen reports that as errPortTaken.
func onFreePort(file string, listen func(port int) error) error {
	text, _ := os.ReadFile(file)
	remembered, _ := strconv.Atoi(string(text))
	err := errPortTaken
	for range portAttempts {
		port := remembered
		if port <= 0 || !isFree(port) {
			port = firstPort + rand.IntN(lastPort-firstPort+1)
			if !isFree(port) {
				continue
			}
		}
		if err := os.WriteFile(file, []byte(strconv.Itoa(port)), 0o600); err != nil {
			return err
		}
		if err = listen(port); !errors.Is(err, errPortTaken) {
			return err
		}
	}
	return fmt.Errorf("found no free port on 127.0.0.1 in %d attempts: %w", portAttempts, err)
}

func isFree(port int) bool {
	l, err := net.Listen("tcp", loopback(port))
	return err == nil && l.Close() == nil
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }
