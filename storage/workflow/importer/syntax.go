package importer

import (
	"bytes"
	"regexp"
	"strings"
)

// The dialects, by the names that --dialect takes.
const (
	// dialectCSV is RFC 4180: a quote within quotes is doubled, and a backslash is plain text.
	dialectCSV = "csv"

	// dialectMySQL has quotes and backslash escapes, as INTO OUTFILE with ENCLOSED BY writes them.
	dialectMySQL = "mysql"

	// dialectText has backslash escapes, and a quote is plain text: PostgreSQL's COPY, and MySQL without ENCLOSED BY.
	dialectText = "text"
)

// syntax is how text divides into rows and cells. encoding/csv won't do: it knows no backslashes, changes the line
// ends within a field, and can allow a bare quote only by also allowing one that is never closed.
type syntax struct {
	dialect, separator string

	// padded says that a space follows each separator, and crEndsLine that CR does so without an LF.
	padded, crEndsLine bool
}

// clues are what a row shows of the dialect that it was written in.
type clues uint8

const (
	hasBackslash clues = 1 << iota

	// hasEscape is a backslash as a database writes it, and as plain text seldom has it.
	hasEscape

	// hasQuotedLineEnd is \n within quotes. It tells only beside hasNull, since people write it too.
	hasQuotedLineEnd
	hasNull
	hasQuotes

	// hasNeedlessQuotes are around a field that reads the same without, or around what may be rows. So they may be
	// part of the text.
	hasNeedlessQuotes

	// isForeign is something that no writer of the dialect produces.
	isForeign
)

var (
	letterEscapes = map[byte]byte{'0': 0, 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v', 'Z': 0x1a}
	windowsPath   = regexp.MustCompile(`\b[A-Za-z]:\\`)
)

// parser takes one row from the start of data. If it stops at the end of data, and the file goes on, the result is
// void.
type parser struct {
	syntax
	data  []byte
	at    int
	clues clues
}

// row leaves at after the row's line end. If the row is malformed, it returns false with at on the fault.
func (p *parser) row() (cells []string, ok bool) {
	for {
		cell, ok := p.cell()
		if !ok {
			return nil, false
		}
		cells = append(cells, cell)
		if !p.separatorAt(p.at) {
			p.at += p.lineEndAt(p.at)
			return cells, true
		}
		p.at += len(p.separator)
		if p.padded && p.is(p.at, ' ') {
			p.at++
		}
	}
}

func (p *parser) cell() (string, bool) {
	start := p.at
	opening := p.pastSpaces(start)
	if p.dialect == dialectText || !p.is(opening, '"') {
		return p.unquoted(), true
	}
	p.at = opening + 1
	content, closed := p.quoted()
	if !closed {
		return "", false
	}
	p.at = p.pastSpaces(p.at)
	if p.cellEndsAt(p.at) {
		p.clues |= hasQuotes
		if written := p.data[start:p.at]; bytes.Contains(written, []byte(`\n`)) && !windowsPath.Match(written) {
			p.clues |= hasQuotedLineEnd
		}
		spansRows := strings.Contains(content, "\n") && strings.Contains(content, p.separator)
		if spansRows || content != "" && !strings.ContainsAny(content, "\",;\r\n"+p.separator) {
			p.clues |= hasNeedlessQuotes
		}
		return content, true
	}
	// Text may open with a quotation: "Hello" she said. If it ends in a quote too, those within were left unescaped.
	fault := p.at
	p.at = start
	content = p.unquoted()
	whole := bytes.TrimRight(p.data[start:p.at], " ")
	if p.at > fault && whole[len(whole)-1] != '"' && bytes.Count(whole, []byte(`"`))%2 == 0 &&
		!bytes.Contains(whole, []byte(`\"`)) {
		return content, true
	}
	p.at = fault
	return "", false
}

// quoted reads past the closing quote.
func (p *parser) quoted() (_ string, closed bool) {
	start := p.at
	var content []byte
	for p.at < len(p.data) {
		switch c := p.data[p.at]; {
		case c == '\\' && p.dialect != dialectCSV:
			content = p.unescape(content, true)
		case c != '"':
			content = append(content, c)
			p.at++
		case p.is(p.at+1, '"'):
			if p.dialect == dialectMySQL {
				p.clues |= isForeign
			}
			content = append(content, '"')
			p.at += 2
		default:
			isNull := p.dialect != dialectCSV && string(p.data[start:p.at]) == `\N`
			p.at++
			if isNull {
				return "", true
			}
			return string(content), true
		}
	}
	return "", false
}

func (p *parser) unquoted() string {
	start := p.at
	if p.dialect == dialectCSV {
		for !p.cellEndsAt(p.at) {
			p.at++
		}
		return string(p.data[start:p.at])
	}
	if p.is(start, '\\') && p.is(start+1, 'N') && p.cellEndsAt(start+2) {
		p.at += 2
		p.clues |= hasNull
		return ""
	}
	var content []byte
	for !p.cellEndsAt(p.at) {
		if p.is(p.at, '\\') {
			content = p.unescape(content, false)
		} else {
			content = append(content, p.data[p.at])
			p.at++
		}
	}
	written := p.data[start:p.at]
	switch inQuotes := len(written) > 1 && written[0] == '"' && written[len(written)-1] == '"'; {
	case inQuotes && bytes.Contains(written[1:len(written)-1], []byte(`""`)):
		p.clues |= isForeign
	case !inQuotes && len(content) < len(written) && (p.separator == "\t" || !windowsPath.Match(written)):
		p.clues |= hasEscape
	}
	return string(content)
}

// unescape reads a backslash and what it escapes. One that escapes nothing is kept.
func (p *parser) unescape(content []byte, inQuotes bool) []byte {
	p.at++
	length := p.lineEndAt(p.at)
	switch {
	case p.at == len(p.data):
	case length > 0:
	case p.separatorAt(p.at):
		length = len(p.separator)
	case p.is(p.at, '\\') || p.is(p.at, '\r'):
		length = 1
	case p.is(p.at, '"') || p.is(p.at, '\''):
		length = 1
		if p.dialect == dialectText {
			p.clues |= isForeign
		}
	default:
		if meant, known := letterEscapes[p.data[p.at]]; known {
			if meant != 0 && !inQuotes && p.dialect == dialectMySQL { // INTO OUTFILE escapes the character itself
				p.clues |= isForeign
			}
			p.at++
			return append(content, meant)
		}
	}
	if length == 0 {
		p.clues |= isForeign
		return append(content, '\\')
	}
	p.clues |= hasEscape
	p.at += length
	return append(content, p.data[p.at-length:p.at]...)
}

func (p *parser) is(at int, c byte) bool { return at < len(p.data) && p.data[at] == c }

func (p *parser) pastSpaces(at int) int {
	for p.is(at, ' ') && !p.separatorAt(at) {
		at++
	}
	return at
}

func (p *parser) separatorAt(at int) bool {
	end := at + len(p.separator)
	return p.is(at, p.separator[0]) && end <= len(p.data) && string(p.data[at:end]) == p.separator
}

// lineEndAt returns the length of the line end there, or 0.
func (p *parser) lineEndAt(at int) int {
	switch {
	case p.is(at, '\r') && p.is(at+1, '\n'):
		return 2
	case p.is(at, '\n') || p.crEndsLine && p.is(at, '\r'):
		return 1
	}
	return 0
}

func (p *parser) cellEndsAt(at int) bool {
	return at >= len(p.data) || p.separatorAt(at) || p.lineEndAt(at) > 0
}

// skipLine goes past the next line end.
func (p *parser) skipLine() {
	for p.at < len(p.data) && p.lineEndAt(p.at) == 0 {
		p.at++
	}
	p.at += p.lineEndAt(p.at)
}

// lineEnds counts those in what has been read.
func (p *parser) lineEnds() int {
	read := p.data[:p.at]
	n := bytes.Count(read, []byte("\n"))
	if p.crEndsLine {
		n += bytes.Count(read, []byte("\r")) - bytes.Count(read, []byte("\r\n"))
	}
	return n
}
