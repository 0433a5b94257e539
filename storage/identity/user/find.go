package user

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

// Match is a user's place among those found. Its rank is 1 if their username begins with the prefix, 2 if
// their display name does, and 3 if only a part of either does. Name is the key that matched.
type Match struct {
	page.Key
	Name string
}

const partRank = 3

// Find lists the users who match a prefix, by rank and then by the alphabet.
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
	var found []*Match
	var err error
	if after.Rank < partRank {
		found, err = s.findByStart(ctx, usernameFrom, from, first+1, after)
	}
	// An @, or a username's separator at the end, says that the start of a username is meant.
	wantsUsername := strings.HasPrefix(from, "@") || strings.HasSuffix(from, "_")
	part := partKey(prefix)
	if err == nil && len(found) <= first && part != "" && !wantsUsername {
		var more []*Match
		more, err = s.findByPart(ctx, part, usernameFrom, from, first+1-len(found), after)
		found = append(found, more...)
	}
	return page.Of(page.Request{First: first}, found), err
}

func (s *Store) findByStart(ctx context.Context, usernameFrom, from string, limit int, after Match) ([]*Match, error) {
	starts := [2]Match{{Name: usernameFrom}, {Name: from}}
	if after.Rank > 0 && after.Name >= starts[after.Rank-1].Name {
		starts[after.Rank-1] = after
	}
	return postgres.Collect[Match](ctx, s.db, `
		SELECT * FROM (
			(SELECT 1 AS rank, id, username_key COLLATE "C" AS name FROM users
			 WHERE $1 AND (username_key COLLATE "C", id) > ($2, $3) AND username_key COLLATE "C" < $4 || $8
			   AND deleted_at IS NULL
			 ORDER BY username_key COLLATE "C", id LIMIT $9)
			UNION ALL
			(SELECT 2, id, name_key FROM users
			 WHERE (name_key, id) > ($5, $6) AND name_key < $7 || $8 AND name_key > ''
			   AND NOT starts_with(username_key, $4)
			 ORDER BY name_key, id LIMIT $9)
		) AS found ORDER BY rank, name, id`,
		after.Rank < 2, starts[0].Name, starts[0].ID, usernameFrom, starts[1].Name, starts[1].ID, from,
		string(utf8.MaxRune), limit)
}

// findByPart lists each user under the first of their parts that matches, and leaves out those of findByStart.
// It runs only once those are used up, so it passes over no more rows than the caller has paged through.
func (s *Store) findByPart(
	ctx context.Context, part, usernameFrom, from string, limit int, after Match,
) ([]*Match, error) {
	if after.Rank != partRank || after.Name < part {
		after = Match{Name: part}
	}
	// With a bitmap scan, each page would sort all the parts that match.
	return postgres.Collect[Match](ctx, postgres.With(s.db, postgres.NoBitmapScan), `
		SELECT $1::bigint, user_id, part FROM name_parts AS found
		WHERE (part, user_id) > ($2, $3) AND part < $4 || $5 AND part > ''
		  AND part = (SELECT min(part) FROM name_parts WHERE user_id = found.user_id AND part >= $4)
		  AND (SELECT NOT starts_with(username_key, $6) AND NOT starts_with(name_key, $7) FROM users
		      WHERE id = found.user_id)
		ORDER BY part, user_id LIMIT $8`,
		partRank, after.Name, after.ID, part, string(utf8.MaxRune), usernameFrom, from, limit)
}
