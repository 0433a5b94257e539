// Package once keeps secrets that prove something one time: a code, a link, a captcha's answer.
//
// They live only in Redis, as a keyed hash, and name the epoch in which they were made. So one that
// Redis has lost is unusable, and one that it brings back from an old snapshot is too.
package once

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/problem"
)

// ErrAway is the answer while Redis can neither keep nor check a secret.
var ErrAway = problem.New(problem.Unavailable, "Codes, links and captchas are out of service just now. Try again shortly.")

// Kind is a family of secrets.
type Kind struct {
	Name     string
	Lifetime time.Duration

	// Attempts is how many answers a secret takes, the right one among them.
	Attempts int
}

// KEYS: the secret. ARGV: the epoch, its digest, its meaning, its attempts and its lifetime (ms).
var putScript = storage.Script(`
	redis.call('HSET', KEYS[1], 'epoch', ARGV[1], 'digest', ARGV[2], 'meaning', ARGV[3], 'left', ARGV[4])
	return redis.call('PEXPIRE', KEYS[1], ARGV[5])`)

// KEYS: the secret. ARGV: the epoch, and the answer's digest. Returns the meaning, or nil. The attempt
// is counted first, so that a Redis which is too full to count it checks nothing.
var takeScript = storage.Script(`
	local held = redis.call('HMGET', KEYS[1], 'epoch', 'digest', 'meaning')
	if held[1] ~= ARGV[1] then return false end
	local left, right = redis.call('HINCRBY', KEYS[1], 'left', -1), held[2] == ARGV[2]
	if right or left <= 0 then redis.call('DEL', KEYS[1]) end
	return right and held[3]`)

// Store holds the secrets.
type Store struct {
	redis *storage.Redis
	key   []byte
}

// NewStore returns the store. Its key is in PostgreSQL, so reading Redis gives no short code away.
func NewStore(db *storage.DB, r *storage.Redis) *Store { return &Store{redis: r, key: db.IDKey} }

// Ready returns ErrAway unless a secret could be kept now.
func (s *Store) Ready() error {
	if !s.redis.Up() {
		return ErrAway
	}
	return nil
}

// Digest stands in for a secret, or for text that must not be part of a key.
func (s *Store) Digest(text string) string {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

func (s *Store) keys(kind Kind, name string) []string {
	return []string{s.redis.Key("once:" + kind.Name + ":" + s.Digest(name))}
}

// Put keeps a secret under a name, in place of any other, with what it is to mean.
func (s *Store) Put(ctx context.Context, kind Kind, name, secret, meaning string) error {
	_, _, err := s.redis.Eval(ctx, putScript, s.keys(kind, name), func(epoch storage.Epoch) []any {
		return []any{int64(epoch), s.Digest(name + " " + secret), meaning, kind.Attempts, kind.Lifetime.Milliseconds()}
	})
	if err != nil {
		return ErrAway
	}
	return nil
}

// Take spends an attempt. If the answer is right, it uses the secret up and returns its meaning.
func (s *Store) Take(ctx context.Context, kind Kind, name, answer string) (meaning string, right bool, err error) {
	reply, _, err := s.redis.Eval(ctx, takeScript, s.keys(kind, name), func(epoch storage.Epoch) []any {
		return []any{int64(epoch), s.Digest(name + " " + answer)}
	})
	switch {
	case errors.Is(err, redis.Nil):
		return "", false, nil
	case err != nil:
		return "", false, ErrAway
	}
	meaning, err = reply.Text()
	return meaning, err == nil, err
}

// Digits returns the secret, for a person to type, that a random nonce stands for.
func (s *Store) Digits(nonce string, n int) string {
	number, _ := strconv.ParseUint(s.Digest("digits " + nonce)[:16], 16, 64) // it is hex
	return fmt.Sprintf("%020d", number)[20-n:]
}
