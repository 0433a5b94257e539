package localdb

import (
	"context"
	"errors"
	"os"
	"os/exec"
)

// Windows runs no child servers: PostgreSQL is refused, and Redis is miniredis.

type account struct{}

func postgresAccount(string) (account, error) {
	return account{}, errors.New("there is no private PostgreSQL on Windows: set DATABASE_URL")
}

func (account) command(path string, args ...string) *exec.Cmd { return command(path, args...) }
func (account) own(string) error                              { return errors.ErrUnsupported }
func (account) reach(*exec.Cmd, string) (string, error)       { return "", errors.ErrUnsupported }
func tether(*exec.Cmd) (func(), error)                        { return nil, errors.ErrUnsupported }
func awaitLock(context.Context, string) (*os.File, error)     { return nil, errors.ErrUnsupported }
