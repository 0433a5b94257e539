package importer

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
)

const maxRowBytes = 4 << 20

// badRow is an error in one row, after which the others can still be read.
type badRow string

func (cause badRow) Error() string { return string(cause) }

// malformedError is a fault after which no row can be found, at least in that dialect.
type malformedError struct{ error }

// scanner streams a file's rows through a buffer of the greatest row's size.
type scanner struct {
	syntax
	buffer  *bufio.Reader
	drained bool

	// line is the number of the next one, and clues are those of the last row.
	line  int
	clues clues
}

func newScanner(decoded io.Reader, rules syntax) *scanner {
	return &scanner{syntax: rules, buffer: bufio.NewReaderSize(decoded, maxRowBytes), line: 1}
}

// peek runs parse on what is next, and again on a full buffer if it came to the end of what was there.
func (s *scanner) peek(rules syntax, parse func(*parser)) (*parser, error) {
	data, _ := s.buffer.Peek(s.buffer.Buffered())
	p := &parser{syntax: rules, data: data}
	// The margin is for a separator of many bytes, which the buffer's end may have cut.
	parse(p)
	if p.at+len(p.separator) < len(data) || s.drained && len(data) > 0 {
		return p, nil
	}
	data, err := s.buffer.Peek(maxRowBytes)
	s.drained = errors.Is(err, io.EOF)
	if len(data) == 0 || err != nil && !s.drained {
		return nil, err
	}
	p = &parser{syntax: rules, data: data}
	parse(p)
	if p.at == len(data) && !s.drained {
		return p, malformedError{fmt.Errorf("the row at line %d has more than %d MiB: perhaps a quote is not closed",
			s.line, maxRowBytes>>20)}
	}
	return p, nil
}

func (s *scanner) advance(past *parser) {
	s.line += past.lineEnds()
	_, _ = s.buffer.Discard(past.at) // it is buffered
}

// skipLine passes over a line, whatever quotes it has, and returns it.
func (s *scanner) skipLine() (string, error) {
	p, err := s.peek(syntax{crEndsLine: true}, (*parser).skipLine)
	if err != nil {
		return "", err
	}
	line := string(p.data[:p.at])
	s.advance(p)
	return line, nil
}

// next returns a row and the line that it starts on, or io.EOF.
func (s *scanner) next() (cells []string, line int, _ error) {
	var ok, spansLines bool
	p, err := s.peek(s.syntax, func(p *parser) {
		if cells, ok = p.row(); ok {
			return
		}
		// A fault on the row's first line, which may be the file's last, ends with that line.
		fault := p.at
		p.at = 0
		p.skipLine()
		spansLines = fault > p.at || fault == p.at && fault < len(p.data)
		p.at = max(p.at, fault)
	})
	line = s.line
	s.clues = 0
	if p == nil {
		return nil, line, err
	}
	s.clues = p.clues
	if bytes.IndexByte(p.data[:p.at], '\\') >= 0 {
		s.clues |= hasBackslash
	}
	var hint string
	if !ok && s.dialect == dialectCSV && bytes.Contains(p.data[:p.at], []byte(`\"`)) {
		hint = `. If \" stands for a quote, pass --dialect mysql`
	}
	switch {
	case err != nil:
		return nil, line, err
	case !ok && spansLines:
		return nil, line, malformedError{fmt.Errorf("line %d has a quote that is not closed%s", line, hint)}
	case !ok:
		err = badRow(`a quote is out of place: a field that opens with " must end with one, ` +
			`and have each " within it doubled` + hint)
	}
	s.advance(p)
	return cells, line, err
}
