package localdb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
)

const superuser = "renao"

var (
	durableSettings = []string{"fsync=on", "shared_buffers=256MB"}

	// Dropping a database scans all shared buffers, so these are fewer.
	disposableSettings = []string{
		"fsync=off", "full_page_writes=off", "wal_level=minimal", "max_wal_senders=0", "wal_init_zero=off",
		"shared_buffers=128MB", "jit=off",
	}
)

// cluster is a PostgreSQL data directory and the means to run it.
type cluster struct {
	path       string
	bin        string
	account    account
	disposable bool
}

// StartPostgres runs the cluster in dir, creating it on first use, and restarts
// it whenever it dies, until Stop. The context bounds the start only.
func StartPostgres(ctx context.Context, dir string, o Options) (*Server, error) {
	dir, err := makeDir(dir)
	if err != nil {
		return nil, err
	}
	c := cluster{path: filepath.Join(dir, "postgres"), disposable: o.Disposable}
	if c.account, err = postgresAccount(c.path); err != nil {
		return nil, err
	}
	major, err := c.major()
	if err != nil {
		return nil, err
	}
	if c.bin, err = postgresBinaries(ctx, dir, major, c.account, o); err != nil {
		return nil, err
	}
	passwordFile := c.path + ".password"
	if major != 0 && !exists(passwordFile) {
		return nil, fmt.Errorf("%s is missing: restore it, or delete %s to start with an empty database",
			passwordFile, c.path)
	}
	password, err := secret(passwordFile)
	if err != nil {
		return nil, err
	}
	if major == 0 {
		if err := c.create(ctx, password); err != nil {
			return nil, fmt.Errorf("create the private PostgreSQL cluster: %w", err)
		}
	}
	return supervise(ctx, program{
		name: "postgres", dir: dir, command: c.command, ping: pingPostgres,
		url: func(port int) string {
			user := url.UserPassword(superuser, password)
			return fmt.Sprintf("postgres://%s@%s/postgres?sslmode=disable", user, loopback(port))
		},
	}, o.logger())
}

// major returns the cluster's major version, or 0 if there is no cluster yet.
func (c cluster) major() (int, error) {
	if !exists(c.path) {
		return 0, nil
	}
	text, err := os.ReadFile(filepath.Join(c.path, "PG_VERSION"))
	major, parseErr := strconv.Atoi(strings.TrimSpace(string(text)))
	if err := cmp.Or(err, parseErr); err != nil {
		return 0, fmt.Errorf("%s is not a usable PostgreSQL cluster: %w", c.path, err)
	}
	return major, nil
}

func (c cluster) create(ctx context.Context, password string) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	staging, err := makeStaging(c.path)
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	passwordFile := filepath.Join(staging, "password")
	if err := os.WriteFile(passwordFile, []byte(verifier(password)), 0o600); err != nil {
		return err
	}
	if err := c.account.own(passwordFile); err != nil {
		return err
	}
	if err := c.account.own(staging); err != nil {
		return err
	}

	cmd := c.account.command(filepath.Join(c.bin, "initdb"),
		"--username="+superuser, "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C", "--no-instructions")
	if c.disposable {
		cmd.Args = append(cmd.Args, "--no-sync")
	}
	childPath, err := c.account.reach(cmd, staging)
	if err != nil {
		return err
	}
	defer closeAll(cmd.ExtraFiles)
	cmd.Args = append(cmd.Args, "--pgdata="+childPath+"/data", "--pwfile="+childPath+"/password")
	initdb, err := startProcess(cmd, c.path+".log")
	if err != nil {
		return err
	}
	if err := initdb.wait(ctx); err != nil {
		return err
	}
	return promote(filepath.Join(staging, "data"), c.path)
}

func (c cluster) command(port int) (*exec.Cmd, error) {
	// The supervisor has proved this file stale, but PostgreSQL would believe it
	// if its pid now belonged to another process, or to a zombie. A postmaster
	// started by hand is still detected, through its shared memory.
	if err := os.Remove(filepath.Join(c.path, "postmaster.pid")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	cmd := c.account.command(filepath.Join(c.bin, "postgres"),
		"-p", strconv.Itoa(port),
		"-c", "listen_addresses=127.0.0.1",
		"-c", "unix_socket_directories=",
		"-c", "max_connections=300")
	settings := durableSettings
	if c.disposable {
		settings = disposableSettings
	}
	for _, setting := range settings {
		cmd.Args = append(cmd.Args, "-c", setting)
	}
	childPath, err := c.account.reach(cmd, c.path)
	cmd.Args = append(cmd.Args, "-D", childPath)
	return cmd, err
}

func pingPostgres(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return err
	}
	return conn.Close(ctx)
}

// HasDatabase reports whether a private PostgreSQL has been made in that data directory.
func HasDatabase(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, "postgres", "PG_VERSION"))
	return err == nil
}
