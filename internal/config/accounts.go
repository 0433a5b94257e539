package config

import (
	"cmp"
	"errors"
	"fmt"
	"net/mail"
	"net/url"
	"slices"
	"strings"

	"github.com/nyaruka/phonenumbers"
)

// Accounts is the settings of registration, sign-in and recovery.
type Accounts struct {
	AccountPageURL   string `env:"RENAO_ACCOUNT_PAGE_URL" placeholder:"URL" help:"The page that mailed links open. Unset: /account, which leads to the bundled app."`
	Activation       string `env:"RENAO_ACTIVATION" default:"optional" help:"optional, or required before a user posts, comments or sends messages."`
	Captcha          string `env:"RENAO_CAPTCHA" default:"failures" help:"When the ways in ask for one: failures (after repeated ones), always or off."`
	SMTPURL          string `name:"smtp-url" env:"RENAO_SMTP_URL" placeholder:"URL" help:"smtp://user:password@host:587, or smtps://. Unset: mail is written under the data directory."`
	MailFrom         string `env:"RENAO_MAIL_FROM" placeholder:"ADDRESS" help:"The sender, such as 'My Site <hello@example.com>'. Its name is the site's in the mail."`
	PhoneRegion      string `env:"RENAO_PHONE_REGION" default:"CN" help:"The ISO 3166 code of the country of a number without a country code."`
	SMSWebhookURL    string `name:"sms-webhook-url" env:"RENAO_SMS_WEBHOOK_URL" placeholder:"URL" help:"Where sign-in codes are posted. Unset: they are written under the data directory."`
	SMSWebhookSecret string `name:"sms-webhook-secret" env:"RENAO_SMS_WEBHOOK_SECRET" placeholder:"SECRET" help:"Signs those requests."`

	JWT `embed:""`

	// The settings above, parsed. A URL that is not set is nil.
	SMTP, SMSWebhook *url.URL      `kong:"-"`
	Sender           *mail.Address `kong:"-"`
	SMSWebhookKey    []byte        `kong:"-"`
}

func (a *Accounts) parse() error {
	_, badPage := parseURL("RENAO_ACCOUNT_PAGE_URL", &a.AccountPageURL, "https", "http")
	return cmp.Or(badPage, a.parseMail(), a.parsePhone(), a.parseJWT(),
		oneOf("RENAO_ACTIVATION", &a.Activation, "optional", "required"),
		oneOf("RENAO_CAPTCHA", &a.Captcha, "failures", "always", "off"))
}

func (a *Accounts) parseMail() (err error) {
	if a.SMTP, err = parseURL("RENAO_SMTP_URL", &a.SMTPURL, "smtp", "smtps"); err != nil {
		return err
	}
	if a.SMTP != nil && a.MailFrom == "" {
		return errors.New("RENAO_SMTP_URL needs RENAO_MAIL_FROM, the sender")
	}
	if a.Sender, err = mail.ParseAddress(cmp.Or(a.MailFrom, "Renao <renao@localhost>")); err != nil {
		return fmt.Errorf("RENAO_MAIL_FROM must be an address, such as My Site <hello@example.com>, not %q", a.MailFrom)
	}
	return nil
}

// ParseRegion checks the country of phone numbers, which the setting of that name gives.
func ParseRegion(name, value string) (string, error) {
	region := strings.ToUpper(strings.TrimSpace(value))
	if phonenumbers.GetCountryCodeForRegion(region) == 0 {
		return "", fmt.Errorf("%s must be an ISO 3166 code, such as CN or US, not %q", name, region)
	}
	return region, nil
}

func (a *Accounts) parsePhone() (err error) {
	if a.PhoneRegion, err = ParseRegion("RENAO_PHONE_REGION", a.PhoneRegion); err != nil {
		return err
	}
	a.SMSWebhook, err = parseURL("RENAO_SMS_WEBHOOK_URL", &a.SMSWebhookURL, "https", "http")
	if a.SMSWebhook == nil {
		return err
	}
	a.SMSWebhookKey, err = parseWebhookSecret("RENAO_SMS_WEBHOOK_URL", "RENAO_SMS_WEBHOOK_SECRET", a.SMSWebhookSecret)
	return err
}

// parseURL returns nil for a setting that is not set. Its error does not quote one, which may hold a password.
func parseURL(name string, value *string, schemes ...string) (*url.URL, error) {
	*value = strings.TrimSpace(*value)
	if *value == "" {
		return nil, nil
	}
	parsed, err := url.Parse(*value)
	if err != nil || !slices.Contains(schemes, parsed.Scheme) || parsed.Hostname() == "" ||
		strings.Contains(*value, "#") {
		return nil, fmt.Errorf("%s must be a URL that begins with %s:// and has no #; "+
			"percent-encode the signs in a password", name, strings.Join(schemes, ":// or "))
	}
	return parsed, nil
}
