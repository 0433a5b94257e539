//go:build slow

package clients

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

// Each name is that of a scenario in playground.js.
func TestThePlaygroundInChromium(t *testing.T) {
	for _, scenario := range []string{
		"the tour ends with the live count moving",
		"a taken name leads to Login",
		"a stale token is dropped",
		"what the user types wins",
	} {
		t.Run(scenario, func(t *testing.T) {
			node(t, "playground.js", chromium(t), testenv.NewSite(t, testenv.Warm).URL, scenario)
		})
	}
}

func chromium(t *testing.T) string {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	if name := os.Getenv("CHROMIUM"); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	require.FailNow(t, "no browser", "Found none of %q. Install Chromium, or set CHROMIUM to its path.", names)
	return ""
}
