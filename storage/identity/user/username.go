package user

import (
	"crypto/rand"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
)

const minUsername, maxUsername = 2, 32

// usernameKey is the same for all spellings of one name. For names that only look alike, see claimsOf.
func usernameKey(username string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.TrimSpace(username))))
}

// typedKeys are the keys that a typed username may mean: its own, and then the one with ASCII digits.
func typedKeys(typed string) []string {
	key := usernameKey(typed)
	return slices.Compact([]string{key, text.Digits(key)})
}

func checkUsername(username string) error {
	username = strings.TrimSpace(username)
	if err := text.Optional("username", username, maxUsername); err != nil {
		return err
	}
	if text.Length(username) < minUsername {
		return problem.In("username", problem.Invalid.Because("TOO_SHORT").Min(minUsername),
			"username is too short: at least %d characters.", minUsername)
	}
	wellFormed, inWord := true, false
	for i, r := range username {
		switch {
		case !text.Visible(r):
			wellFormed = false
		case unicode.IsLetter(r), unicode.IsDigit(r):
			inWord = true
		case unicode.In(r, unicode.Mn, unicode.Mc): // accents, and the vowels of Indic scripts
			wellFormed = wellFormed && inWord
		case strings.ContainsRune("_.-＿．－", r):
			wellFormed = wellFormed && i > 0
			inWord = false
		default:
			wellFormed = false
		}
	}
	if !wellFormed || !inWord {
		return problem.In("username", problem.Invalid.Because("USERNAME_CHARACTERS"),
			"username may hold only letters and digits, with _ . or - between them.")
	}
	return nil
}

// CheckNewUsername is checkUsername without the stacked marks that older usernames may have.
func CheckNewUsername(username string) error {
	err := checkUsername(username)
	if err == nil && text.OneLine(username) != strings.TrimSpace(username) {
		err = problem.In("username", problem.Invalid.Because("USERNAME_CHARACTERS"),
			"username has too many marks on one letter.")
	}
	return err
}

const madeUpPrefix, madeUpLetters = "user_", 12

// MadeUpUsername returns a name that is free, but for a chance of about one in 2^60 per user.
func MadeUpUsername() string { return madeUpPrefix + strings.ToLower(rand.Text()[:madeUpLetters]) }

func isMadeUp(name string) bool {
	random, ok := strings.CutPrefix(name, madeUpPrefix)
	return ok && len(random) == madeUpLetters && strings.Trim(random, "abcdefghijklmnopqrstuvwxyz234567") == ""
}

func isUnnamed(displayName, username string) bool {
	return isMadeUp(username) && displayName == username
}
