package user

import "github.com/renao-social/renao/internal/lib/text"

// maxKeyLetters keeps a name's key within what an index can hold.
const maxKeyLetters = 256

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
