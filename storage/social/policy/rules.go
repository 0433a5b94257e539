package policy

import (
	"context"
	"slices"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/block"
	"github.com/renao-social/renao/storage/social/follow"
)

// Rules are the decisions that need data.
type Rules struct {
	// NeedsActivation keeps a user from writing to others until someone has vouched for them.
	NeedsActivation bool

	db      *postgres.DB
	users   *user.Store
	follows *follow.Store
	blocks  *block.Store
}

// NewRules returns the rules.
func NewRules(db *postgres.DB, users *user.Store, follows *follow.Store, blocks *block.Store) *Rules {
	return &Rules{db: db, users: users, follows: follows, blocks: blocks}
}

// Author returns the id of a caller who may post, comment, and send messages and red packets.
func (r *Rules) Author(ctx context.Context, caller auth.Caller) (int64, error) {
	id, err := caller.User()
	if err != nil || !r.NeedsActivation {
		return id, err
	}
	credentials, err := user.CredentialsOf(ctx, r.db, user.ByID, id)
	if err == nil && !credentials.Activated() {
		err = problem.New(problem.NotActivated, "Confirm an email address first: open the link that was sent to it.")
	}
	return id, err
}

// Hidden reports, for each pair of a viewer and another user, whether the other is kept from the viewer.
// Every post, comment and list of users passes it on its way out. Nothing is kept from a moderator.
func (r *Rules) Hidden(ctx context.Context, pairs []block.Pair) ([]bool, error) {
	apart, err := r.blocks.Apart(ctx, pairs)
	if err != nil {
		return nil, err
	}
	return cache.ReadThrough(pairs, func(i int) (bool, bool) { return false, !apart[i] }, func(pairs []block.Pair) ([]bool, error) {
		viewers, err := r.users.Get(ctx, xslices.Map(pairs, func(p block.Pair) int64 { return p.UserID }))
		return xslices.Map(viewers, func(u *user.User) bool { return u == nil || u.Role < user.Moderator }), err
	})
}

// AmongFollowers reports, for each user and time, whether the caller is that user, or has followed them since then.
func (r *Rules) AmongFollowers(ctx context.Context, caller auth.Caller, asks []follow.Since) ([]bool, error) {
	if caller.UserID == 0 {
		return make([]bool, len(asks)), nil
	}
	among, err := r.follows.HasFollowed(ctx, caller.UserID, asks)
	for i := range among {
		among[i] = among[i] || asks[i].UserID == caller.UserID
	}
	return among, err
}

// OwnOrAdmins returns the things that belong to the context's caller, or to an admin all of them.
func OwnOrAdmins[T any](ctx context.Context, q postgres.Querier, things []T, owner func(T) int64) ([]T, error) {
	caller := auth.From(ctx)
	own := slices.DeleteFunc(slices.Clone(things), func(thing T) bool { return owner(thing) != caller.UserID })
	if len(own) == len(things) || caller.Known() != nil {
		return own, nil
	}
	role, err := caller.Role(ctx, q)
	if err == nil && role == user.Admin {
		return things, nil
	}
	return own, err
}
