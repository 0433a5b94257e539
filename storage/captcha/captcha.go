// Package captcha stands before the ways in that need no token. It asks for the digits in a picture,
// always or once an address or an account has failed too often, and any node can check the answer.
package captcha

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/base64"
	"slices"
	"time"

	drawing "github.com/dchest/captcha"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/once"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/rate"
	"github.com/renao-social/renao/storage/text"
)

// Mode says when a captcha is asked for.
type Mode string

// The modes. Any other asks for none.
const (
	Always        Mode = "always"
	AfterFailures Mode = "failures"
)

const (
	digits        = 5
	failureWindow = 15 * time.Minute
)

var (
	answers = once.Kind{Name: "captcha", Lifetime: 5 * time.Minute, Attempts: 1}

	errMissing = problem.In("captcha", problem.CaptchaRequired, "This needs a captcha. createCaptcha makes one.")
	errWrong   = problem.In("captcha", problem.CaptchaRequired, "The captcha's answer is wrong, or it is used up or too old. Get a new one.")
)

// Challenge is a picture to be read.
type Challenge struct {
	ID, ImageURL string
	ExpiresAt    time.Time
}

// Answer is what a person has read.
type Answer struct {
	ID, Digits string
}

// Attempt is one try at a way in. Account is whose secret it offers, whether or not they exist, or empty.
type Attempt struct {
	Network, Account string
	Answer           *Answer
}

// Gate makes captchas, and counts failures.
type Gate struct {
	Mode    Mode
	Secrets *once.Store
	Limiter *rate.Limiter
}

// New draws a captcha.
func (g *Gate) New(ctx context.Context) (Challenge, error) {
	id, secret := rand.Text(), g.Secrets.Digits(rand.Text(), digits)
	if err := g.Secrets.Put(ctx, answers, id, secret, ""); err != nil {
		return Challenge{}, err
	}
	var png bytes.Buffer
	values := storage.Column([]byte(secret), func(digit byte) byte { return digit - '0' })
	_, err := drawing.NewImage(id, values, drawing.StdWidth, drawing.StdHeight).WriteTo(&png)
	return Challenge{id, "data:image/png;base64," + base64.StdEncoding.EncodeToString(png.Bytes()), time.Now().Add(answers.Lifetime)}, err
}

// Guard runs try, unless a captcha is due and has not been solved. WRONG_CREDENTIALS counts as a failure.
func (g *Gate) Guard(ctx context.Context, a Attempt, try func() error) error {
	if g.Mode == Always || slices.ContainsFunc(g.failures(a), func(c rate.Allowance) bool { return g.Limiter.Spent(ctx, c) }) {
		if a.Answer == nil {
			return errMissing
		}
		if _, right, err := g.Secrets.Take(ctx, answers, a.Answer.ID, text.Code(a.Answer.Digits)); !right {
			return cmp.Or(err, errWrong)
		}
	}
	err := try()
	if problem.Is(err, problem.WrongCredentials) {
		g.Fail(ctx, a)
	}
	return err
}

// Fail counts a failure.
func (g *Gate) Fail(ctx context.Context, a Attempt) {
	for _, count := range g.failures(a) {
		g.Limiter.Take(ctx, count, 1)
	}
}

// failures are the counts that an attempt is held against. That of an account from anywhere is the
// most generous, since a stranger can run it down.
func (g *Gate) failures(a Attempt) []rate.Allowance {
	if g.Mode != AfterFailures {
		return nil
	}
	counts := []rate.Allowance{{Key: "failed:" + a.Network, N: 20, Per: failureWindow}}
	if a.Account == "" {
		return counts
	}
	account := "failed:" + g.Secrets.Digest(a.Account)
	return append(counts, rate.Allowance{Key: account + ":" + a.Network, N: 5, Per: failureWindow}, rate.Allowance{Key: account, N: 30, Per: failureWindow})
}
