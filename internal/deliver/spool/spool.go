// Package courier takes messages out of the server: mail by SMTP, and sign-in codes to the operator's
// webhook. Where neither is set up it writes them to a directory, for development.
package courier

import (
	"crypto/rand"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"time"
)

const (
	// timeout leaves a job the time to report a server that does not answer.
	timeout = 8 * time.Second

	// outboxSize bounds the files, since anyone can ask for a code.
	outboxSize = 1000
)

// Courier is the ways out.
type Courier struct {
	// SMTP and Webhook are nil where messages go to Outbox instead.
	SMTP, Webhook *url.URL
	From, Host    string // Host is the name given in EHLO
	WebhookKey    []byte

	Outbox string
	Log    *slog.Logger
}

// keep writes a message to the outbox, and drops the oldest.
func (c *Courier) keep(message []byte, extension, setting string) error {
	path, err := filepath.Abs(filepath.Join(c.Outbox, time.Now().UTC().Format("20060102-150405.000000-")+rand.Text()[:4]+extension))
	if err == nil {
		err = os.MkdirAll(c.Outbox, 0o700)
	}
	if err == nil {
		err = os.WriteFile(path, message, 0o600)
	}
	if err != nil {
		return err
	}
	c.Log.Info("a message was written to a file, since "+setting+" is not set", "file", path)
	kept, err := os.ReadDir(c.Outbox)
	for _, old := range kept[:max(len(kept)-outboxSize, 0)] {
		_ = os.Remove(filepath.Join(c.Outbox, old.Name())) // another job may have been quicker
	}
	return err
}
