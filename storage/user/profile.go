package user

import (
	"cmp"
	"context"
	"net/url"
	"strings"
	"unicode"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/problem"
	"github.com/renao-social/renao/storage/text"
)

const (
	maxDisplayName = 64
	maxBio         = 300
	maxURLBytes    = 2048
)

// Profile is a change to a profile. A nil field stays as it is.
type Profile struct {
	DisplayName *string
	Bio         *string
	AvatarURL   *string
	ClearAvatar bool
}

func (p *Profile) clean() (err error) {
	if p.DisplayName != nil {
		err = text.Required("displayName", *p.DisplayName, maxDisplayName)
	}
	if p.Bio != nil {
		err = cmp.Or(err, text.Optional("bio", *p.Bio, maxBio))
	}
	if p.AvatarURL != nil {
		p.AvatarURL = new(strings.TrimSpace(*p.AvatarURL))
		err = cmp.Or(err, checkAvatarURL(*p.AvatarURL))
	}
	return err
}

func checkAvatarURL(address string) error {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.Hostname() == "" ||
		len(address) > maxURLBytes || strings.ContainsFunc(address, unicode.IsControl) {
		return problem.In("avatarUrl", problem.Invalid, "avatarUrl must be an http or https URL of at most %d bytes.", maxURLBytes)
	}
	return text.Optional("avatarUrl", address, maxURLBytes)
}

// Draft is a user who is yet to be created.
type Draft struct {
	Username   string
	Password   Hash // empty for a user who signs in through an app's backend
	ExternalID *string
	Profile
}

// Check refuses a draft that Create would find invalid.
func (d *Draft) Check() error { return cmp.Or(checkUsername(d.Username), d.clean()) }

// Create inserts the user. It answers TAKEN if the username or the external id has one already.
func (s *Store) Create(ctx context.Context, tx *storage.Tx, d Draft) (int64, error) {
	if err := d.Check(); err != nil {
		return 0, err
	}
	username := strings.TrimSpace(d.Username)
	id, err := idOrZero(tx.QueryRow(ctx, `
		INSERT INTO users (username, username_key, display_name, avatar_url, password_hash, external_id)
		VALUES ($1, $2, $3, $4, nullif($5, ''), $6)
		ON CONFLICT DO NOTHING
		RETURNING id`,
		username, usernameKey(username), s.mask(*cmp.Or(d.DisplayName, &username)), d.AvatarURL, d.Password, d.ExternalID))
	if err == nil && id == 0 {
		err = problem.In("username", problem.Taken, "That username is taken.")
	}
	return id, err
}

// Update changes a user's profile.
func (s *Store) Update(ctx context.Context, id int64, p Profile) error {
	if err := p.clean(); err != nil {
		return err
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *storage.Tx) error {
		s.cache.Invalidate(tx, id)
		_, err := tx.Exec(ctx, `
			UPDATE users
			SET display_name = coalesce($2, display_name), bio = coalesce($3, bio),
			    avatar_url = CASE WHEN NOT $5 THEN coalesce($4, avatar_url) END
			WHERE id = $1`, id, s.masked(p.DisplayName), s.masked(p.Bio), p.AvatarURL, p.ClearAvatar)
		return err
	})
}

func (s *Store) masked(field *string) *string {
	if field == nil {
		return nil
	}
	return new(s.mask(*field))
}

// CheckChosenName refuses a username with a sensitive word in it, since a username can't be masked.
func (s *Store) CheckChosenName(username string) error {
	if s.mask(username) != username {
		return problem.In("username", problem.Invalid, "username holds a word that is not allowed here.")
	}
	return nil
}
