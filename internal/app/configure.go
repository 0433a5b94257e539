package app

import (
	"cmp"
	"fmt"
	"net"
	"path/filepath"
	"strings"

	"github.com/renao-social/renao/internal/config"
	"github.com/renao-social/renao/storage/account"
	"github.com/renao-social/renao/storage/captcha"
	"github.com/renao-social/renao/storage/courier"
)

// configure gives the stores the settings that only a server has.
func (a *App) configure(s config.Server, publicURL string) {
	a.Calendar.Zone = s.Zone
	a.Rules.NeedsActivation = s.Activation == "required"
	a.Images.BaseURL, a.Images.MaxPixels = publicURL+"/images/", s.MaxImagePixels
	if mode := captcha.Mode(s.Captcha); mode != captcha.AfterFailures || s.RateLimits == "on" { // counting failures is a rate limit
		a.Accounts.Captchas.Mode = mode
	}
	if s.SMTP != nil && s.PublicURL == "" && s.AccountPageURL == "" {
		a.Log.Warn("mailed links will work only on this machine: set RENAO_PUBLIC_URL", "links", publicURL)
	}
	_, domain, _ := strings.Cut(s.Sender.Address, "@")
	a.Accounts.Settings = account.Settings{
		RegistrationClosed: s.Registration == "closed", PhoneRegion: s.PhoneRegion,
		SiteName: cmp.Or(s.Sender.Name, domain), PageURL: cmp.Or(s.AccountPageURL, publicURL+"/account"),
		Courier: &courier.Courier{
			SMTP: s.SMTP, From: s.Sender.String(), Webhook: s.SMSWebhook, WebhookKey: s.SMSWebhookKey,
			Outbox: filepath.Join(a.dataDir, "outbox"), Log: a.Log,
		},
	}
}

// LocalURL returns the listener's address as a browser on this machine can open it.
func LocalURL(listener net.Listener) string {
	address := listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", address.Port)
	}
	return "http://" + address.String()
}
