package notification

import (
	"maps"
	"slices"
	"strings"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/block"
	"github.com/renao-social/renao/storage/page"
)

const (
	// blockSource is stored data, and no source's name.
	blockSource = "block"

	// A round looks through siftedAtOnce notifications for each of blocksAtOnce tasks.
	blocksAtOnce, siftedAtOnce = 20, 200
)

// siftSQL selects the notifications of the user $1 past a cursor. With each it says whether the user $2
// has a row in its window, and whether it is about a post of theirs that a block hides.
var siftSQL = func() string {
	var acted, hidden strings.Builder
	for _, name := range slices.Sorted(maps.Keys(sources)) {
		s, when := sources[name], ` WHEN '`+name+`' THEN `
		acted.WriteString(when + `(SELECT true ` + s.between("w.since", "w.until") + ` AND r.actor = $2 AND r.actor > 0 LIMIT 1)`)
		if s.followed {
			hidden.WriteString(when + `(` + s.owner + `) = $2 AND ` + block.ApartSQL("$1", "$2"))
		}
	}
	return `
		SELECT id, kind, ` + page.RankSQL("updated_at") + `, actor_count,
		       coalesce(CASE source` + acted.String() + ` END, false), coalesce(CASE source` + hidden.String() + ` END, false)
		FROM (SELECT * FROM notifications
		      WHERE user_id = $1 AND (kind, updated_at, id) > ($3, ` + page.TimeSQL("$4::bigint") + `, $5) AND updated_at > '-infinity'
		      ORDER BY kind, updated_at, id LIMIT $6) AS w
		ORDER BY kind, updated_at, id`
}()

// sift brings users' notifications in line with blocks that have begun or ended. A window past
// exactUpTo keeps its count, or each block by one of its actors would walk through its rows.
func (r *round) sift(tasks []task) error {
	r.later = append(r.later, tasks[min(len(tasks), blocksAtOnce):]...)
	stale := make(map[int64][]int64)
	for _, t := range tasks[:min(len(tasks), blocksAtOnce)] {
		found, err := storage.Collect[struct {
			ID               int64
			Kind             Kind
			Rank, ActorCount int64
			Acted, Hidden    bool
		}](r.ctx, r.tx, siftSQL, t.Subject, t.Actor, t.Kind, t.From, t.After, siftedAtOnce)
		if err != nil {
			return err
		}
		for _, n := range found {
			switch {
			case n.Hidden:
				r.touched = append(r.touched, t.Subject)
				r.tx.Last().Queue(`DELETE FROM notifications WHERE id = $1`, n.ID)
			case n.Acted && n.ActorCount <= exactUpTo:
				stale[n.ID] = nil
			}
			t.Kind, t.From, t.After = n.Kind, n.Rank, n.ID
		}
		if len(found) == siftedAtOnce {
			r.later = append(r.later, t)
		}
	}
	if len(stale) == 0 {
		return nil
	}
	return r.recount(stale)
}
