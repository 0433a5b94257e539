package user

import (
	"cmp"
	"context"
	"time"

	"github.com/riverqueue/river"

	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/postgres"
)

// indexedAtOnce keeps short the time for which users are locked.
const indexedAtOnce = 200

type named struct {
	ID                    int64
	Username, DisplayName string
	NameKey               *string
	Deleted               bool
}

// reindex works out anew all that is derived from the names of up to limit users, those after an id.
// It returns the last one's id, or 0 if there are none.
func (s *Store) reindex(ctx context.Context, after int64, limit int) (last int64, err error) {
	err = s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		users, err := postgres.Collect[named](ctx, tx, `
			SELECT id, username, display_name, name_key, deleted_at IS NOT NULL FROM users
			WHERE id > $1 ORDER BY id LIMIT $2 FOR NO KEY UPDATE`, after, limit)
		last = 0
		for _, u := range users {
			last = u.ID
			s.queueIndex(tx, u)
		}
		return err
	})
	return last, err
}

func (s *Store) queueIndex(tx *postgres.Tx, u *named) {
	if u.Deleted {
		queueParts(tx.Last(), u.ID, nil)
		return
	}
	displayName := cmp.Or(text.OneLine(u.DisplayName), u.Username) // older releases stored it as it was typed
	if displayName != u.DisplayName {
		s.cache.Invalidate(tx, u.ID)
	}
	key := nameKey(displayName, u.Username)
	if displayName != u.DisplayName || u.NameKey == nil || *u.NameKey != key {
		tx.Last().Queue(`UPDATE users SET (display_name, name_key) = ($2, $3) WHERE id = $1`, u.ID, displayName, key)
	}
	queueClaims(tx.Last(), u.ID, claimsOf(u.Username))
	queueParts(tx.Last(), u.ID, partsOf(displayName, u.Username))
}

// indexJob reindexes the users after an id. A migration queues it.
type indexJob struct {
	After int64 `json:"after"`
}

func (indexJob) Kind() string { return "user.index" }

func (s *Store) index(ctx context.Context, job *river.Job[indexJob]) (err error) {
	after := job.Args.After
	for began := time.Now(); time.Since(began) < jobs.Timeout/5; {
		if after, err = s.reindex(ctx, after, indexedAtOnce); err != nil || after == 0 {
			return err
		}
	}
	return s.db.Write(ctx, func(_ context.Context, tx *postgres.Tx) error {
		jobs.Enqueue(tx, indexJob{After: after})
		return nil
	})
}
