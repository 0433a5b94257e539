//go:build unix

package localdb

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"runtime"
	"strconv"
	"syscall"
)

// account is the user that PostgreSQL runs as, since it refuses to run as root.
// The zero value is the current user.
type account struct{ other *syscall.Credential }

func postgresAccount(cluster string) (account, error) {
	if os.Geteuid() != 0 {
		return account{}, nil
	}
	if runtime.GOOS != "linux" {
		return account{}, errors.New(
			"as root, a private PostgreSQL needs Linux: run as another user, or set DATABASE_URL")
	}
	// A cluster keeps its owner, even if a postgres user has been added since.
	if info, err := os.Stat(cluster); err == nil {
		if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 0 {
			return account{&syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}, nil
		}
	}
	u, err := user.Lookup("postgres")
	if err != nil {
		u, err = user.Lookup("nobody")
	}
	if err != nil {
		return account{}, fmt.Errorf("PostgreSQL can't run as root, and there is no user postgres or nobody: "+
			"add one, or set DATABASE_URL: %w", err)
	}
	uid, uidErr := strconv.ParseUint(u.Uid, 10, 32)
	gid, gidErr := strconv.ParseUint(u.Gid, 10, 32)
	return account{&syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}}, errors.Join(uidErr, gidErr)
}

func (a account) command(path string, args ...string) *exec.Cmd {
	cmd := command(path, args...)
	cmd.Dir = "/" // PostgreSQL's programs complain of a directory that they can't enter
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: a.other}
	return cmd
}

// own gives the account a file or directory that this process has made.
func (a account) own(path string) error {
	if a.other == nil {
		return nil
	}
	return os.Lchown(path, int(a.other.Uid), int(a.other.Gid))
}

// reach returns the path by which cmd can get to dir. Another user goes through
// an inherited descriptor, and so needs no right to the directories above it.
// The caller closes cmd.ExtraFiles.
func (a account) reach(cmd *exec.Cmd, dir string) (string, error) {
	if a.other == nil {
		return dir, nil
	}
	f, err := os.Open(dir)
	if err != nil {
		return "", err
	}
	cmd.ExtraFiles = []*os.File{f}
	return "/proc/self/fd/3", nil
}
