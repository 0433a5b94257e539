package text

import (
	"fmt"
	"io"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads a file as UTF-8, with U+FFFD for what is not in its encoding. A byte-order mark overrides that.
func Decode(file io.Reader, encodingName string) (io.Reader, error) {
	encoding, err := htmlindex.Get(encodingName)
	if err != nil {
		return nil, fmt.Errorf("--encoding %q is not known: try utf-8, gbk, big5, windows-1252 or utf-16le", encodingName)
	}
	return transform.NewReader(file, unicode.BOMOverride(encoding.NewDecoder())), nil
}
