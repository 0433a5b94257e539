// Package captcha guards the operations that need no token. It asks for the digits in a picture,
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

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/ratelimit"
	"github.com/renao-social/renao/storage/identity/otp"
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
	answers = otp.Kind{Name: "captcha", Lifetime: 5 * time.Minute, Attempts: 1}

	errMissing = problem.In("captcha", problem.CaptchaRequired, "This needs a captcha. createCaptcha makes one.")
	errWrong   = problem.In("captcha", problem.CaptchaRequired.Because("WRONG_CAPTCHA"),
		"The captcha's answer is wrong, or it is used up or too old. Get a new one.")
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

// Attempt is one call of such an operation. Account is whose secret it offers, whether or not they exist, or empty.
type Attempt struct {
	Network, Account string
	Answer           *Answer

	// Throttled is the refusal for an address that has spent its rate, or nil.
	Throttled error
}

// Gate makes captchas, and counts failures.
type Gate struct {
	Mode    Mode
	Secrets *otp.Store

	// Failures is nil where they are not counted.
	Failures *ratelimit.Durable
}

// New draws a captcha.
func (g *Gate) New(ctx context.Context) (Challenge, error) {
	id, secret := rand.Text(), g.Secrets.Digits(rand.Text(), digits)
	if err := g.Secrets.Put(ctx, answers, id, secret, otp.Meaning{}); err != nil {
		return Challenge{}, err
	}
	var png bytes.Buffer
	values := xslices.Map([]byte(secret), func(digit byte) byte { return digit - '0' })
	_, err := drawing.NewImage(id, values, drawing.StdWidth, drawing.StdHeight).WriteTo(&png)
	url := "data:image/png;base64," + base64.StdEncoding.EncodeToString(png.Bytes())
	return Challenge{id, url, time.Now().Add(answers.Lifetime)}, err
}

// Guard runs try, unless a captcha is due and has not been solved. WRONG_CREDENTIALS counts as a failure.
//
// An address that has spent its rate is refused only for the accounts that it has failed at. For the
// rest a captcha is due, so that a few people's typos don't lock out all who share their address.
func (g *Gate) Guard(ctx context.Context, a Attempt, try func() error) error {
	due, err := g.due(ctx, a)
	if err == nil && due {
		err = g.check(ctx, a.Answer)
	}
	if err != nil {
		return err
	}
	return g.count(ctx, a, try())
}

// Watch is Guard for an operation that takes no captcha.
func (g *Gate) Watch(ctx context.Context, a Attempt, try func() error) error {
	if _, err := g.due(ctx, a); err != nil {
		return err
	}
	return g.count(ctx, a, try())
}

// due reports whether the attempt needs a captcha, or returns its refusal.
func (g *Gate) due(ctx context.Context, a Attempt) (bool, error) {
	if g.Failures == nil {
		return g.Mode == Always, nil
	}
	usages, err := g.Failures.Usages(ctx, g.allowances(a)...)
	if err != nil {
		return false, err
	}
	if failedHere := a.Account != "" && usages[1].Any; failedHere && a.Throttled != nil {
		return false, a.Throttled
	}
	spent := a.Throttled != nil || slices.ContainsFunc(usages, func(u ratelimit.Usage) bool { return u.All })
	return g.Mode == Always || g.Mode == AfterFailures && spent, nil
}

func (g *Gate) check(ctx context.Context, answer *Answer) error {
	if answer == nil {
		return errMissing
	}
	proof, err := g.Secrets.Check(ctx, answers, answer.ID, text.Code(answer.Digits))
	if proof == nil {
		return cmp.Or(err, errWrong)
	}
	return g.Secrets.Spend(ctx, proof, errWrong)
}

// count passes on an attempt's outcome. If a failure can't be counted, the caller gets that error and
// learns nothing of the guess.
func (g *Gate) count(ctx context.Context, a Attempt, outcome error) error {
	if g.Failures == nil || !problem.Is(outcome, problem.WrongCredentials) {
		return outcome
	}
	return cmp.Or(g.Failures.Take(ctx, g.allowances(a)...), outcome)
}

// allowances are the failures that an attempt is held against: of its address, of its account from that
// address, and of its account from anywhere. The last is the most generous, since a stranger can run it down.
func (g *Gate) allowances(a Attempt) []ratelimit.Allowance {
	allowance := func(of string, n int) ratelimit.Allowance {
		return ratelimit.Allowance{Key: "failed:" + g.Secrets.Digest(of), N: n, Per: failureWindow}
	}
	all := []ratelimit.Allowance{allowance(a.Network, 20)}
	if a.Account != "" {
		all = append(all, allowance(a.Network+" "+a.Account, 5), allowance(" "+a.Account, 30))
	}
	return all
}
