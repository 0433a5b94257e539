package message

import (
	"cmp"
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/text"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/idempotency"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/pubsub"
	"github.com/renao-social/renao/storage/identity/auth"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/allowance"
	"github.com/renao-social/renao/storage/social/block"
	"github.com/renao-social/renao/storage/social/follow"
	"github.com/renao-social/renao/storage/social/policy"
	"github.com/renao-social/renao/storage/social/subject"
)

const maxBody = 5000

var (
	errNoRecipient    = problem.In("recipientId", problem.NotFound, "There is no user with that id.")
	errNoMessage      = problem.In("id", problem.NotFound, "You have no message with that id.")
	errNoConversation = problem.In("id", problem.NotFound, "You have no conversation with that id.")
	errNotInIt        = problem.In("upToMessageId", problem.NotFound,
		"There is no message with that id in this conversation.")
)

// lock returns a batch whose first statements lock the users' mailboxes.
func lock(userIDs ...int64) *pgx.Batch {
	var statements pgx.Batch
	statements.Queue(`INSERT INTO mailboxes (user_id) SELECT id FROM users WHERE id = ANY ($1)
		ORDER BY id ON CONFLICT DO NOTHING`, userIDs)
	statements.Queue(`SELECT FROM mailboxes WHERE user_id = ANY ($1) ORDER BY user_id FOR NO KEY UPDATE`, userIDs)
	return &statements
}

// Send returns the new message's id.
func (s *Store) Send(
	ctx context.Context, caller auth.Caller, recipientID int64, body string, idempotencyKey *string,
) (id int64, err error) {
	senderID, err := s.rules.Admit(ctx, caller, policy.Publish)
	err = cmp.Or(err, text.Required("body", body, maxBody))
	switch {
	case err != nil:
		return 0, err
	case recipientID == 0:
		return 0, errNoRecipient
	case recipientID == senderID:
		return 0, problem.In("recipientId", problem.Invalid.Because("ONESELF"), "You can't message yourself.")
	}
	call := idempotency.Call{
		CallerID: senderID, Mutation: "sendMessage", Key: idempotencyKey, Input: []any{recipientID, body},
	}
	body = s.words.Mask(body)
	mailbox := postgres.Row{Table: "mailboxes", ID: recipientID}
	err = s.db.WriteTo(ctx, mailbox, func(ctx context.Context, tx *postgres.Tx) (err error) {
		created := false
		id, err = idempotency.Once(ctx, tx, call, func() (int64, error) {
			created = true
			return s.insert(ctx, tx, senderID, recipientID, body)
		})
		tx.AfterCommit(func(context.Context) {
			s.bus.Publish(pubsub.Notice{Topic: Topic, ID: senderID, Version: id},
				pubsub.Notice{Topic: Topic, ID: recipientID, Version: id})
		})
		user.AnnounceChange(s.bus, tx, recipientID)
		if err != nil || created {
			return err
		}
		kept, err := postgres.IDs(ctx, tx, `
			SELECT message_id FROM message_copies WHERE user_id = $1 AND message_id = $2`, senderID, id)
		if len(kept) == 0 {
			return cmp.Or(err, problem.In("idempotencyKey", problem.NotFound,
				"The message sent with this idempotencyKey has been deleted."))
		}
		return nil
	})
	return id, err
}

func (s *Store) insert(
	ctx context.Context, tx *postgres.Tx, senderID, recipientID int64, body string,
) (id int64, err error) {
	var known, acquainted bool
	var relation policy.Relation
	var conversationID int64
	statements := lock(senderID, recipientID)
	statements.Queue(`
		SELECT `+user.ExistsSQL("$2")+`, `+block.BetweenSQL("$1", "$2")+` IS NOT NULL,
		       coalesce((SELECT id FROM conversations WHERE user_id = $1 AND other_id = $2),
		                nextval('conversation_ids')),
		       coalesce(`+follow.FollowsSQL("$2", "$1")+`,
		                (SELECT has_written FROM conversations WHERE user_id = $2 AND other_id = $1), false)`,
		senderID, recipientID).
		QueryRow(func(row pgx.Row) error { return row.Scan(&known, &relation.Blocked, &conversationID, &acquainted) })
	if err := tx.Send(ctx, statements); err != nil {
		return 0, err
	}
	err = policy.Decide(policy.Viewer{UserID: senderID}, policy.Interact, subject.OfUser(recipientID, !known), relation)
	if err != nil {
		return 0, policy.OrNotFound(err, errNoRecipient)
	}
	if !acquainted {
		if err := s.limits.Take(ctx, tx, allowance.Strangers, senderID, 1); err != nil {
			return 0, err
		}
	}
	err = tx.QueryRow(ctx, `
		INSERT INTO messages (conversation_id, sender_id, recipient_id, body) VALUES ($1, $2, $3, $4) RETURNING id`,
		conversationID, senderID, recipientID, body).Scan(&id)
	for unread, pair := range [][2]int64{{senderID, recipientID}, {recipientID, senderID}} {
		userID, otherID := pair[0], pair[1]
		tx.Last().Queue(`INSERT INTO message_copies VALUES ($1, $2, $3, $4)`, userID, id, conversationID, unread == 1)
		tx.Last().Queue(`
			INSERT INTO conversations AS c (id, user_id, other_id, last_message_id, unread_count, has_written)
			VALUES ($1, $2, $3, $4, $5, $6)
			ON CONFLICT (user_id, id) DO UPDATE
			SET last_message_id = $4, unread_count = c.unread_count + $5, has_written = c.has_written OR $6`,
			conversationID, userID, otherID, id, unread, userID == senderID)
		tx.Last().Queue(`UPDATE mailboxes SET latest_id = $2, unread_count = unread_count + $3 WHERE user_id = $1`,
			userID, id, unread)
	}
	s.events.Record(tx, subject.Event{
		Verb: subject.Sent, Subject: subject.Message.Ref(id), UserID: senderID, Version: 1,
		RecipientID: recipientID, ConversationID: conversationID,
	})
	return id, err
}

// MarkRead marks the caller's conversation as read up to a message, or with nil up to the latest. What was
// read stays read.
func (s *Store) MarkRead(ctx context.Context, caller auth.Caller, conversationID int64, upToID *int64) error {
	userID, err := caller.User()
	if err != nil || conversationID == 0 {
		return cmp.Or(err, errNoConversation)
	}
	return s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		var inIt bool
		statements := lock(userID)
		statements.Queue(`
			UPDATE conversations SET read_up_to_id = greatest(read_up_to_id, coalesce($3::bigint, last_message_id))
			WHERE user_id = $1 AND id = $2
			RETURNING $3::bigint IS NULL
			       OR (SELECT conversation_id FROM messages WHERE id = $3) IS NOT DISTINCT FROM $2`,
			userID, conversationID, upToID).QueryRow(func(row pgx.Row) error { return row.Scan(&inIt) })
		switch err := tx.Send(ctx, statements); {
		case errors.Is(err, pgx.ErrNoRows):
			return errNoConversation
		case err != nil || !inIt:
			return cmp.Or(err, errNotInIt)
		}
		recount(tx.Last(), userID, conversationID)
		user.AnnounceChange(s.bus, tx, userID)
		return nil
	})
}

// Delete takes a message away from the caller alone, and returns its conversation's id. Deleting it
// again succeeds.
func (s *Store) Delete(ctx context.Context, caller auth.Caller, id int64) (conversationID int64, err error) {
	userID, err := caller.User()
	if err != nil || id == 0 {
		return 0, cmp.Or(err, errNoMessage)
	}
	err = s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		var otherID int64 // the message's lock lets the second of two who delete it at once see the first
		err := tx.QueryRow(ctx, `
			SELECT conversation_id, sender_id + recipient_id - $2 FROM messages
			WHERE id = $1 AND $2 IN (sender_id, recipient_id) FOR NO KEY UPDATE`,
			id, userID).Scan(&conversationID, &otherID)
		if errors.Is(err, pgx.ErrNoRows) {
			return errNoMessage
		} else if err != nil {
			return err
		}
		statements := lock(userID)
		statements.Queue(`DELETE FROM message_copies WHERE user_id = $1 AND message_id = $2`, userID, id)
		statements.Queue(`UPDATE messages SET body = '' WHERE id = $1
			  AND NOT EXISTS (SELECT FROM message_copies WHERE user_id = $2 AND message_id = $1)`, id, otherID)
		recount(statements, userID, conversationID)
		user.AnnounceChange(s.bus, tx, userID)
		return tx.Send(ctx, statements)
	})
	return conversationID, err
}

// erasers blank the messages that a deleted user has sent, mark them read for their recipients, and delete the
// user's own copies.
func (s *Store) erasers() []feature.Eraser {
	return []feature.Eraser{{
		Name: "messages", Find: `SELECT id FROM messages WHERE sender_id = $user AND body <> ''`,
		Erase: func(ctx context.Context, _ int64, ids []int64) error {
			sides, err := postgres.Collect[struct{ UserID, ConversationID int64 }](ctx, s.db,
				`SELECT DISTINCT recipient_id, conversation_id FROM messages WHERE id = ANY ($1)`, ids)
			if err != nil {
				return err
			}
			for _, side := range sides {
				if err := s.MarkRead(ctx, auth.Caller{UserID: side.UserID}, side.ConversationID, nil); err != nil {
					return err
				}
			}
			_, err = s.db.Exec(ctx, `UPDATE messages SET body = ''
				WHERE id = ANY (ARRAY(SELECT id FROM messages WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE))`, ids)
			return err
		},
	}, {
		Name: "copies of messages", Find: `SELECT message_id FROM message_copies WHERE user_id = $user`,
		Erase: feature.OneByOne(func(ctx context.Context, userID, id int64) error {
			_, err := s.Delete(ctx, auth.Caller{UserID: userID}, id)
			return err
		}),
	}}
}

// copiesSQL, lastSQL and unreadSQL take the alias of a row of conversations.
func copiesSQL(c string) string {
	return `FROM message_copies
		WHERE conversation_id = ` + c + `.id AND user_id = ` + c + `.user_id AND conversation_id > 0`
}

func lastSQL(c string) string {
	return `coalesce((SELECT message_id ` + copiesSQL(c) + ` ORDER BY message_id DESC LIMIT 1), 0)`
}

func unreadSQL(c string) string {
	return `(SELECT count(*) ` + copiesSQL(c) + ` AND message_id > ` + c + `.read_up_to_id AND received)`
}

// recount recomputes a conversation from its copies, and adjusts its locked mailbox by the difference.
func recount(statements *pgx.Batch, userID, conversationID int64) {
	statements.Queue(`
		WITH counted AS (
			UPDATE conversations c SET last_message_id = `+lastSQL("c")+`, unread_count = `+unreadSQL("c")+`
			WHERE user_id = $1 AND id = $2 RETURNING unread_count)
		UPDATE mailboxes
		SET unread_count = unread_count + (SELECT unread_count FROM counted)
		                 - (SELECT unread_count FROM conversations WHERE user_id = $1 AND id = $2)
		WHERE user_id = $1`, userID, conversationID)
}
