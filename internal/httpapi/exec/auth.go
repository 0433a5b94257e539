package exec

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"slices"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/identity/auth"
)

// ErrBadToken refuses a token that names no session, and ends the streams of a session that has ended.
var ErrBadToken = problem.New(problem.Unauthenticated, "The token is wrong or has expired. Sign in again.")

var (
	// signInFields are the mutations that offer a secret, or ask for one, without a session.
	signInFields = slices.Concat(recoveryFields, []string{"register"})

	// tokenlessFields ignore a bad token, or a client that holds a stale one could never replace it.
	tokenlessFields = slices.Concat(signInFields, []string{"logout", "__typename"})

	// openFields show nothing of a site that is closed to visitors.
	openFields = slices.Concat(tokenlessFields,
		[]string{"viewer", "site", "serverTime", "currency", "__schema", "__type"})

	// guessFields count against RENAO_SIGN_IN_RATE.
	guessFields = slices.Concat(signInFields, []string{"changePassword", "setEmail", "deleteAccount"})

	// recoveryFields may exceed that rate with a captcha, since others at the same address may have used it up.
	recoveryFields = []string{
		"login", "createCaptcha", "activateEmail", "requestPasswordReset", "resetPassword",
		"requestPhoneCode", "loginWithPhoneCode",
	}
)

func clientOf(ctx context.Context) auth.Client {
	origin := originOf(ctx)
	return auth.Client{Address: origin.Address.String(), Network: addressKey(ctx), UserAgent: origin.UserAgent}
}

// HasAdminToken reports whether the request came with it.
func (e *Executor) HasAdminToken(ctx context.Context) bool {
	token := originOf(ctx).token()
	// Hashes have one length, so the time that this takes tells nothing about the admin token.
	given := sha256.Sum256([]byte(token))
	return token != "" && subtle.ConstantTimeCompare(given[:], e.adminTokenHash[:]) == 1
}

// Identify looks the token up. It runs for each operation, also on a socket that is long open.
func (e *Executor) Identify(ctx context.Context) (auth.Caller, error) {
	token := originOf(ctx).token()
	if token == "" {
		return auth.Caller{}, nil
	}
	if e.HasAdminToken(ctx) {
		return auth.Caller{Operator: true}, nil
	}
	caller, err := e.Accounts.Identify(ctx, token, clientOf)
	if err == nil && caller.UserID == 0 {
		err = ErrBadToken
	}
	return caller, err
}
