package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	nonJoiner, joiner = '\u200c', '\u200d'

	// maxMarks is more than any script stacks on one letter. A taller stack covers the lines around it.
	maxMarks = 8
)

// Name checks a name of at most limit characters, and returns it as OneLine does.
func Name(field, value string, limit int) (string, error) {
	if err := storable(field, value); err != nil {
		return "", err
	}
	name := OneLine(value)
	return name, Required(field, name, limit)
}

// OneLine returns a name that can't affect the text around it: a space for each line break, no
// bidirectional controls, and nothing at either end that is blank or would join a neighbour.
func OneLine(value string) string {
	var lines []string
	for line := range strings.FieldsFuncSeq(value, endsLine) {
		if line = trimName(withoutControls(line)); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}

func endsLine(r rune) bool {
	return unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp)
}

func withoutControls(line string) string {
	marks := 0
	return strings.Map(func(r rune) rune {
		switch {
		case r == joiner, r == nonJoiner, r == '\u180e', isTag(r):
			// Emoji, Persian, Indic scripts and Mongolian need these.
		case unicode.In(r, unicode.Cc, unicode.Cf):
			return -1
		case !unicode.IsMark(r):
			marks = 0
		case marks == maxMarks:
			return -1
		default:
			marks++
		}
		return r
	}, line)
}

// isTag reports whether r is one of the characters that spell out a flag such as Scotland's.
func isTag(r rune) bool { return r >= 0xe0020 && r <= 0xe007f }

func trimName(line string) string {
	line = strings.TrimLeftFunc(line, func(r rune) bool { return !Visible(r) || unicode.IsMark(r) })
	end := len(strings.TrimRightFunc(line, func(r rune) bool { return !Visible(r) }))
	last, _ := utf8.DecodeLastRuneInString(line[:end])
	// Some invisible characters shape the last visible one: an emoji's style, a flag, a joiner after a virama.
	rest := strings.TrimLeftFunc(line[end:], func(r rune) bool {
		joinsMark := (r == joiner || r == nonJoiner) && unicode.IsMark(last)
		return unicode.Is(unicode.Variation_Selector, r) || isTag(r) || joinsMark
	})
	return line[:len(line)-len(rest)]
}
