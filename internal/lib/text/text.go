// Package text holds the rules that all text from users shares. Text is stored as it was written.
// Lengths count what a reader sees as characters: grapheme clusters.
package text

import (
	"net/netip"
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/renao-social/renao/internal/lib/problem"
)

const (
	// bytesPerCharacter leaves room for the longest emoji, but not for endless combining marks.
	bytesPerCharacter = 40
	maxKeyBytes       = 255
)

// Optional checks text of at most limit characters, which may be empty.
func Optional(field, value string, limit int) error {
	if err := storable(field, value); err != nil {
		return err
	}
	if maxBytes := limit * bytesPerCharacter; len(value) > maxBytes {
		return problem.In(field, problem.Invalid.Because("TOO_LONG").Max(limit),
			"%s is too long: at most %d characters, in %d bytes.", field, limit, maxBytes)
	}
	if len(value) > limit && Length(value) > limit {
		return problem.In(field, problem.Invalid.Because("TOO_LONG").Max(limit),
			"%s is too long: at most %d characters.", field, limit)
	}
	return nil
}

// Required checks text of at most limit characters, which must show something.
func Required(field, value string, limit int) error {
	if Blank(value) {
		return problem.In(field, problem.Invalid.Because("BLANK"), "%s has nothing visible in it.", field)
	}
	return Optional(field, value, limit)
}

// Key checks an identifier that a program chose, such as an idempotency key.
func Key(field, value string) error {
	if value == "" || len(value) > maxKeyBytes {
		return problem.In(field, problem.Outside(1, maxKeyBytes), "%s must be 1 to %d bytes long.", field, maxKeyBytes)
	}
	return storable(field, value)
}

// Keys returns identifiers for a lookup, with nil in the place of each that Key refuses, and that so names nothing.
func Keys(values []string) []*string {
	keys := make([]*string, len(values))
	for i := range values {
		if Key("", values[i]) == nil {
			keys[i] = &values[i]
		}
	}
	return keys
}

// Length counts characters.
func Length(value string) int { return uniseg.GraphemeClusterCount(value) }

// Blank reports whether the text shows nothing.
func Blank(value string) bool { return !strings.ContainsFunc(value, Visible) }

// Visible reports whether r leaves a mark by itself.
func Visible(r rune) bool {
	const blankBraille, objectPlaceholder, nullNotehead = '\u2800', '\ufffc', '\U0001d159'
	return r != blankBraille && r != objectPlaceholder && r != nullNotehead &&
		!unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf,
			unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Typed returns a value as its typist meant it: without full-width forms, without the invisible
// characters that pasting brings along, and without space around it.
func Typed(value string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if !Visible(r) && !unicode.IsSpace(r) {
			return -1
		}
		return r
	}, norm.NFKC.String(value)))
}

// Code is Typed for a code, which people write in groups, and in the digits of their keyboard.
func Code(value string) string {
	const kanaDash = 'ー' // what the hyphen's key gives on a Japanese keyboard
	between := func(r rune) bool { return r == kanaDash || unicode.In(r, unicode.Dash, unicode.White_Space) }
	return strings.Join(strings.FieldsFunc(Digits(Typed(value)), between), "")
}

// storable refuses text that PostgreSQL can't store.
func storable(field, value string) error {
	if strings.ContainsRune(value, 0) {
		return problem.In(field, problem.Invalid.Because("BAD_CHARACTERS"), "%s holds a NUL character.", field)
	}
	if !utf8.ValidString(value) {
		return problem.In(field, problem.Invalid.Because("BAD_CHARACTERS"), "%s is not valid UTF-8.", field)
	}
	return nil
}

const maxURLBytes = 2048

// URL checks the address of a page or a picture, which is only ever handed to browsers.
func URL(field, address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		len(address) > maxURLBytes || strings.ContainsFunc(address, unicode.IsControl) {
		return problem.In(field, problem.Invalid.Because("BAD_URL"),
			"%s must be an http or https URL of at most %d bytes.", field, maxURLBytes)
	}
	return storable(field, address)
}

// SecureURL reports whether nobody on the network can read or alter what goes to a URL and comes from it.
func SecureURL(u *url.URL) bool {
	address, _ := netip.ParseAddr(u.Hostname()) // a name gives the zero address
	loopback := address.IsLoopback() || strings.EqualFold(u.Hostname(), "localhost")
	return u.Scheme == "https" || u.Scheme == "http" && loopback
}
