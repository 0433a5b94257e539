package user

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/internal/lib/fair"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
)

const (
	minPassword, maxPassword = 8, 256
	maxHashesWaiting         = 256
)

// ErrWrongLogin does not tell which of the two was wrong.
var ErrWrongLogin = problem.New(problem.WrongCredentials.Because("WRONG_LOGIN"),
	"The username or the password is wrong.")

// Hash is an argon2id hash in PHC format, or one that was imported. It names its own cost, so the cost of new
// ones can change.
type Hash string

const hashFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$%s"

type cost struct {
	memoryKiB, passes uint32
	threads           uint8
}

var (
	currentCost = cost{memoryKiB: 19 * 1024, passes: 2, threads: 1}
	testCost    = cost{memoryKiB: 64, passes: 1, threads: 1}
)

// hasher lets half of the cores hash at once, so that a rush of sign-ins leaves the rest for
// everyone else, and can't take more than one hash's memory a core.
type hasher struct {
	turns *fair.Limiter
	cost  cost // of new hashes
}

func newHasher() *hasher {
	return &hasher{turns: fair.NewLimiter(max(1, runtime.GOMAXPROCS(0)/2), maxHashesWaiting), cost: currentCost}
}

// WeakenHashesForTest makes new hashes cheap, and so unsafe. It must be called before the store is used.
func (s *Store) WeakenHashesForTest() { s.hasher.cost = testCost }

func (h *hasher) hash(ctx context.Context, password string, salt []byte, c cost) (Hash, error) {
	done, err := h.turns.Acquire(ctx)
	if err != nil {
		return "", err
	}
	defer done()
	// NFKC, because keyboards differ in how they compose the same accented or full-width letter.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.passes, c.memoryKiB, c.threads, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return Hash(fmt.Sprintf(hashFormat, c.memoryKiB, c.passes, c.threads, encode(salt)+"$"+encode(key))), nil
}

func (h *hasher) newHash(ctx context.Context, password string) (Hash, error) {
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // never fails
	return h.hash(ctx, password, salt, h.cost)
}

// matches takes as long without a hash as with one of ours, so that the time does not tell who has an account.
func (h *hasher) matches(ctx context.Context, password string, stored Hash) (bool, error) {
	if stored.isForeign() {
		return h.matchesForeign(ctx, password, stored)
	}
	c, salt := h.cost, make([]byte, 16)
	if stored != "" {
		var rest string
		_, badFormat := fmt.Sscanf(string(stored), hashFormat, &c.memoryKiB, &c.passes, &c.threads, &rest)
		encodedSalt, _, _ := strings.Cut(rest, "$")
		var badSalt error
		if salt, badSalt = base64.RawStdEncoding.DecodeString(encodedSalt); badFormat != nil || badSalt != nil {
			return false, errors.New("a stored password hash is malformed")
		}
	}
	given, err := h.hash(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare([]byte(given), []byte(stored)) == 1, err
}

// CheckNewPassword refuses one that is too short or too long.
func CheckNewPassword(field, password string) error {
	if err := text.Required(field, password, maxPassword); err != nil || text.Length(password) >= minPassword {
		return err
	}
	return problem.In(field, problem.Invalid.Because("TOO_SHORT").Min(minPassword),
		"%s is too short: at least %d characters.", field, minPassword)
}

// HashPassword checks and hashes a new password.
func (s *Store) HashPassword(ctx context.Context, field, password string) (Hash, error) {
	if err := CheckNewPassword(field, password); err != nil {
		return "", err
	}
	return s.hasher.newHash(ctx, password)
}

// CheckPassword refuses a password that is not the user's. One who has none need give none.
func (s *Store) CheckPassword(ctx context.Context, c Credentials, field, password string) error {
	if err := text.Optional(field, password, maxPassword); err != nil || !c.HasPassword() {
		return err
	}
	if ok, err := s.hasher.matches(ctx, password, c.password); !ok {
		return cmp.Or(err, problem.In(field, problem.WrongCredentials.Because("WRONG_PASSWORD"),
			"That is not your password."))
	}
	return nil
}
