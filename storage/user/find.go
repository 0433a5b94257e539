package user

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/page"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/text"
)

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
