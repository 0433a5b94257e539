package localdb

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	embedded "github.com/fergusstrange/embedded-postgres"
)

const (
	downloadVersion = embedded.V18
	downloadMajor   = 18
	downloadTimeout = 10 * time.Minute
)

// downloadPostgres puts a PostgreSQL installation at path.
func downloadPostgres(ctx context.Context, path, mirror string) error {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	staging, err := makeStaging(path)
	if err != nil {
		return err
	}
	// The library takes no context, so a download can only be left behind.
	done := make(chan error, 1)
	go func() { done <- unpackPostgres(staging, mirror) }()
	select {
	case <-ctx.Done():
		return ctx.Err()
	case err = <-done:
	}
	defer func() { _ = os.RemoveAll(staging) }()
	if err != nil {
		return err
	}
	return promote(filepath.Join(staging, "unpacked"), path)
}

// unpackPostgres gets only the download out of the library's Start, which would
// go on to create a cluster and run it unsupervised. An encoding that initdb
// rejects stops it in between. It wipes the paths it is given, so all of them
// are inside staging.
func unpackPostgres(staging, mirror string) error {
	config := embedded.DefaultConfig().
		Version(downloadVersion).
		CachePath(filepath.Join(staging, "cache")).
		BinariesPath(filepath.Join(staging, "unpacked")).
		RuntimePath(filepath.Join(staging, "runtime")).
		DataPath(filepath.Join(staging, "data")).
		Encoding("no-such-encoding").
		Port(0).
		Logger(io.Discard)
	if mirror != "" {
		config = config.BinaryRepositoryURL(strings.TrimRight(mirror, "/"))
	}
	err := embedded.NewDatabase(config).Start()
	if err != nil && strings.HasPrefix(err.Error(), "unable to init database") {
		return nil
	}
	return err
}
