package stage

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

//go:embed postgraphile/.npmrc postgraphile/package.json postgraphile/package-lock.json postgraphile/server.js
var postgraphileFiles embed.FS

// InstallPostGraphile gets the locked versions from npm, and returns Node's.
func (s *Stage) InstallPostGraphile(ctx context.Context) (string, error) {
	printed, _ := exec.CommandContext(ctx, "node", "-p", "process.versions.node").Output()
	version := strings.TrimSpace(string(printed))
	if leadingNumber(version) < 22 {
		return "", errors.New("PostGraphile needs Node 22 or later on PATH: `make bench` installs it, and --skip=PostGraphile does without")
	}
	if err := os.CopyFS(s.dir, postgraphileFiles); err != nil {
		return "", err
	}
	install := exec.CommandContext(ctx, "npm", "ci", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund")
	install.Dir = filepath.Join(s.dir, "postgraphile")
	if output, err := install.CombinedOutput(); err != nil {
		return "", fmt.Errorf("install PostGraphile: %w\n%s", err, output)
	}
	return version, nil
}

// PostGraphile returns the command that runs it, in that many processes.
func (s *Stage) PostGraphile(databaseURL string, processes int) *exec.Cmd {
	command := exec.Command("node", "server.js", strconv.Itoa(processes))
	command.Dir = filepath.Join(s.dir, "postgraphile")
	command.Env = append(os.Environ(), "NODE_ENV=production", "GRAPHILE_ENV=production", "DATABASE_URL="+databaseURL)
	return command
}
