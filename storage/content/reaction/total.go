package reaction

import (
	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/postgres"
)

// totals are locked rows of likes_received, by user.
type totals map[int64]*mirror.Change

// lockTotals takes the rows of the owners of subjects that are locked. They are there once the
// statements have been sent. A retired subject takes none, so that its sweep holds no like up.
func (s *Store) lockTotals(statements *pgx.Batch, subjectIDs []int64) func(*postgres.Tx, map[int64]int64) []*mirror.Change {
	t := make(totals, len(subjectIDs))
	// As a filter, NOT retired would invite a walk through the partial index of all live subjects.
	postgres.QueueEach(statements, func(row *struct{ UserID, Version, Count int64 }) {
		t[row.UserID] = s.received.Change(row.UserID, mirror.Head{Version: row.Version, Count: row.Count})
	}, `SELECT user_id, version, count FROM likes_received
		WHERE user_id = ANY (ARRAY(SELECT CASE WHEN NOT retired THEN owner_id END FROM like_subjects WHERE id = ANY ($1)))
		ORDER BY user_id FOR NO KEY UPDATE`, subjectIDs)
	return t.add
}

// add returns those that have changed.
func (t totals) add(tx *postgres.Tx, gains map[int64]int64) (changed []*mirror.Change) {
	for userID, gain := range gains {
		if total := t[userID]; total != nil && gain != 0 { // a missing row is for the audit to mend
			total.Move(gain)
			changed = append(changed, total)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	ids, versions, counts := mirror.NetHeads(changed)
	tx.Last().Queue(`
		UPDATE likes_received SET (version, count) =
			(SELECT ($2::bigint[])[i], ($3::bigint[])[i] FROM array_position($1::bigint[], user_id) AS i)
		WHERE user_id = ANY ($1)`, ids, versions, counts)
	return changed
}
