package testenv

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/identity/otp"
)

const captchaAnswers = 100_000

// Captcha returns the input for a new captcha, solved. No test can read the picture, so this replaces
// the stored answer with one that it knows.
func (s *Site) Captcha() V {
	s.t.Helper()
	id, answer := s.createCaptcha(), fmt.Sprintf("%05d", rand.IntN(captchaAnswers))
	replaced, err := s.SQL.Exec(context.Background(), `UPDATE one_time_secrets SET secret = $2 WHERE name = $1`,
		"captcha:"+s.digest(id), s.digest(id+" "+answer))
	require.NoError(s.t, err)
	require.EqualValues(s.t, 1, replaced.RowsAffected(), "the captcha was not stored")
	return V{"id": id, "answer": answer}
}

// SolveCaptcha is Captcha with the server's own answer. It tries every answer against the stored digest,
// which takes about a second under the race detector.
func (s *Site) SolveCaptcha() V {
	s.t.Helper()
	id := s.createCaptcha()
	var stored string
	row := s.SQL.QueryRow(context.Background(), `SELECT secret FROM one_time_secrets WHERE name = $1`,
		"captcha:"+s.digest(id))
	require.NoError(s.t, row.Scan(&stored))
	for n := range captchaAnswers {
		if answer := fmt.Sprintf("%05d", n); s.digest(id+" "+answer) == stored {
			return V{"id": id, "answer": answer}
		}
	}
	require.FailNow(s.t, "no answer solves the captcha")
	return nil
}

func (s *Site) createCaptcha() (id string) {
	s.t.Helper()
	return s.Anon.Get(`mutation { createCaptcha { captcha { id } } }`, nil).Get("createCaptcha.captcha.id").Str
}

func (s *Site) digest(text string) string { return feature.Get[otp.Store](s.App.Features).Digest(text) }
