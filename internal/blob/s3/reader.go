package s3

import (
	"errors"
	"io"
)

// reader makes a download seekable. Seeking sends no request, so http.ServeContent, which seeks to the end and back
// to learn the size, serves a whole file with one GET. minio.Object would need a HEAD as well.
type reader struct {
	body       io.ReadCloser
	bodyOffset int64 // where body is
	offset     int64 // where the caller is
	size       int64
	reopen     func(offset int64) (io.ReadCloser, error)
}

func (r *reader) Read(p []byte) (int, error) {
	if r.offset != r.bodyOffset {
		if r.offset >= r.size {
			return 0, io.EOF
		}
		body, err := r.reopen(r.offset)
		if err != nil {
			return 0, err
		}
		_ = r.body.Close()
		r.body = body
	}
	n, err := r.body.Read(p)
	r.offset += int64(n)
	r.bodyOffset = r.offset
	return n, err
}

func (r *reader) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += r.offset
	case io.SeekEnd:
		offset += r.size
	}
	if offset < 0 {
		return 0, errors.New("seek before the start of the file")
	}
	r.offset = offset
	return offset, nil
}

func (r *reader) Close() error { return r.body.Close() }
