package image

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"github.com/renao-social/renao/internal/lib/imaging"
	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

const (
	// minMemoryBytes is what a node's uploads may hold together: 52 million pixels of four bytes, and a little.
	minMemoryBytes = 224 << 20

	// largeDecodeBytes of garbage are collected before the next decode may take their place.
	largeDecodeBytes = 32 << 20
)

// Upload cleans what receive writes, and keeps it as an image of the caller's. It is in a temporary file
// while it arrives and while it waits, so only the steps that are admitted by their size hold memory.
func (s *Store) Upload(ctx context.Context, caller auth.Caller, receive func(to io.Writer) error) (*Image, error) {
	ownerID, err := caller.User()
	if err != nil {
		return nil, err
	}
	done, err := s.receiving.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	file, err := os.CreateTemp("", "renao-upload")
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
	_ = os.Remove(file.Name()) // unlinked at once where the system allows, so a crash leaves nothing
	if err := receive(file); err != nil {
		return nil, err
	}
	var small bytes.Buffer
	full, thumbnail, err := s.clean(ctx, file, &small)
	if err != nil {
		return nil, err
	}

	name := strings.ToLower(rand.Text())
	image := &Image{
		Name: name + full.Extension, ThumbnailName: name + "-small" + thumbnail.Extension,
		ContentType: full.ContentType, Width: int64(full.Width), Height: int64(full.Height),
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error { return insert(ctx, tx, ownerID, image) })
	if err != nil {
		return nil, err
	}
	err = s.send(ctx, image.Name, full, file)
	if err == nil {
		err = s.send(ctx, image.ThumbnailName, thumbnail, bytes.NewReader(small.Bytes()))
	}
	if err != nil {
		_ = s.erase(context.WithoutCancel(ctx), ownerID, []int64{image.ID}) // or else it expires
		return nil, fmt.Errorf("%w: %w", ErrBucket, err)
	}
	return image, nil
}

// clean replaces the upload in a file with its cleaned form.
func (s *Store) clean(
	ctx context.Context, file *os.File, toThumbnail io.Writer,
) (full, thumbnail imaging.File, _ error) {
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return full, thumbnail, err
	}
	done, err := s.cleaning.Acquire(ctx)
	if err != nil {
		return full, thumbnail, err
	}
	defer done()

	// The upload is read twice, so that it holds nothing while it waits for room to be decoded.
	withUpload := func(room int64, use func(upload []byte) error) error {
		return s.withMemory(ctx, room, func() error {
			upload := make([]byte, size)
			if _, err := file.ReadAt(upload, 0); err != nil {
				return err
			}
			return use(upload)
		})
	}
	var info imaging.Info
	err = withUpload(size, func(upload []byte) (err error) {
		info, err = imaging.Inspect(upload, s.maxPixels)
		return err
	})
	if err != nil {
		return full, thumbnail, err
	}
	if info.MemoryBytes > s.memoryBytes {
		return full, thumbnail, problem.New(problem.Invalid.Because("IMAGE_TOO_LARGE"),
			"The image would take %d MB to decode, and the limit is %d. "+
				"Scale it down, or save it as a JPEG that is not progressive.",
			info.MemoryBytes>>20, s.memoryBytes>>20)
	}
	err = withUpload(info.MemoryBytes, func(upload []byte) (err error) {
		if err = file.Truncate(0); err == nil {
			full, thumbnail, err = imaging.Clean(upload, info, io.NewOffsetWriter(file, 0), toThumbnail)
		}
		return err
	})
	return full, thumbnail, err
}

func (s *Store) send(ctx context.Context, name string, kind imaging.File, content io.ReadSeeker) error {
	size, err := content.Seek(0, io.SeekEnd)
	if err == nil {
		_, err = content.Seek(0, io.SeekStart)
	}
	if err != nil {
		return err
	}
	return s.bucket.Put(ctx, name, kind.ContentType, content, size)
}

// withMemory runs a step once that many bytes are free.
func (s *Store) withMemory(ctx context.Context, bytes int64, step func() error) error {
	bytes = min(bytes, s.memoryBytes)
	if err := s.memory.Acquire(ctx, bytes); err != nil {
		return err
	}
	defer s.memory.Release(bytes)
	if bytes > largeDecodeBytes {
		defer runtime.GC()
	}
	return step()
}

func insert(ctx context.Context, tx *postgres.Tx, ownerID int64, i *Image) error {
	if _, err := user.LockStanding(ctx, tx, "", ownerID); err != nil {
		return err
	}
	ids, err := postgres.IDs(ctx, tx, `
		INSERT INTO images (owner_id, name, thumbnail_name, content_type, width, height, expires_at)
		SELECT $1, $2, $3, $4, $5, $6, now() + $7
		WHERE (SELECT count(*) FROM images WHERE owner_id = $1 AND expires_at > now()) < $8
		RETURNING id`, ownerID, i.Name, i.ThumbnailName, i.ContentType, i.Width, i.Height, unusedLifetime, maxUnused)
	if len(ids) == 0 {
		return cmp.Or(err, problem.New(problem.LimitReached.Because("TOO_MANY_UPLOADS").Max(maxUnused),
			"You have %d uploads that nothing shows. Use some, or wait a day for them to expire.", maxUnused))
	}
	i.ID = ids[0]
	return nil
}
