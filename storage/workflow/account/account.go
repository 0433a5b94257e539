// Package account owns the workflows that span features: signing up and in, blocking, suspending and deleting.
//
// A user exists together with their counters and their wallet, or not at all. Neither a response nor its
// timing reveals whether an address or a number has an account, since a job looks that up.
package account

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/commerce/wallet"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/ratelimit"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/captcha"
	"github.com/renao-social/renao/storage/identity/jwt"
	"github.com/renao-social/renao/storage/identity/otp"
	"github.com/renao-social/renao/storage/identity/session"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/block"
	"github.com/renao-social/renao/storage/social/follow"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

// Store runs the workflows.
type Store struct {
	Sessions *session.Store
	Captchas *captcha.Gate

	db       *postgres.DB
	log      *slog.Logger
	events   *subject.Events
	features *feature.Set
	users    *user.Store
	follows  *follow.Store
	blocks   *block.Store
	wallets  *wallet.Store
	secrets  *otp.Store
	jwts     *jwt.Verifier // nil without an issuer
	settings Settings
}

// NewStore returns the store. It creates and deletes users in every feature of the set, even one added later.
func NewStore(core *feature.Core, events *subject.Events, features *feature.Set, settings Settings) *Store {
	s := &Store{
		db: core.DB, log: core.Log, events: events, features: features, settings: settings,
		Sessions: feature.Get[session.Store](features),
		users:    feature.Get[user.Store](features),
		follows:  feature.Get[follow.Store](features),
		blocks:   feature.Get[block.Store](features),
		wallets:  feature.Get[wallet.Store](features),
		secrets:  feature.Get[otp.Store](features),
	}
	s.Captchas = &captcha.Gate{Mode: settings.Captcha, Secrets: s.secrets}
	if settings.CountFailures {
		s.Captchas.Failures = &ratelimit.Durable{DB: core.DB}
	}
	if settings.JWT.Issuer != "" {
		s.jwts = jwt.NewVerifier(core, settings.JWT)
	}
	return s
}

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts {
	parts := feature.Parts{
		Jobs:   []jobs.Handler{jobs.Handle(s.deliver), jobs.Handle(s.erase), jobs.Handle(s.removeContent)},
		Checks: []audit.Check{{Name: checkName, Run: s.checkDeleted}},
	}
	if s.jwts != nil {
		parts.Loops = s.jwts.Loops()
	}
	return parts
}

// Settings are the operator's.
type Settings struct {
	// Captcha says when one is asked for. CountFailures turns on the count of failed sign-ins.
	Captcha       captcha.Mode
	CountFailures bool

	// RegistrationClosed leaves only IssueSession and JWTs to make users.
	RegistrationClosed bool

	// JWT names the app's own issuer, if it has one.
	JWT jwt.Settings

	// PhoneRegion is that of a number without a country code.
	PhoneRegion string

	// SiteName signs the mail, and PageURL is the page that its links open.
	SiteName, PageURL string

	// SendMail and SendCode hand a message to another server. A retry of a code has the same id.
	SendMail func(ctx context.Context, to, subject, body string) error
	SendCode func(ctx context.Context, id, phone, code string, expiresAt time.Time) error
}

var errClosed = problem.New(problem.NotAllowed.Because("REGISTRATION_CLOSED"), "Registration is closed.")

// Registration is what a new user has typed. Email may be blank.
type Registration struct {
	Username, Password, Email string
	Captcha                   *captcha.Answer
}

// Register creates a user with a password, and signs them in.
func (s *Store) Register(ctx context.Context, caller auth.Caller, r Registration) (grant session.Grant, err error) {
	if s.settings.RegistrationClosed {
		return grant, errClosed
	}
	draft := user.Draft{Username: r.Username, MayReuseName: caller.Operator}
	if !text.Blank(r.Email) {
		draft.PendingEmail, err = user.ParseEmail(r.Email)
	}
	err = cmp.Or(draft.Check(), s.checkChosenName(r.Username), err)
	if err != nil {
		return grant, err
	}
	err = s.guard(ctx, caller, "", r.Captcha, func() (err error) {
		draft.Password, err = s.users.HashPassword(ctx, "password", r.Password)
		return err
	})
	if err != nil {
		return grant, err
	}
	return s.signIn(ctx, caller.Client, func(ctx context.Context, tx *postgres.Tx) (int64, error) {
		id, err := s.create(ctx, tx, draft)
		if err != nil || draft.PendingEmail == "" {
			return id, err
		}
		err = s.enqueue(ctx, tx, sendJob{Message: activation, To: draft.PendingEmail, UserID: id})
		if problem.Is(err, problem.RateLimited) { // the user is still created, and resendActivation reports the limit
			return id, nil
		}
		return id, err
	})
}

// Login signs in a user who knows their password.
func (s *Store) Login(
	ctx context.Context, caller auth.Caller, username, password string, answer *captcha.Answer,
) (session.Grant, error) {
	who, err := user.ParseLogin(username, s.settings.PhoneRegion)
	if err != nil {
		return session.Grant{}, err
	}
	var proved user.Credentials
	err = s.guard(ctx, caller, who.Name, answer, func() (err error) {
		proved, err = s.users.Authenticate(ctx, who, password)
		return err
	})
	if err != nil {
		return session.Grant{}, err
	}
	return s.signIn(ctx, caller.Client, func(ctx context.Context, tx *postgres.Tx) (int64, error) {
		return proved.ID, lockProved(ctx, tx, proved.ID, proved.Stamp(), user.ErrWrongLogin)
	})
}

const minSessionSeconds, maxSessionSeconds = 60, int64(session.Lifetime / time.Second)

// IssueSession signs in the user whom an app's backend knows by externalID. The draft is used only
// if there is none yet, or they have no name. The session ends after that many seconds, unless they are nil.
func (s *Store) IssueSession(
	ctx context.Context, caller auth.Caller, externalID string, draft user.Draft, seconds *int64,
) (session.Grant, error) {
	if err := cmp.Or(policy.RequireOperator(caller), text.Key("externalId", externalID)); err != nil {
		return session.Grant{}, err
	}
	var fixed time.Duration
	if seconds != nil {
		if *seconds < minSessionSeconds || *seconds > maxSessionSeconds {
			return session.Grant{}, problem.In("expiresInSeconds",
				problem.Outside(minSessionSeconds, int(maxSessionSeconds)),
				"expiresInSeconds must be from %d to %d, which is 30 days.", minSessionSeconds, maxSessionSeconds)
		}
		fixed = time.Duration(*seconds) * time.Second
	}
	draft.ExternalID = &externalID
	draft.MayReuseName = true
	return s.signInFor(ctx, auth.Client{}, fixed, func(ctx context.Context, tx *postgres.Tx) (int64, error) {
		name := user.Renaming{Username: draft.Username, Check: s.CheckNotPhone, ByOperator: true}
		return findOrCreate(
			func() (int64, error) { return s.findExternal(ctx, tx, externalID, name, draft.Profile) },
			func() (int64, error) { return s.create(ctx, tx, draft) })
	})
}

// findExternal returns the user who is signing in, or 0. One who was made in advance without a name gets these.
func (s *Store) findExternal(
	ctx context.Context, tx *postgres.Tx, externalID string, name user.Renaming, profile user.Profile,
) (int64, error) {
	id, unnamed, err := user.ExternalSignIn(ctx, tx, externalID)
	if err != nil || !unnamed {
		return id, err
	}
	return id, s.users.Adopt(ctx, tx, id, name, profile)
}

func (s *Store) guard(
	ctx context.Context, caller auth.Caller, account string, answer *captcha.Answer, try func() error,
) error {
	if caller.Operator {
		return try()
	}
	return s.Captchas.Guard(ctx, attempt(caller, account, answer), try)
}

func attempt(caller auth.Caller, account string, answer *captcha.Answer) captcha.Attempt {
	return captcha.Attempt{Network: caller.Network, Account: account, Answer: answer, Throttled: caller.Throttled}
}

// lockProved locks a user's row, and refuses if their credentials have changed since a proof was checked.
func lockProved(ctx context.Context, tx *postgres.Tx, id int64, stamp string, refusal error) error {
	now, err := user.LockCredentials(ctx, tx, id)
	if err == nil && (now.ID == 0 || now.Stamp() != stamp) {
		return refusal
	}
	return err
}

// findUser returns the user whom a transaction is to sign in.
type findUser func(context.Context, *postgres.Tx) (int64, error)

func (s *Store) signIn(ctx context.Context, from auth.Client, who findUser) (session.Grant, error) {
	return s.signInFor(ctx, from, 0, who)
}

// signInFor takes the session's fixed lifetime, or 0.
func (s *Store) signInFor(
	ctx context.Context, from auth.Client, fixed time.Duration, who findUser,
) (grant session.Grant, err error) {
	err = s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		id, err := who(ctx, tx)
		if err != nil {
			return err
		}
		if err := lockForSignIn(ctx, tx, id); err != nil {
			return err
		}
		grant, err = s.Sessions.Create(ctx, tx, id, originOf(from), fixed)
		return err
	})
	return grant, err
}

func originOf(from auth.Client) session.Origin {
	return session.Origin{Address: from.Address, UserAgent: from.UserAgent}
}

// lockForSignIn locks the user, so that a suspension or a deletion either finds the new session or is found.
func lockForSignIn(ctx context.Context, tx *postgres.Tx, id int64) error {
	standing, err := user.LockStanding(ctx, tx, "", id)
	switch {
	case err != nil || !standing.Suspended():
		return err
	case standing.Until != nil:
		return problem.New(problem.NotAllowed.Because("SUSPENDED_UNTIL").Until(*standing.Until),
			"This account is suspended until %s.", standing.Until.UTC().Format(time.RFC3339))
	}
	return problem.New(problem.NotAllowed.Because("SUSPENDED"), "This account is suspended.")
}

func findOrCreate(find, create func() (int64, error)) (int64, error) {
	if id, err := find(); id != 0 || err != nil {
		return id, err
	}
	id, refusal := create()
	if problem.Is(refusal, problem.Taken) { // perhaps by a concurrent call for the same user
		if id, err := find(); id != 0 || err != nil {
			return id, err
		}
	}
	return id, refusal
}

// checkChosenName has the site's rules for a username that a person has typed.
func (s *Store) checkChosenName(username string) error {
	return cmp.Or(s.CheckNotPhone(username), s.users.CheckChosenName(username))
}

// CheckNotPhone refuses a username that could be mistaken for someone's number.
func (s *Store) CheckNotPhone(username string) error {
	return user.CheckNotPhone(username, s.settings.PhoneRegion)
}

func (s *Store) create(ctx context.Context, tx *postgres.Tx, draft user.Draft) (int64, error) {
	if err := draft.Check(); err != nil {
		return 0, err
	}
	if err := s.CheckNotPhone(draft.Username); err != nil {
		return 0, err
	}
	ids, err := s.createAll(ctx, tx, []user.Draft{draft})
	if err != nil || ids[0] == 0 {
		return 0, cmp.Or(err, user.ErrNameTaken)
	}
	s.events.Record(tx, subject.Event{
		Verb: subject.Created, Subject: subject.User.Ref(ids[0]), UserID: ids[0], Version: 1,
	})
	return ids[0], nil
}

// createAll returns the new ids, with 0 for each user whose name or external id is taken.
func (s *Store) createAll(ctx context.Context, tx *postgres.Tx, drafts []user.Draft) ([]int64, error) {
	ids, err := s.users.Create(ctx, tx, drafts)
	s.features.OpenUsers(tx.Last(), xslices.Without(ids, []int64{0}))
	return ids, err
}
