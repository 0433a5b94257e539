package seed

import (
	"context"
	"errors"

	"github.com/renao-social/renao/internal/app"
)

var errInUse = errors.New(
	"this site has users, and the demo would give it an admin and money that nobody paid for: --force seeds it anyway")

// CheckUnused refuses a site that has users, unless it has had the demo before.
func CheckUnused(ctx context.Context, node *app.App) error {
	var inUse bool
	err := node.DB.QueryRow(ctx,
		`SELECT EXISTS (SELECT FROM users) AND NOT EXISTS (SELECT FROM users WHERE external_id = $1)`,
		community[0].externalID()).Scan(&inUse)
	if inUse {
		return errInUse
	}
	return err
}
