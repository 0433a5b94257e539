package account

import (
	"context"

	"github.com/renao-social/renao/storage/content/image"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
)

// UpdateProfile changes the caller's profile, or with the admin token the named user's, and returns whose.
func (s *Store) UpdateProfile(ctx context.Context, caller auth.Caller, named *int64, p user.Profile) (int64, error) {
	return s.onAccount(ctx, caller, named, func(ctx context.Context, tx *postgres.Tx, userID int64) error {
		if p.AvatarURL != nil { // a form that is sent back as it was read must not cost the image
			if own, err := image.IsAvatarAt(ctx, tx, userID, *p.AvatarURL); err != nil {
				return err
			} else if own {
				p.AvatarURL, p.ClearAvatar = nil, false
			}
		}
		before, after, err := s.users.Update(ctx, tx, userID, p)
		if err != nil {
			return err
		}
		return image.Replace(ctx, tx, "avatarImageId", userID, before, after)
	})
}
