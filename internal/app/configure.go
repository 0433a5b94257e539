package app

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/internal/deliver/mail"
	"github.com/renao-social/renao/internal/deliver/spool"
	"github.com/renao-social/renao/internal/deliver/webhook"
	"github.com/renao-social/renao/storage/core/ratelimit"
	"github.com/renao-social/renao/storage/identity/captcha"
	"github.com/renao-social/renao/storage/workflow/account"
)

// configure gives the stores the settings that only a server has.
func (a *App) configure(s config.Server, publicURL string) {
	a.Calendar.Zone = s.Zone
	a.Rules.NeedsActivation = s.Activation == "required"
	a.Images.BaseURL = publicURL + "/images/"
	a.Images.LimitPixels(s.MaxImagePixels)
	a.Accounts.Captchas.Mode = captcha.Mode(s.Captcha)
	if s.RateLimits == "on" { // counting failures is a rate limit
		a.Accounts.Captchas.Failures = &ratelimit.Durable{DB: a.DB}
	}
	if s.SMTP != nil && s.PublicURL == "" && s.AccountPageURL == "" {
		a.Log.Warn("mailed links will work only on this machine: set RENAO_PUBLIC_URL", "links", publicURL)
	}
	_, domain, _ := strings.Cut(s.Sender.Address, "@")
	unsent := spool.Spool{Dir: filepath.Join(a.dataDir, "outbox"), Log: a.Log}
	mailer := &mail.Client{SMTP: s.SMTP, Spool: unsent, From: s.Sender.String(), Host: mailHost(publicURL, domain)}
	sms := &webhook.Endpoint{URL: s.SMSWebhook, Spool: unsent, Key: s.SMSWebhookKey}
	a.Accounts.Settings = account.Settings{
		RegistrationClosed: s.Registration == "closed", PhoneRegion: s.PhoneRegion,
		SiteName: cmp.Or(s.Sender.Name, domain), PageURL: cmp.Or(s.AccountPageURL, publicURL+"/account"),
		SendMail: mailer.Send, SendCode: sms.SendCode,
	}
}

// mailHost returns the name with which to greet a mail server. Many refuse one that is not a full domain
// name, and a container's own is not.
func mailHost(publicURL, senderDomain string) string {
	public, _ := url.Parse(publicURL) // the settings have been checked
	if host := public.Hostname(); strings.Contains(host, ".") && net.ParseIP(host) == nil {
		return host
	}
	return senderDomain
}

// LocalURL returns the listener's address as a browser on this machine can open it.
func LocalURL(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}
