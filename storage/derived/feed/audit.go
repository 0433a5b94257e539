package feed

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
)

// checkInboxes compares every inbox that is in use with PostgreSQL.
func (s *Store) checkInboxes(ctx context.Context, examined func(int64, []audit.Finding) error) error {
	prefix := s.redis.Key(keyName)
	for cursor, more := uint64(0), true; more; more = cursor != 0 {
		keys, next, err := s.redis.Scan(ctx, cursor, prefix)
		if err != nil {
			return err
		}
		var found []audit.Finding
		for _, key := range keys {
			userID := number(strings.TrimPrefix(key, prefix), 10)
			detail, err := s.compare(ctx, userID)
			if err != nil {
				return err
			}
			if detail != "" {
				found = append(found, audit.Finding{
					Subject: fmt.Sprint("inbox of user ", userID), Detail: detail,
					Repair: func(ctx context.Context) error { return s.redis.Discard(ctx, key) },
				})
			}
		}
		if err := examined(int64(len(keys)), found); err != nil {
			return err
		}
		cursor = next
	}
	return nil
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
		due, err := stored(ctx, tx, userID, all, box.pulled)
		if err != nil {
			return err
		}
		absent := slices.DeleteFunc(due.Rows, func(key page.Key) bool {
			return slices.Contains(box.Keys, key) ||
				!box.Whole && (len(box.Keys) == 0 || box.Keys[len(box.Keys)-1].Before(key))
		})
		missing, err := unqueued(ctx, tx, page.IDs(absent))
		if err != nil {
			return err
		}
		unexpected, err := postgres.IDs(ctx, tx, `
			SELECT id FROM posts WHERE id = ANY ($2) AND author_id <> $1 AND deleted_at IS NULL
			  AND NOT EXISTS (SELECT FROM follows WHERE follower_id = $1 AND followee_id = author_id)
			  AND NOT EXISTS (
				SELECT FROM post_tags JOIN tag_follows USING (tag_id) WHERE post_id = posts.id AND user_id = $1)`,
			userID, page.IDs(box.Keys))
		if err != nil {
			return err
		}
		unexpected, err = unqueued(ctx, tx, unexpected)
		if len(missing)+len(unexpected) > 0 {
			detail = fmt.Sprintf("%d posts are missing and %d should not be there", len(missing), len(unexpected))
		}
		return err
	})
	return detail, err
}

// unqueued returns the posts that have no task waiting.
func unqueued(ctx context.Context, tx pgx.Tx, postIDs []int64) ([]int64, error) {
	return outbox.Unqueued(ctx, tx, queue, postIDs,
		func(id int64) int64 { return id }, func(t task) int64 { return t.Post })
}
