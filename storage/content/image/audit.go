package image

import (
	"context"
	"fmt"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

// checks returns the audit's checks on images. A lost file has no repair.
func (s *Store) checks() []audit.Check {
	return []audit.Check{
		s.shownCheck("post", "posts", "unnest(image_ids)", "author_id"),
		s.shownCheck("user", "users", "nullif(avatar_id, 0)", "users.id"),
		{Name: "image files", Run: s.checkFiles},
	}
}

// shownCheck verifies that the images a table shows belong to the row's owner, and will not expire.
func (s *Store) shownCheck(noun, table, shown, owner string) audit.Check {
	return audit.Rows{
		Name: noun + " images", Noun: noun, Table: table, Key: "id",
		Wrong: fmt.Sprintf(`
			SELECT %[1]s.id, format('its image %%s is missing, is due to be deleted, or is another user''s', shown.id)
			FROM %[1]s, %[2]s AS shown (id)
			WHERE %[1]s.id BETWEEN $1 AND $2 AND shown.id IS NOT NULL
			  AND (SELECT owner_id = %[3]s AND expires_at IS NULL FROM images WHERE images.id = shown.id) IS NOT TRUE
			  AND (SELECT deleted_at FROM users u WHERE u.id = %[3]s) IS NULL`, table, shown, owner),
	}.On(s.db)
}

// checkFiles asks the bucket outside any transaction, since it may be slow.
func (s *Store) checkFiles(ctx context.Context, examined func(int64, []audit.Finding) error) error {
	const shownAfter = `SELECT ` + columns + ` FROM images WHERE id > $1 AND expires_at IS NULL ORDER BY id LIMIT 100`
	for after := int64(0); ; {
		images, err := postgres.Collect[Image](ctx, s.db, shownAfter, after)
		if err != nil || len(images) == 0 {
			return err
		}
		var missing []int64
		for _, image := range images {
			if there, err := s.hasFiles(ctx, image); err != nil {
				return err
			} else if !there {
				missing = append(missing, image.ID)
			}
		}
		// An image whose post was deleted meanwhile is no finding.
		missing, err = postgres.IDs(ctx, s.db, `
			SELECT id FROM images WHERE id = ANY ($1) AND expires_at IS NULL`, missing)
		if err != nil {
			return err
		}
		found := xslices.Map(missing, func(id int64) audit.Finding {
			return audit.Finding{
				Subject: fmt.Sprint("image ", id), Detail: "a file of it is not in the bucket, or may not be read",
			}
		})
		if err := examined(int64(len(images)), found); err != nil {
			return err
		}
		after = images[len(images)-1].ID
	}
}

func (s *Store) hasFiles(ctx context.Context, image *Image) (bool, error) {
	if there, err := s.bucket.Has(ctx, image.Name); !there {
		return false, err
	}
	return s.bucket.Has(ctx, image.ThumbnailName)
}
