package user

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/audit"
	"github.com/renao-social/renao/storage/jobs"
	"github.com/renao-social/renao/storage/text"
)

const (
	// maxKeyLetters keeps a name's key within what an index can hold.
	maxKeyLetters = 256
	keyedAtOnce   = 1000
)

// searchKey is a display name as it is searched.
func searchKey(name string) string {
	letters := []rune(text.Fold(text.Spaced(name)))
	return string(letters[:min(len(letters), maxKeyLetters)])
}

// nameKey is the value of the column name_key.
func nameKey(displayName, username string) string {
	if key := searchKey(displayName); key != usernameKey(username) {
		return key
	}
	return ""
}

type named struct {
	ID                    int64
	Username, DisplayName string
	NameKey               *string
}

const namedWhere = `SELECT id, username, display_name, name_key FROM users WHERE `

// rekey works out the keys of the users that a condition on $1 selects, and returns how many there were.
func (s *Store) rekey(ctx context.Context, which string, arg int64) (n int, err error) {
	err = s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		users, err := storage.Collect[named](ctx, tx, namedWhere+which+` FOR NO KEY UPDATE SKIP LOCKED`, arg)
		for _, u := range users {
			tx.Last().Queue(`UPDATE users SET name_key = $2 WHERE id = $1`, u.ID, nameKey(u.DisplayName, u.Username))
		}
		n = len(users)
		return err
	})
	return n, err
}

type keyJob struct{}

func (keyJob) Kind() string { return "user.key" }

// RegisterJobs has keys worked out for the users who came without one.
func (s *Store) RegisterJobs(registry *jobs.Registry) {
	jobs.Periodic[keyJob](registry, time.Minute, func(ctx context.Context) error {
		return jobs.Repeat(func() (bool, error) {
			n, err := s.rekey(ctx, `name_key IS NULL AND id > 0 ORDER BY id LIMIT $1`, keyedAtOnce)
			return n == keyedAtOnce, err
		})
	})
}

// Checks returns the audit's check on users.
func (s *Store) Checks() []audit.Check {
	return []audit.Check{audit.Rows{
		Name: "display names", Noun: "user", Table: "users", Key: "id",
		Find: func(ctx context.Context, tx pgx.Tx, from, to int64) (wrong []*audit.Row, _ error) {
			users, err := storage.Collect[named](ctx, tx, namedWhere+`id BETWEEN $1 AND $2`, from, to)
			for _, u := range users {
				if u.NameKey != nil && *u.NameKey != nameKey(u.DisplayName, u.Username) {
					wrong = append(wrong, &audit.Row{Key: u.ID, Detail: "it is found under another name"})
				}
			}
			return wrong, err
		},
		Repair: func(ctx context.Context, id int64) error {
			_, err := s.rekey(ctx, `id = $1`, id)
			return err
		},
	}.On(s.db)}
}
