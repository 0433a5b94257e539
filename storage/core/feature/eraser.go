package feature

import (
	"context"
	"strings"
)

// Eraser takes away one kind of thing that a store keeps of a deleted user.
type Eraser struct {
	// Name is what the audit calls the things.
	Name string

	// Find selects a number for each thing, with $user for the user's id. A LIMIT may follow it.
	Find string

	// Erase takes some of them away, so that Find no longer selects them.
	Erase func(ctx context.Context, userID int64, ids []int64) error
}

// FindSQL returns Find for the user whom an SQL expression names.
func (e Eraser) FindSQL(userID string) string { return strings.ReplaceAll(e.Find, "$user", userID) }

// OneByOne returns an Erase that calls erase for each thing.
func OneByOne(erase func(ctx context.Context, userID, id int64) error) func(context.Context, int64, []int64) error {
	return func(ctx context.Context, userID int64, ids []int64) error {
		for _, id := range ids {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := erase(ctx, userID, id); err != nil {
				return err
			}
		}
		return nil
	}
}
