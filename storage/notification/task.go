package notification

import (
	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/act"
)

// task says that a subject has gained the rows with ranks From to To, or lost the one with that rank.
// Without a source it says that the subject, a post or a comment, has been deleted.
type task struct {
	Source  string `json:"s,omitempty"`
	Subject int64  `json:"i"`
	From    int64  `json:"f,omitempty"`
	To      int64  `json:"t,omitempty"`
	Lost    bool   `json:"l,omitempty"`

	// After is set in what is left of a task that concerns many users: those up to this id are done.
	After int64 `json:"a,omitempty"`
}

func plan(_ *storage.Tx, acts []act.Act) (tasks []task) {
	for _, a := range acts {
		if source := sourceOf[a.Kind]; source != "" || a.Kind == act.DeletedPost || a.Kind == act.DeletedComment {
			tasks = append(tasks, task{Source: source, Subject: a.Subject, From: a.Rank, To: a.Rank, Lost: a.Undone})
		}
	}
	return merge(tasks)
}

// merge makes one task of a subject's gains, in the place of the last.
func merge(tasks []task) []task {
	places := make(map[task]int)
	merged := make([]task, len(tasks))
	next := len(tasks)
	for i := len(tasks) - 1; i >= 0; i-- {
		t, key := tasks[i], tasks[i]
		if !t.Lost {
			key.From, key.To = 0, 0
		}
		if place, seen := places[key]; seen {
			merged[place].From, merged[place].To = min(merged[place].From, t.From), max(merged[place].To, t.To)
			continue
		}
		next--
		merged[next], places[key] = t, next
	}
	return merged[next:]
}
