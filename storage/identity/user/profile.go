package user

import (
	"cmp"
	"context"
	"strings"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/core/postgres"
)

const (
	maxDisplayName = 64
	maxBio         = 300
)

// Profile is a change to a profile. A nil field stays as it is.
type Profile struct {
	// NewUsername is for Rename. Update leaves it alone.
	NewUsername *string

	DisplayName *string
	Bio         *string
	Private     *bool

	// An avatar is a URL or an image. Setting one clears the other, and ClearAvatar with neither clears both.
	AvatarURL   *string
	AvatarID    *int64
	ClearAvatar bool
}

func (p *Profile) clean() (err error) {
	if p.DisplayName != nil {
		var name string
		name, err = text.Name("displayName", *p.DisplayName, maxDisplayName)
		p.DisplayName = &name
	}
	if p.Bio != nil {
		err = cmp.Or(err, text.Optional("bio", *p.Bio, maxBio))
	}
	if p.AvatarURL != nil {
		p.AvatarURL = new(strings.TrimSpace(*p.AvatarURL))
		err = cmp.Or(err, text.URL("avatarUrl", *p.AvatarURL))
	}
	if p.AvatarURL != nil && p.AvatarID != nil {
		err = cmp.Or(err, problem.In("avatarImageId", problem.Invalid.Because("CONFLICTING_INPUT"),
			"Give avatarUrl or avatarImageId, not both."))
	}
	return err
}

// Update changes the profile of a user whom tx has locked. It returns the image that they had as their
// avatar, and the one that they have now: one id each, or none.
func (s *Store) Update(ctx context.Context, tx *postgres.Tx, id int64, p Profile) (before, after []int64, _ error) {
	if err := p.clean(); err != nil {
		return nil, nil, err
	}
	var u User
	err := tx.QueryRow(ctx, `
		SELECT username, display_name, bio, avatar_url, array_remove(ARRAY[avatar_id], 0)
		FROM users WHERE id = $1`, id).Scan(&u.Username, &u.DisplayName, &u.Bio, &u.AvatarURL, &before)
	if p.DisplayName != nil {
		u.DisplayName = s.mask(*p.DisplayName)
	}
	if p.Bio != nil {
		u.Bio = s.mask(*p.Bio)
	}
	switch {
	case p.AvatarID != nil:
		u.AvatarURL = nil
		after = []int64{*p.AvatarID}
	case p.AvatarURL != nil || p.ClearAvatar:
		u.AvatarURL = p.AvatarURL
	default:
		after = before
	}
	s.cache.Invalidate(tx, id)
	tx.Last().Queue(`
		UPDATE users SET (display_name, name_key, bio, avatar_url, avatar_id, is_private) =
			($2, $3, $4, $5, coalesce(($6::bigint[])[1], 0), coalesce($7, is_private))
		WHERE id = $1`,
		id, u.DisplayName, nameKey(u.DisplayName, u.Username), u.Bio, u.AvatarURL, after, p.Private)
	if p.DisplayName != nil {
		queueParts(tx.Last(), id, partsOf(u.DisplayName, u.Username))
	}
	return before, after, err
}

// ProfileTextSQL is an SQL expression for the text that a user has put in their row of users, but for the username.
const ProfileTextSQL = `concat_ws(E'\n', nullif(display_name, username), nullif(bio, ''), avatar_url)`

// Clear takes the display name, the bio and the avatar from a user whom tx has locked. It returns their text,
// and the avatar's image if they had one. Both are empty if there was nothing to clear.
func (s *Store) Clear(ctx context.Context, tx *postgres.Tx, id int64) (was string, imageIDs []int64, _ error) {
	var username string
	err := tx.QueryRow(ctx, `
		SELECT username, `+ProfileTextSQL+`, array_remove(ARRAY[avatar_id], 0) FROM users WHERE id = $1`, id).
		Scan(&username, &was, &imageIDs)
	s.cache.Invalidate(tx, id)
	tx.Last().Queue(`
		UPDATE users SET (display_name, name_key, bio, avatar_url, avatar_id) = (username, $2, '', NULL, 0)
		WHERE id = $1`, id, nameKey(username, username))
	queueParts(tx.Last(), id, partsOf(username, username))
	return was, imageIDs, err
}

// CheckChosenName refuses a username with a sensitive word in it, since a username can't be masked.
func (s *Store) CheckChosenName(username string) error {
	if s.mask(username) != username {
		return problem.In("username", problem.Invalid.Because("USERNAME_WORD"),
			"username holds a word that is not allowed here.")
	}
	return nil
}
