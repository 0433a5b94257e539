package text

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode converts a file to UTF-8. A byte-order mark overrides the encoding. Use Undecoded to detect a wrong one.
func Decode(file io.Reader, encodingName string) (io.Reader, error) {
	named, err := htmlindex.Get(encodingName)
	if err != nil {
		return nil, fmt.Errorf(
			"--encoding %q is not known: try utf-8, gbk, big5, windows-1252 or utf-16le", encodingName)
	}
	if named == unicode.UTF8 {
		named = encoding.Nop // its decoder would make a wrong byte look like a U+FFFD that was written
	}
	return transform.NewReader(file, unicode.BOMOverride(named.NewDecoder())), nil
}

// Undecoded reports whether a piece of Decode's output stands for bytes that are not in the encoding.
// U+FFFD is a character like any other in UTF-8 and UTF-16, and elsewhere the decoder's mark for such bytes.
func Undecoded(piece, encodingName string) bool {
	if !strings.ContainsRune(piece, utf8.RuneError) { // which also finds invalid UTF-8
		return false
	}
	named, _ := htmlindex.Get(encodingName)
	canonical, _ := htmlindex.Name(named)
	return !utf8.ValidString(piece) || !strings.HasPrefix(canonical, "utf-")
}
