// Package spool writes messages to a directory, for development, where no server is set up to take them.
package spool

import (
	"crypto/rand"
	"log/slog"
	"os"
	"path/filepath"
	"time"
)

// maxFiles bounds the directory, since anyone can ask for a message.
const maxFiles = 1000

// Spool is the directory.
type Spool struct {
	Dir string
	Log *slog.Logger
}

// Write adds a message, and drops the oldest. The log names the setting that would have had it sent.
func (s Spool) Write(message []byte, extension, setting string) error {
	name := time.Now().UTC().Format("20060102-150405.000000-") + rand.Text()[:4] + extension
	path, err := filepath.Abs(filepath.Join(s.Dir, name))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(path, message, 0o600); err != nil {
		return err
	}
	s.Log.Info("a message was written to a file, since "+setting+" is not set", "file", path)
	kept, err := os.ReadDir(s.Dir)
	for _, old := range kept[:max(len(kept)-maxFiles, 0)] {
		_ = os.Remove(filepath.Join(s.Dir, old.Name())) // another job may have been quicker
	}
	return err
}
