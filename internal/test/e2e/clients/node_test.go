//go:build slow

package clients

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

var install = sync.OnceValue(func() error {
	_, err := run(context.Background(), "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
	return err
})

// node runs a script, which must succeed, and returns what it printed.
func node(t *testing.T, args ...string) []byte {
	t.Helper()
	require.NoError(t, install())
	output, err := run(t.Context(), "node", args...)
	require.NoError(t, err)
	return output
}

func run(ctx context.Context, program string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Dir, command.Stderr = "testdata", &stderr

	// Interrupted, Playwright closes its browser. Killed, it would leave the browser running.
	command.Cancel = func() error { return command.Process.Signal(os.Interrupt) }
	command.WaitDelay = 10 * time.Second

	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", command, err, output, &stderr)
	}
	return output, nil
}
