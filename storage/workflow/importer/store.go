package importer

import (
	"context"

	"github.com/renao-social/renao/storage/content/post"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/core/counted"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/follow"
	"github.com/renao-social/renao/storage/workflow/account"
)

// writers are the features' writes. Each returns a refusal, or nil, for each row.
type writers struct {
	Users          func(context.Context, []user.Draft) ([]error, error)
	Posts          func(context.Context, []post.Imported) ([]error, error)
	Likes, Follows func(context.Context, []counted.Member) ([]error, error)

	// CheckUsername refuses one that the installation's settings rule out.
	CheckUsername func(string) error
}

// Store imports files.
type Store struct {
	db      *postgres.DB
	writers writers
}

// NewStore returns the store, which writes through those of the set.
func NewStore(core *feature.Core, features *feature.Set) *Store {
	accounts := feature.Get[account.Store](features)
	return &Store{db: core.DB, writers: writers{
		Users:         accounts.Import,
		Posts:         feature.Get[post.Store](features).Import,
		Likes:         feature.Get[reaction.Store](features).Likes.Import,
		Follows:       feature.Get[follow.Store](features).Import,
		CheckUsername: accounts.CheckNotPhone,
	}}
}

// Parts implements feature.Store.
func (s *Store) Parts() feature.Parts { return feature.Parts{Erasers: s.erasers()} }
