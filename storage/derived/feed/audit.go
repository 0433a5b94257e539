package feed

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

// check holds every inbox that is in use against PostgreSQL.
func (s *Store) check() audit.Check {
	prefix := s.redis.Key(keyName)
	return audit.Check{Name: "inboxes", OfRedis: true, Run: func(ctx context.Context, examined func(int64, []audit.Finding) error) error {
		for cursor, more := uint64(0), true; more; more = cursor != 0 {
			keys, next, err := s.redis.Scan(ctx, cursor, prefix)
			var found []audit.Finding
			for i := 0; err == nil && i < len(keys); i++ {
				var detail string
				userID := number(strings.TrimPrefix(keys[i], prefix), 10)
				if detail, err = s.compare(ctx, userID); detail != "" {
					found = append(found, audit.Finding{
						Subject: fmt.Sprint("inbox of user ", userID), Detail: detail,
						Repair: func(ctx context.Context) error { return s.redis.Discard(ctx, keys[i]) },
					})
				}
			}
			if cursor = next; err == nil {
				err = examined(int64(len(keys)), found)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}}
}

// compare reads the inbox after its snapshot has begun, so every post in the snapshot has been pushed,
// or still has its task. It returns what differs, or "".
func (s *Store) compare(ctx context.Context, userID int64) (detail string, err error) {
	err = s.db.Snapshot(ctx, func(tx pgx.Tx) error {
		var version int64
		if err := tx.QueryRow(ctx, `SELECT `+versionSQL, userID).Scan(&version); err != nil {
			return err
		}
		all := page.Request{First: inboxSize}
		box := s.read(ctx, userID, version, all)
		if box == nil || box.version != version {
			return nil
		}
		waiting, err := queue.Waiting(ctx, tx)
		if err != nil {
			return err
		}
		due, err := stored(ctx, tx, userID, all, box.pulled)
		if err != nil {
			return err
		}
		missing := slices.DeleteFunc(due.Rows, func(key page.Key) bool {
			return slices.Contains(box.Keys, key) || slices.ContainsFunc(waiting, func(t task) bool { return t.Post == key.ID }) ||
				!box.Whole && (len(box.Keys) == 0 || box.Keys[len(box.Keys)-1].Before(key))
		})
		strangers, err := postgres.IDs(ctx, tx, `
			SELECT id FROM posts WHERE id = ANY ($2) AND author_id <> $1
			  AND (SELECT true FROM follows WHERE follower_id = $1 AND followee_id = author_id) IS NULL`, userID, page.IDs(box.Keys))
		if len(missing)+len(strangers) > 0 {
			detail = fmt.Sprintf("%d posts are missing and %d should not be there", len(missing), len(strangers))
		}
		return err
	})
	return detail, err
}
