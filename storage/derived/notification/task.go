package notification

import (
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
)

// task says that a subject has gained the rows with ranks From to To, or lost some of them.
// Without a source it says that the subject, a post or a comment, has been deleted.
type task struct {
	Source  string `json:"s,omitempty"`
	Subject int64  `json:"i"`
	From    int64  `json:"f,omitempty"`
	To      int64  `json:"t,omitempty"`
	Lost    bool   `json:"l,omitempty"`

	// Actor is whose row was lost, where an actor has only one.
	Actor int64 `json:"u,omitempty"`

	// After is set in what is left of a task that concerns many users: those up to this id are done.
	After int64 `json:"a,omitempty"`

	last int // the place of the last task that was merged into it
}

// plan takes an imported row as a loss without an actor: it tells nobody, and has a window that it falls in counted again.
func plan(_ *postgres.Tx, acts []outbox.Act) (tasks []task) {
	for _, a := range acts {
		t := task{Source: sourceOf[a.Kind], Subject: a.Subject, From: a.Rank, To: a.Rank, Lost: a.Undone || a.Imported}
		if a.Undone && !sources[t.Source].repeats {
			t.Actor = a.User
		}
		if t.Source != "" || a.Kind == outbox.DeletedPost || a.Kind == outbox.DeletedComment {
			tasks = append(tasks, t)
		}
	}
	return merge(tasks)
}

// merge makes one task of a subject's gains, and one of its losses that name no actor.
func merge(tasks []task) (merged []task) {
	places := make(map[task]int)
	for i, t := range tasks {
		key := t
		if t.Actor == 0 {
			key.From, key.To = 0, 0
		}
		place, seen := places[key]
		if !seen {
			place, places[key], merged = len(merged), len(merged), append(merged, t)
		}
		m := &merged[place]
		m.From, m.To, m.last = min(m.From, t.From), max(m.To, t.To), i
	}
	return merged
}
