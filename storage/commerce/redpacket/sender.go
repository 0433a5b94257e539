package redpacket

import (
	"context"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/storage/core/feature"
	"github.com/renao-social/renao/storage/core/postgres"
)

// CheckNoneOpen refuses while a packet may yet be refunded to a user. Under the lock of their wallet,
// they can send no other.
func CheckNoneOpen(ctx context.Context, tx *postgres.Tx, senderID int64) error {
	var open int64
	err := tx.QueryRow(ctx, `
		SELECT count(*) FILTER (WHERE status = 'OPEN') FROM red_packets WHERE sender_id = $1`, senderID).Scan(&open)
	if err == nil && open > 0 {
		err = problem.New(problem.NotAllowed.Because("OPEN_PACKET"),
			"The account has a red packet that is still open. Wait until it is empty or has expired.")
	}
	return err
}

// erasers take away a deleted user's greetings. Their packets and claims stay, as the ledger does.
func (s *Store) erasers() []feature.Eraser {
	return []feature.Eraser{{
		Name: "greetings", Find: `SELECT id FROM red_packets WHERE sender_id = $user AND greeting <> ''`,
		Erase: func(ctx context.Context, _ int64, ids []int64) error {
			return s.db.Write(ctx, func(_ context.Context, tx *postgres.Tx) error {
				s.packets.Invalidate(tx, ids...)
				tx.Last().Queue(`
					UPDATE red_packets SET greeting = ''
					WHERE id = ANY (ARRAY(
						SELECT id FROM red_packets WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE))`, ids)
				return nil
			})
		},
	}}
}
