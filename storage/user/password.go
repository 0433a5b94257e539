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

	"github.com/jackc/pgx/v5"
	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/text"
)

const (
	minPassword, maxPassword = 8, 256
	maxHashesWaiting         = 256
)

// Hash is an argon2id hash in PHC format. It names its own cost, so the cost of new ones can change.
type Hash string

const hashFormat = "$argon2id$v=19$m=%d,t=%d,p=%d$%s"

type cost struct {
	memoryKiB, passes uint32
	threads           uint8
}

var currentCost = cost{memoryKiB: 19 * 1024, passes: 2, threads: 1}

// hasher lets half of the cores hash at once, so that a rush of sign-ins leaves the rest for
// everyone else, and can't take more than 19 MiB a core.
type hasher struct{ turns *storage.Turns }

func newHasher() *hasher {
	return &hasher{turns: storage.NewTurns(max(1, runtime.GOMAXPROCS(0)/2), maxHashesWaiting)}
}

func (h *hasher) hash(ctx context.Context, password string, salt []byte, c cost) (Hash, error) {
	done, err := h.turns.Take(ctx)
	if err != nil {
		return "", err
	}
	defer done()
	// NFKC, because keyboards differ in how they compose the same accented or full-width letter.
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.passes, c.memoryKiB, c.threads, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return Hash(fmt.Sprintf(hashFormat, c.memoryKiB, c.passes, c.threads, encode(salt)+"$"+encode(key))), nil
}

// matches takes as long without a hash as with one, so that the time does not tell who has an account.
func (h *hasher) matches(ctx context.Context, password string, stored Hash) (bool, error) {
	c, salt := currentCost, make([]byte, 16)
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

// HashPassword checks and hashes a new password.
func (s *Store) HashPassword(ctx context.Context, password string) (Hash, error) {
	if err := text.Required("password", password, maxPassword); err != nil {
		return "", err
	}
	if text.Length(password) < minPassword {
		return "", problem.In("password", problem.Invalid, "password is too short: at least %d characters.", minPassword)
	}
	salt := make([]byte, 16)
	_, _ = rand.Read(salt) // never fails
	return s.hasher.hash(ctx, password, salt, currentCost)
}

// Authenticate returns the id of the user with that username and password.
func (s *Store) Authenticate(ctx context.Context, username, password string) (int64, error) {
	username = strings.TrimSpace(username)
	if err := cmp.Or(text.Optional("username", username, maxUsername), text.Optional("password", password, maxPassword)); err != nil {
		return 0, err
	}
	var id int64
	var stored Hash
	err := s.db.QueryRow(ctx, `SELECT id, coalesce(password_hash, '') FROM users WHERE username_key = $1`,
		usernameKey(username)).Scan(&id, &stored)
	if err != nil && !errors.Is(err, pgx.ErrNoRows) {
		return 0, err
	}
	if ok, err := s.hasher.matches(ctx, password, stored); !ok {
		return 0, cmp.Or(err, problem.New(problem.WrongCredentials, "The username or the password is wrong."))
	}
	return id, nil
}
