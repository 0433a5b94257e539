package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/identity/otp"
	"github.com/renao-social/renao/storage/identity/user"
)

// A kind's name is also what its token is called in a link, which is part of the public interface.
var (
	activationLinks = otp.Kind{Name: "activate", Lifetime: 24 * time.Hour, Attempts: 5}
	resetLinks      = otp.Kind{Name: "reset", Lifetime: 30 * time.Minute, Attempts: 5}

	errDeadLink = problem.In("token", problem.Expired.Because("DEAD_LINK"),
		"This link is incomplete, used up or too old. Ask for a new one.")
)

const (
	activationText = `To confirm that this is the address of %[2]s on %[1]s, open this link within a day:

%[3]s

If that is not you, do nothing.
`
	resetText = `To choose a new password for %[2]s on %[1]s, open this link within 30 minutes:

%[3]s

If you did not ask for this, do nothing. Your password stays as it is.
`
	takenText = `Someone has given this address for an account on %[1]s. It already belongs to your account
%[2]s, and stays with it.

If that was you, sign in as %[2]s, or ask for a new password. If not, do nothing.
`
	replacedText = `The account %[2]s on %[1]s now has another address, and gets no more mail at this one.

If you did not change it, someone else knows your password. Sign in and choose a new one, or write to the site.
`
	barredText = `Someone has given this address for an account on %[1]s.

%[2]s

If that was not you, do nothing.
`
)

// explain is only for whoever reads the mailbox.
func explain(bar user.Bar) string {
	if bar.Instead != "" {
		return "A suspended account has named another spelling of this address.\nUse " + bar.Instead + " instead."
	}
	return "This mailbox belongs to a suspended account, and can't be used for another."
}

// makeLink returns a link that proves one fact about a user. Its token is a name and a secret.
func (s *Store) makeLink(ctx context.Context, kind otp.Kind, userID int64, fact string) (string, error) {
	name, secret := rand.Text()[:12], rand.Text()
	// In the fragment, a token reaches no server's log and no Referer header.
	link := s.settings.PageURL + "#" + kind.Name + "=" + name + "_" + secret
	return link, s.secrets.Put(ctx, kind, name, secret, otp.Meaning{UserID: userID, Fact: fact})
}

func (s *Store) openLink(ctx context.Context, kind otp.Kind, token string) (*otp.Proof, error) {
	name, secret, _ := strings.Cut(text.Code(token), "_")
	proof, err := s.secrets.Check(ctx, kind, name, secret)
	if proof == nil {
		return nil, cmp.Or(err, errDeadLink)
	}
	return proof, nil
}

// mailActivation sends the link. If the address has an account already, or is barred, only its owner is informed,
// by mail.
func (s *Store) mailActivation(ctx context.Context, userID int64, address string) error {
	own, err := s.Credentials(ctx, userID)
	if err != nil || own.PendingEmail != address {
		return err
	}
	holder, err := user.CredentialsOf(ctx, s.db, user.ByEmail, address)
	if err != nil {
		return err
	}
	if holder.ID != 0 {
		body := fmt.Sprintf(takenText, s.settings.SiteName, holder.Username)
		return s.settings.SendMail(ctx, address, "You already have an account on "+s.settings.SiteName, body)
	}
	bar, err := user.BarOn(ctx, s.db, address)
	if err != nil {
		return err
	}
	if bar.Barred {
		body := fmt.Sprintf(barredText, s.settings.SiteName, explain(bar))
		return s.settings.SendMail(ctx, address, "This address can't be used on "+s.settings.SiteName, body)
	}
	link, err := s.makeLink(ctx, activationLinks, userID, s.secrets.Digest(address))
	if err != nil {
		return err
	}
	body := fmt.Sprintf(activationText, s.settings.SiteName, own.Username, link)
	return s.settings.SendMail(ctx, address, "Confirm your address on "+s.settings.SiteName, body)
}

func (s *Store) mailReset(ctx context.Context, address string) error {
	holder, err := user.CredentialsOf(ctx, s.db, user.ByEmail, address)
	if err != nil || holder.ID == 0 {
		return err
	}
	link, err := s.makeLink(ctx, resetLinks, holder.ID, holder.Stamp())
	if err != nil {
		return err
	}
	body := fmt.Sprintf(resetText, s.settings.SiteName, holder.Username, link)
	return s.settings.SendMail(ctx, address, "Choose a new password on "+s.settings.SiteName, body)
}

func (s *Store) mailReplaced(ctx context.Context, userID int64, former string) error {
	own, err := s.Credentials(ctx, userID)
	if err != nil || own.ID == 0 {
		return err
	}
	body := fmt.Sprintf(replacedText, s.settings.SiteName, own.Username)
	return s.settings.SendMail(ctx, former, "Your address on "+s.settings.SiteName+" has changed", body)
}
