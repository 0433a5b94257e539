package user

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"
	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
)

// maxPartLetters is how much of a part is stored and compared. maxNameWords covers the longest display name.
const maxPartLetters, maxNameWords = 32, maxDisplayName

// unspacedNames are the scripts in which nothing marks where a given name begins, so it may begin at any letter.
var unspacedNames = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
	unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

// partKey is a piece of a name as it is searched: only letters and digits, so that obrien finds O'Brien.
func partKey(piece string) string {
	letters := []rune(strings.Map(func(r rune) rune {
		if !inName(r) {
			return -1
		}
		return text.Simplified(r)
	}, text.Digits(text.Fold(piece))))
	return string(letters[:min(len(letters), maxPartLetters)])
}

func inName(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && text.Visible(r)
}

// partsOf returns, in order, the keys that a user is found by the start of.
func partsOf(displayName, username string) []string {
	var parts []string
	for _, name := range slices.Compact([]string{displayName, username}) {
		if !isMadeUp(name) {
			parts = append(parts, nameParts(norm.NFKC.String(name))...)
		}
	}
	return slices.DeleteFunc(xslices.Distinct(parts), func(part string) bool { return part == "" })
}

func nameParts(name string) (parts []string) {
	previous := ' '
	for i, r := range name {
		if unicode.IsMark(r) {
			continue
		}
		if startsWord(previous, r) && len(parts) < maxNameWords {
			part := name[i:]
			if unicode.IsSpace(previous) { // people also type the family name first
				part += name[:i]
			}
			parts = append(parts, partKey(part))
		}
		previous = r
	}
	if words := strings.Fields(name); len(words) > 2 { // and they leave out middle names
		parts = append(parts, partKey(words[0]+words[len(words)-1]))
	}
	return parts
}

func startsWord(previous, r rune) bool {
	return inName(r) && (!inName(previous) ||
		unicode.IsLower(previous) && unicode.IsUpper(r) ||
		unicode.IsDigit(previous) != unicode.IsDigit(r) ||
		unicode.In(previous, unspacedNames...) || unicode.In(r, unspacedNames...))
}

// queueParts replaces the parts of a user who is locked.
func queueParts(statements *pgx.Batch, userID int64, parts []string) {
	statements.Queue(`
		WITH dropped AS (DELETE FROM name_parts WHERE user_id = $1 AND part <> ALL (coalesce($2::text[], '{}')))
		INSERT INTO name_parts SELECT $1, unnest($2::text[]) ON CONFLICT DO NOTHING`, userID, parts)
}

// eraser has the audit check that Delete has left no part of a user's names.
func (s *Store) eraser() feature.Eraser {
	return feature.Eraser{
		Name: "names", Find: `SELECT user_id FROM name_parts WHERE user_id = $user`,
		Erase: func(ctx context.Context, userID int64, _ []int64) error {
			return s.db.Write(ctx, func(_ context.Context, tx *postgres.Tx) error {
				queueParts(tx.Last(), userID, nil)
				return nil
			})
		},
	}
}
