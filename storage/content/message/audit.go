package message

import (
	"context"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/postgres"
)

// checks returns the audit's checks on messages.
func (s *Store) checks() []audit.Check {
	const total = `(SELECT coalesce(sum(unread_count), 0) FROM conversations WHERE user_id = u.id)`
	repair := func(sql string) func(context.Context, int64) error {
		return func(ctx context.Context, userID int64) error {
			return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
				statements := lock(userID)
				statements.Queue(sql, userID)
				return tx.Send(ctx, statements)
			})
		}
	}
	return []audit.Check{
		audit.Rows{
			Name: "conversations", Noun: "user", Table: "conversations", Key: "user_id",
			Wrong: `
				SELECT user_id,
				       format('conversation %s has %s unread and ends with message %s, and by its messages %s and %s',
				                       id, unread_count, last_message_id, unread, last)
				FROM conversations c,
				LATERAL (SELECT ` + unreadSQL("c") + ` AS unread, ` + lastSQL("c") + ` AS last) AS counted
				WHERE user_id BETWEEN $1 AND $2 AND (unread_count, last_message_id) <> (unread, last)`,
			Repair: repair(`UPDATE conversations c
				SET last_message_id = ` + lastSQL("c") + `, unread_count = ` + unreadSQL("c") + ` WHERE user_id = $1`),
		}.On(s.db),
		audit.Rows{
			Name: "unread messages", Noun: "user", Table: "users", Key: "id",
			Wrong: `
				SELECT id, format('the total is %s, and the conversations add up to %s', stored, actual)
				FROM (SELECT id, coalesce((SELECT unread_count FROM mailboxes WHERE user_id = id), 0) AS stored,
					` + total + ` AS actual
				      FROM users u WHERE id BETWEEN $1 AND $2) AS counted
				WHERE stored <> actual`,
			Repair: repair(`UPDATE mailboxes SET unread_count = ` + total + `
				FROM (SELECT $1::bigint AS id) AS u WHERE user_id = $1`),
		}.On(s.db),
	}
}
