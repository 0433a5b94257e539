package localdb

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"net/url"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// StartRedis runs redis-server or valkey-server in dir, and restarts it whenever
// it dies, until Stop. With neither on PATH it runs miniredis in this process.
// The context bounds the start only.
//
// Nothing is persisted, but a dump.rdb that a client has made with SAVE is
// loaded at the next start.
func StartRedis(ctx context.Context, dir string, o Options) (*Server, error) {
	dir, err := makeDir(dir)
	if err != nil {
		return nil, err
	}
	password, err := secret(filepath.Join(dir, "redis.password"))
	if err != nil {
		return nil, err
	}
	path, err := redisBinary()
	if err != nil || runtime.GOOS == "windows" {
		return startMiniredis(dir, password, o.logger())
	}
	return supervise(ctx, redisProgram(path, dir, password), o.logger())
}

func redisBinary() (string, error) {
	if path, err := exec.LookPath("redis-server"); err == nil {
		return path, nil
	}
	return exec.LookPath("valkey-server")
}

func redisProgram(path, dir, password string) program {
	return program{
		name: "redis", dir: dir, ping: pingRedis,
		url: func(port int) string { return redisURL(password, port) },
		command: func(port int) (*exec.Cmd, error) {
			// Configuration goes through standard input to keep the password out of ps.
			cmd := command(path, "-")
			cmd.Dir = dir
			cmd.Stdin = strings.NewReader(fmt.Sprintf(
				"bind 127.0.0.1\nport %d\nrequirepass %q\nsave \"\"\nappendonly no\n", port, password))
			return cmd, nil
		},
	}
}

func redisURL(password string, port int) string {
	return fmt.Sprintf("redis://%s@%s/0", url.UserPassword("", password), loopback(port))
}

// pingRedis speaks the protocol itself because go-redis would retry, and log,
// each connection refused by a server that is merely still starting.
func pingRedis(ctx context.Context, rawURL string) error {
	u, err := url.Parse(rawURL)
	if err != nil {
		return err
	}
	dialer := net.Dialer{Deadline: time.Now().Add(pingTimeout)}
	conn, err := dialer.DialContext(ctx, "tcp", u.Host)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	if err := conn.SetDeadline(dialer.Deadline); err != nil {
		return err
	}
	password, _ := u.User.Password()
	const authAndPing = "*2\r\n$4\r\nAUTH\r\n$%d\r\n%s\r\n*1\r\n$4\r\nPING\r\n"
	if _, err := fmt.Fprintf(conn, authAndPing, len(password), password); err != nil {
		return err
	}
	replies := bufio.NewReader(conn)
	for _, want := range []string{"+OK", "+PONG"} {
		reply, _, err := replies.ReadLine()
		if err != nil {
			return err
		}
		if string(reply) != want {
			return fmt.Errorf("redis replied %q", reply)
		}
	}
	return nil
}
