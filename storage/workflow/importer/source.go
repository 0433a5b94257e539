package importer

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/renao-social/renao/internal/lib/text"
)

const maxPipedBytes = 64 << 30

// source is a file that can be read many times, since its last row may settle how the first is to be read.
type source struct {
	content  *io.SectionReader
	encoding string

	// reading is called with the progress of each read, and may stop it.
	reading func(done, total int64) error
}

// newSource copies a pipe to a temporary file, which release gives up.
func newSource(ctx context.Context, job Job) (_ *source, release func(), _ error) {
	s := &source{encoding: job.Encoding, reading: func(done, total int64) error {
		job.Progress("reading", done, total)
		return ctx.Err()
	}}
	if s.content = inPlace(job.Source); s.content != nil {
		return s, func() {}, nil
	}
	spool, err := os.CreateTemp("", "renao-import-")
	if err != nil {
		return nil, nil, fmt.Errorf("a pipe is copied to a temporary file: %w. Set TMPDIR, or name a file", err)
	}
	// Unlinked at once, so that users' data is not left behind however the process ends.
	_ = os.Remove(spool.Name())
	release = func() { _ = spool.Close() }
	size, err := io.Copy(spool, io.LimitReader(&watched{from: job.Source, reading: s.reading}, maxPipedBytes+1))
	if err == nil && size > maxPipedBytes {
		err = fmt.Errorf("a pipe may bring at most %d GiB: save it as a file", maxPipedBytes>>30)
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	s.content = io.NewSectionReader(spool, 0, size)
	return s, release, nil
}

// inPlace returns what is left to read of a file, or nil for a stream.
func inPlace(r io.Reader) *io.SectionReader {
	file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	})
	if !ok {
		return nil
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil
	}
	end, err := file.Seek(0, io.SeekEnd)
	if err != nil || end <= start { // a terminal may seek, and has no size
		return nil
	}
	return io.NewSectionReader(file, start, end-start)
}

// scan starts at the first line.
func (s *source) scan(rules syntax) (*scanner, error) {
	size := s.content.Size()
	content := &watched{from: io.NewSectionReader(s.content, 0, size), total: size, reading: s.reading}
	decoded, err := text.Decode(content, s.encoding)
	if err != nil {
		return nil, err
	}
	return newScanner(decoded, rules), nil
}

type watched struct {
	from        io.Reader
	done, total int64
	reading     func(done, total int64) error
}

func (w *watched) Read(p []byte) (int, error) {
	if err := w.reading(w.done, max(w.done, w.total)); err != nil {
		return 0, err
	}
	n, err := w.from.Read(p)
	w.done += int64(n)
	return n, err
}
