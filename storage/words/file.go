package words

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/renao-social/renao/storage/text"
)

const maxFileBytes = 32 << 20

var (
	lineBreak = regexp.MustCompile(`\r\n|[\r\n]`)

	// A line with one of these is a row of a table or a run of words, which as one word would match nothing.
	separator = regexp.MustCompile(`[\t,;|，；、]`)
)

// Read returns the words of a file that has one on each line.
func Read(file io.Reader, encodingName string) (words []string, err error) {
	decoded, err := text.Decode(file, encodingName)
	if err != nil {
		return nil, err
	}
	content, err := io.ReadAll(io.LimitReader(decoded, maxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxFileBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	for i, line := range lineBreak.Split(string(content), -1) {
		word := strings.Trim(strings.TrimSpace(line), "\t,;|，；、") // what a spreadsheet leaves of empty cells
		switch {
		case strings.ContainsAny(line, "\x00"+string(utf8.RuneError)):
			return nil, fmt.Errorf("line %d is not %s text: name the file's encoding, as in --encoding gbk", i+1, encodingName)
		case text.Blank(word):
			continue
		case separator.MatchString(word):
			return nil, fmt.Errorf("line %d has a %q in it: put each word on a line of its own", i+1, separator.FindString(word))
		}
		if _, err := checkedKey(word); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		words = append(words, word)
	}
	if len(words) == 0 {
		return nil, errors.New("it holds no words")
	}
	return words, nil
}
