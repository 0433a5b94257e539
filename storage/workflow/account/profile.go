package account

import (
	"context"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/access"
	"github.com/renao-social/renao/storage/image"
	"github.com/renao-social/renao/storage/user"
)

// UpdateProfile changes the caller's profile, or with the admin token the named user's, and returns whose.
func (s *Store) UpdateProfile(ctx context.Context, caller access.Caller, named *int64, p user.Profile) (int64, error) {
	return s.onAccount(ctx, caller, named, func(ctx context.Context, tx *storage.Tx, userID int64) error {
		if p.AvatarURL != nil { // a form that is sent back as it was read must not cost the image
			if own, err := image.IsAvatarAt(ctx, tx, userID, *p.AvatarURL); err != nil {
				return err
			} else if own {
				p.AvatarURL, p.ClearAvatar = nil, false
			}
		}
		before, after, err := s.Users.Update(ctx, tx, userID, p)
		if err != nil {
			return err
		}
		return image.Replace(ctx, tx, "avatarImageId", userID, before, after)
	})
}
