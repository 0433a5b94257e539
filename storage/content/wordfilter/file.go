package wordfilter

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/renao-social/renao/internal/lib/text"
)

const maxFileBytes = 32 << 20

var (
	lineBreak = regexp.MustCompile(`\r\n|[\r\n]`)

	// A line with one of these is a row of a table or a run of words, which as one word would match nothing.
	separator = regexp.MustCompile(`[\t,;|，；、]`)
)

// BadLine is a line of a file that holds no word that can be listed.
type BadLine struct {
	Number int
	Cause  string
}

// Read returns the words of a file that has one on each line, and the lines that it left out.
func Read(file io.Reader, encodingName string) (words []string, bad []BadLine, err error) {
	decoded, err := text.Decode(file, encodingName)
	if err != nil {
		return nil, nil, err
	}
	content, err := io.ReadAll(io.LimitReader(decoded, maxFileBytes+1))
	if err != nil {
		return nil, nil, err
	}
	if len(content) > maxFileBytes {
		return nil, nil, fmt.Errorf("it is larger than %d MiB", maxFileBytes>>20)
	}
	lines := lineBreak.Split(string(content), -1)
	misread := fmt.Sprintf("is not %s text: name the file's encoding, as in --encoding gbk", encodingName)
	first, mostly, beyondASCII := survey(lines)
	if mostly {
		return nil, nil, fmt.Errorf("line %d %s", first, misread)
	}
	for i, line := range lines {
		word := strings.Trim(strings.TrimSpace(line), "\t,;|，；、") // what a spreadsheet leaves of empty cells
		if text.Blank(word) {
			continue
		}
		if beyondASCII && !isASCII(word) {
			bad = append(bad, BadLine{i + 1, "it " + misread})
		} else if err := checkLine(word, encodingName); err != nil {
			bad = append(bad, BadLine{i + 1, err.Error()})
		} else {
			words = append(words, word)
		}
	}
	if len(words)+len(bad) == 0 {
		return nil, nil, errors.New("it holds no words")
	}
	return words, bad, nil
}

func checkLine(word, encodingName string) error {
	switch {
	case undecodable(word):
		return fmt.Errorf("it is not %s text", encodingName)
	case separator.MatchString(word):
		return fmt.Errorf("it has a %q in it: put each word on a line of its own", separator.FindString(word))
	}
	_, err := checkedKey(word)
	return err
}

func undecodable(line string) bool { return strings.ContainsAny(line, "\x00"+string(utf8.RuneError)) }

func isASCII(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return r > unicode.MaxASCII })
}

// survey returns the number of the first line that can't be decoded, and whether that holds for most lines, or for
// most of those beyond ASCII. The rest of them can't be trusted then: some decode by chance, to nonsense.
func survey(lines []string) (number int, mostly, mostlyBeyondASCII bool) {
	var filled, failed, beyondASCII int
	for i, line := range lines {
		switch {
		case undecodable(line):
			failed++
			if number == 0 {
				number = i + 1
			}
		case text.Blank(line):
			continue
		case !isASCII(line):
			beyondASCII++
		}
		filled++
	}
	return number, failed > 0 && 2*failed >= filled, beyondASCII > 0 && failed > beyondASCII
}
