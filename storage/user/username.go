package user

import (
	"crypto/rand"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/text"
)

const minUsername, maxUsername = 2, 32

// usernameKey is the same for all spellings that a reader would take for one name.
func usernameKey(username string) string {
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(strings.TrimSpace(username))))
}

func checkUsername(username string) error {
	username = strings.TrimSpace(username)
	if err := text.Optional("username", username, maxUsername); err != nil {
		return err
	}
	if text.Length(username) < minUsername {
		return problem.In("username", problem.Invalid, "username is too short: at least %d characters.", minUsername)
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
			wellFormed, inWord = wellFormed && i > 0, false
		default:
			wellFormed = false
		}
	}
	if !wellFormed || !inWord {
		return problem.In("username", problem.Invalid, "username may hold only letters and digits, with _ . or - between them.")
	}
	return nil
}

// MadeUpUsername returns a name that is free, but for a chance in 2^60 per user.
func MadeUpUsername() string { return "user_" + strings.ToLower(rand.Text()[:12]) }
