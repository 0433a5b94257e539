package localdb

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

const (
	stopTimeout  = 30 * time.Second // room for PostgreSQL's last checkpoint
	killTimeout  = 5 * time.Second
	logTailBytes = 2000
)

// process is one run of a child program.
type process struct {
	cmd      *exec.Cmd
	exited   chan struct{} // closed once cmd.ProcessState is set
	logPath  string
	logStart int64 // where this run's output begins
}

// command prepares a child that sees none of the secrets in Renao's
// environment, and whose messages are in a known language.
func command(path string, args ...string) *exec.Cmd {
	cmd := exec.Command(path, args...)
	cmd.Env = []string{"LC_ALL=C", "TZ=UTC"}
	for _, name := range []string{"PATH", "LD_LIBRARY_PATH"} {
		if value, ok := os.LookupEnv(name); ok {
			cmd.Env = append(cmd.Env, name+"="+value)
		}
	}
	return cmd
}

// startProcess starts cmd with its output appended to the file at logPath.
func startProcess(cmd *exec.Cmd, logPath string) (*process, error) {
	log, err := os.OpenFile(logPath, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, err
	}
	defer func() { _ = log.Close() }()
	p := &process{cmd: cmd, exited: make(chan struct{}), logPath: logPath}
	if p.logStart, err = log.Seek(0, io.SeekEnd); err != nil {
		return nil, err
	}
	cmd.Stdout, cmd.Stderr = log, log
	release, err := tether(cmd)
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		release()
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // the outcome is read from cmd.ProcessState
		release()
		close(p.exited)
	}()
	return p, nil
}

// wait is for a program that is meant to finish.
func (p *process) wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return errors.Join(ctx.Err(), p.stop())
	case <-p.exited:
	}
	if !p.cmd.ProcessState.Success() {
		return p.failure(errors.New(p.cmd.ProcessState.String()))
	}
	return nil
}

// stop interrupts, which to both servers means a clean shutdown that does not
// wait for clients. Signalling fails only when the process has already ended.
func (p *process) stop() error {
	_ = p.cmd.Process.Signal(os.Interrupt)
	select {
	case <-p.exited:
		return nil
	case <-time.After(stopTimeout):
	}
	_ = p.cmd.Process.Kill()
	select {
	case <-p.exited:
	case <-time.After(killTimeout):
	}
	return fmt.Errorf("%s did not stop within %s and was killed", p.cmd.Path, stopTimeout)
}

// failure adds this run's last output to err.
func (p *process) failure(err error) error {
	tail := p.logTail()
	// Neither server has an exit status of its own for this.
	if strings.Contains(tail, "Address already in use") || strings.Contains(tail, "Address in use") {
		err = errPortTaken
	}
	return fmt.Errorf("%w; %s ends:\n%s", err, p.logPath, tail)
}

func (p *process) logTail() string {
	log, err := os.Open(p.logPath)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = log.Close() }()
	end, _ := log.Seek(0, io.SeekEnd)
	tail := make([]byte, logTailBytes)
	n, _ := log.ReadAt(tail, max(p.logStart, end-logTailBytes))
	return strings.TrimSpace(string(tail[:n]))
}

func closeAll(files []*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
