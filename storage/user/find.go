package user

import (
	"context"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/audit"
	"github.com/renao-social/renao/storage/jobs"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/problem"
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

// Match is a user's place among those found. Its rank is 1 if their username matched, and 2 if only
// their display name did. Name is the key of the one that did.
type Match struct {
	page.Key
	Name string
}

// Find lists the users whose username or display name begins with a prefix, each kind by the alphabet.
func (s *Store) Find(ctx context.Context, prefix string, first int, after Match) (page.Page[*Match], error) {
	if err := problem.Argument(text.Optional("prefix", prefix, maxDisplayName)); err != nil {
		return page.Page[*Match]{}, err
	}
	if text.Optional("after", after.Name, maxKeyLetters) != nil || after.Rank > 0 && after.Name == "" {
		return page.Page[*Match]{}, page.ErrCursor
	}
	from, usernameFrom := searchKey(prefix), usernameKey(strings.TrimPrefix(text.Spaced(prefix), "@"))
	if from == "" || usernameFrom == "" {
		return page.Page[*Match]{}, nil
	}
	starts := [2]Match{{Name: usernameFrom}, {Name: from}}
	if after.Rank > 0 && after.Name >= starts[after.Rank-1].Name {
		starts[after.Rank-1] = after
	}
	found, err := storage.Collect[Match](ctx, s.db, `
		SELECT * FROM (
			(SELECT 1 AS rank, id, username_key COLLATE "C" AS name FROM users
			 WHERE $1 AND (username_key COLLATE "C", id) > ($2, $3) AND username_key COLLATE "C" < $4 || $8 AND deleted_at IS NULL
			 ORDER BY username_key COLLATE "C", id LIMIT $9)
			UNION ALL
			(SELECT 2, id, name_key FROM users
			 WHERE (name_key, id) > ($5, $6) AND name_key < $7 || $8 AND name_key > '' AND NOT starts_with(username_key, $4)
			 ORDER BY name_key, id LIMIT $9)
		) AS found ORDER BY rank, name, id`,
		after.Rank < 2, starts[0].Name, starts[0].ID, usernameFrom, starts[1].Name, starts[1].ID, from, string(utf8.MaxRune), first+1)
	return page.Of(page.Request{First: first}, found), err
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
