package account

import (
	"cmp"
	"context"
	"crypto/rand"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/captcha"
	"github.com/renao-social/renao/storage/identity/otp"
	"github.com/renao-social/renao/storage/identity/session"
	"github.com/renao-social/renao/storage/identity/user"
)

const codeDigits = 6

var (
	phoneCodes   = otp.Kind{Name: "phone", Lifetime: 5 * time.Minute, Attempts: 5}
	errWrongCode = problem.In("code", problem.WrongCredentials.Because("WRONG_CODE"),
		"The code is wrong, or it is used up or too old.")
)

// RequestCode queues a code for a number, and returns the number as it was understood.
func (s *Store) RequestCode(
	ctx context.Context, caller auth.Caller, typed string, answer *captcha.Answer,
) (string, error) {
	phone, err := user.ParsePhone(typed, s.settings.PhoneRegion)
	if err != nil {
		return "", err
	}
	return phone, s.guard(ctx, caller, phone, answer, func() error {
		job := sendJob{Message: code, To: phone, Nonce: rand.Text()}
		return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
			s.secrets.Queue(tx, phoneCodes, phone, s.secrets.Digits(job.Nonce, codeDigits), otp.Meaning{})
			return s.enqueue(ctx, tx, job)
		})
	})
}

// LoginWithCode signs in the user with that number, who is created on first use. It asks for no captcha:
// a code takes few attempts, and the request for one has passed the gate.
func (s *Store) LoginWithCode(ctx context.Context, caller auth.Caller, typed, answer string) (session.Grant, error) {
	phone, err := user.ParsePhone(typed, s.settings.PhoneRegion)
	if err != nil {
		return session.Grant{}, err
	}
	var proof *otp.Proof
	check := func() (err error) {
		if proof, err = s.secrets.Check(ctx, phoneCodes, phone, text.Code(answer)); proof == nil {
			return cmp.Or(err, errWrongCode)
		}
		return nil
	}
	if caller.Operator {
		err = check()
	} else {
		err = s.Captchas.Watch(ctx, attempt(caller, phone, nil), check)
	}
	if err != nil {
		return session.Grant{}, err
	}
	return s.signIn(ctx, caller.Client, func(ctx context.Context, tx *postgres.Tx) (int64, error) {
		if err := proof.Use(ctx, tx, errWrongCode); err != nil {
			return 0, err
		}
		return findOrCreate(func() (int64, error) {
			found, err := user.CredentialsOf(ctx, tx, user.ByPhone, phone)
			return found.ID, err
		}, func() (int64, error) {
			if s.settings.RegistrationClosed {
				return 0, errClosed
			}
			return s.create(ctx, tx, user.Draft{Username: user.MadeUpUsername(), Phone: phone})
		})
	})
}

// sendCode spends nothing on a number that could not sign in. Each attempt sends the same code, since
// the last one may have arrived.
func (s *Store) sendCode(ctx context.Context, phone, nonce string, askedAt time.Time) error {
	found, err := user.CredentialsOf(ctx, s.db, user.ByPhone, phone)
	if err != nil || found.ID == 0 && s.settings.RegistrationClosed {
		return err
	}
	return s.settings.SendCode(ctx, s.secrets.Digest("id "+nonce), phone,
		s.secrets.Digits(nonce, codeDigits), askedAt.Add(phoneCodes.Lifetime))
}
