package localdb

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	minMajor       = 15
	versionTimeout = 30 * time.Second
)

// installGlobs match where packages put PostgreSQL without adding it to PATH.
var installGlobs = []string{
	"/usr/lib/postgresql/*/bin",
	"/usr/pgsql-*/bin",
	"/opt/homebrew/opt/postgresql*/bin",
	"/usr/local/opt/postgresql*/bin",
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin",
	"/Applications/Postgres.app/Contents/Versions/*/bin",
	"/usr/local/pgsql/bin",
}

// postgresBinaries returns a directory of PostgreSQL programs of the given
// major version, or of any supported one when that is 0.
func postgresBinaries(ctx context.Context, dir string, major int, as account, o Options) (string, error) {
	downloaded := filepath.Join(dir, "postgres-binaries")
	downloadedBin := filepath.Join(downloaded, "bin")
	if bin := firstUsable(append(installedDirs(), downloadedBin), major, as); bin != "" {
		return bin, nil
	}

	problem := fmt.Sprintf("found no PostgreSQL %d or later", minMajor)
	if major != 0 {
		problem = fmt.Sprintf("the cluster in %s needs PostgreSQL %d, which was not found", dir, major)
	}
	advice := installAdvice(major)
	if os.Geteuid() == 0 {
		return "", fmt.Errorf("%s where a user other than root can run it, and none is downloaded for root. %s",
			problem, advice)
	}
	if major != 0 && major != downloadMajor {
		return "", fmt.Errorf("%s. %s", problem, advice)
	}
	if !exists(downloaded) {
		o.logger().Info("PostgreSQL is not installed; downloading it",
			"version", string(downloadVersion), "to", downloaded)
		if err := downloadPostgres(ctx, downloaded, o.PostgresMirror); err != nil {
			return "", fmt.Errorf("%s, and the download failed: %w. %s", problem, err, advice)
		}
	}
	if firstUsable([]string{downloadedBin}, major, as) == "" {
		return "", fmt.Errorf("%s, and the download in %s can't be used on this machine. %s",
			problem, downloaded, advice)
	}
	return downloadedBin, nil
}

// installedDirs lists PATH, then each package's directories, newest first.
func installedDirs() []string {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	for _, pattern := range installGlobs {
		matches, _ := filepath.Glob(pattern)
		slices.Reverse(matches)
		dirs = append(dirs, matches...)
	}
	return dirs
}

func firstUsable(dirs []string, major int, as account) string {
	for _, dir := range dirs {
		path := filepath.Join(dir, "postgres")
		if !filepath.IsAbs(path) || !exists(path) {
			continue
		}
		if found := majorOf(path, as); found >= minMajor && (major == 0 || found == major) {
			return dir
		}
	}
	return ""
}

// majorOf returns 0 for a program that the account can't run, such as one that
// only root can reach.
func majorOf(postgres string, as account) (major int) {
	var out strings.Builder
	cmd := as.command(postgres, "--version")
	cmd.Stdout = &out
	cmd.WaitDelay = killTimeout
	if cmd.Start() != nil {
		return 0
	}
	defer time.AfterFunc(versionTimeout, func() { _ = cmd.Process.Kill() }).Stop()
	if cmd.Wait() == nil {
		_, _ = fmt.Sscanf(out.String(), "postgres (PostgreSQL) %d", &major)
	}
	return major
}

func installAdvice(major int) string {
	apt, brew, conda := "postgresql", fmt.Sprint("postgresql@", downloadMajor), "postgresql"
	if major != 0 {
		apt = fmt.Sprint("postgresql-", major)
		brew = fmt.Sprint("postgresql@", major)
		conda = fmt.Sprint("postgresql=", major)
	}
	return fmt.Sprintf("Install it with `sudo apt install %s`, `brew install %s` "+
		"or `conda install -c conda-forge %s`, or set DATABASE_URL", apt, brew, conda)
}
