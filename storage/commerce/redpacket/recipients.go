package redpacket

import (
	"context"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/identity/user"
	"github.com/renao-social/renao/storage/social/allowance"
	"github.com/renao-social/renao/storage/social/block"
	"github.com/renao-social/renao/storage/social/subject"
)

const maxRecipients = 500

func (d Draft) checkRecipients() error {
	switch named := int64(len(xslices.Distinct(d.RecipientIDs))); {
	case d.Audience != Recipients && named > 0: // or it would be open to more than its sender meant
		return problem.In("audience", problem.Invalid.Because("CONFLICTING_INPUT"),
			"With recipientIds, audience must be RECIPIENTS.")
	case d.Audience != Recipients:
		return nil
	case named == 0 || len(d.RecipientIDs) > maxRecipients:
		return problem.In("recipientIds", problem.Outside(1, maxRecipients),
			"recipientIds must name from 1 to %d users.", maxRecipients)
	case d.ShareCount > named:
		return problem.In("shareCount", problem.Invalid.Because("MORE_SHARES_THAN_RECIPIENTS"),
			"shareCount can't be more than the %d recipients.", named)
	}
	return nil
}

// address names a new packet's recipients. Each is notified, and so counts as one of the sender's mentions.
func (s *Store) address(ctx context.Context, tx *postgres.Tx, senderID, packetID int64, userIDs []int64) error {
	if err := user.CheckAllExist(ctx, tx, "recipientIds", userIDs); err != nil {
		return err
	}
	blocked, err := postgres.IDs(ctx, tx, `
		SELECT place - 1 FROM unnest($2::bigint[]) WITH ORDINALITY AS named (id, place)
		WHERE `+block.BetweenSQL("$1", "named.id")+` LIMIT 1`, senderID, userIDs)
	if err != nil {
		return err
	}
	if len(blocked) > 0 {
		return problem.In("recipientIds", problem.NotAllowed.Because("BLOCKED"),
			"You or the user at recipientIds[%d] has blocked the other.", blocked[0])
	}
	userIDs = xslices.Distinct(userIDs)
	tx.Last().Queue(`INSERT INTO red_packet_recipients SELECT $1, unnest($2::bigint[])`, packetID, userIDs)
	s.events.Record(tx, subject.Event{
		Verb: subject.Sent, Subject: subject.Packet.Ref(packetID), UserID: senderID, Rank: 1,
	})
	return s.limits.Take(ctx, tx, allowance.Mentions, senderID, len(userIDs))
}
