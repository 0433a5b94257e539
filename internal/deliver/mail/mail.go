// Package mail sends plain text by SMTP.
package mail

import (
	"bytes"
	"cmp"
	"context"
	"net/netip"
	"net/url"
	"strconv"
	"time"

	"github.com/wneessen/go-mail"

	"github.com/renao-social/renao/internal/deliver/spool"
)

// timeout leaves a job the time to report a server that does not answer.
const timeout = 8 * time.Second

// Client sends mail to one server.
type Client struct {
	// SMTP is nil where messages go to Spool instead.
	SMTP  *url.URL
	Spool spool.Spool

	From string
	Host string // the name given in EHLO
}

// Send sends a message to one address.
func (c *Client) Send(ctx context.Context, to, subject, body string) error {
	// Unencoded, so that a link in the spool can be copied as it stands. Lines are far below SMTP's bound.
	message := mail.NewMsg(mail.WithNoDefaultUserAgent(), mail.WithEncoding(mail.NoEncoding))
	if c.SMTP != nil {
		message.SetEncoding(mail.EncodingQP)
	}
	if err := cmp.Or(message.From(c.From), message.To(to)); err != nil {
		return err
	}
	message.Subject(subject)
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	message.SetBodyString(mail.TypeTextPlain, body)
	if c.SMTP == nil {
		var file bytes.Buffer
		if _, err := message.WriteTo(&file); err != nil {
			return err
		}
		return c.Spool.Write(file.Bytes(), ".eml", "RENAO_SMTP_URL")
	}
	client, err := mail.NewClient(c.SMTP.Hostname(), c.smtpOptions()...)
	if err != nil {
		return err
	}
	// Once the server has accepted the message, an error on RSET or QUIT is no reason to send it again.
	if err := client.DialAndSendWithContext(ctx, message); !message.IsDelivered() {
		return err
	}
	return nil
}

// smtpOptions insist on TLS, unless the URL says tls=off, or says nothing of a server on this machine.
func (c *Client) smtpOptions() []mail.Option {
	host, _ := netip.ParseAddr(c.SMTP.Hostname())
	options := []mail.Option{mail.WithTimeout(timeout), mail.WithHELO(c.Host)}
	port := 587
	auth := mail.SMTPAuthAutoDiscover
	switch tls := c.SMTP.Query().Get("tls"); {
	case c.SMTP.Scheme == "smtps":
		options = append(options, mail.WithSSL())
		port = 465
	case tls == "off" || tls == "" && (host.IsLoopback() || c.SMTP.Hostname() == "localhost"):
		options = append(options, mail.WithTLSPolicy(mail.NoTLS))
		auth = mail.SMTPAuthPlainNoEnc
	}
	if password, given := c.SMTP.User.Password(); given {
		username := c.SMTP.User.Username()
		options = append(options, mail.WithSMTPAuth(auth), mail.WithUsername(username), mail.WithPassword(password))
	}
	named, _ := strconv.Atoi(c.SMTP.Port())
	return append(options, mail.WithPort(cmp.Or(named, port)))
}
