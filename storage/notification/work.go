package notification

import (
	"context"
	"maps"
	"slices"

	"github.com/renao-social/renao/storage"
	"github.com/renao-social/renao/storage/event"
)

// exactUpTo is the most actors that a window is counted again for, when it loses a row. A larger one
// keeps its count, or each unlike of a famous post would cost a walk through its likes.
const exactUpTo = 10_000

// round is one transaction's work. A unit of its budget is one user's notification on one subject.
type round struct {
	ctx    context.Context
	tx     *storage.Tx
	budget int
	left   []task
}

func (s *Store) work(ctx context.Context, tx *storage.Tx, tasks []task, budget int) ([]task, error) {
	if _, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock`+windowsLock); err != nil {
		return nil, err
	}
	tasks = merge(tasks)
	due := tasks[:min(len(tasks), budget)]
	r := &round{ctx: ctx, tx: tx, budget: budget}
	var gains, losses []task
	var deleted []int64
	for _, t := range due {
		switch {
		case t.Source == "":
			deleted = append(deleted, t.Subject)
		case t.Lost:
			losses = append(losses, t)
		default:
			gains = append(gains, t)
		}
	}
	if err := r.lose(losses); err != nil {
		return nil, err
	}
	told, err := r.gain(gains)
	if err == nil {
		err = r.drop(deleted)
	}
	tx.AfterCommit(func(context.Context) { s.bus.Publish(told...) })
	return slices.Concat(tasks[len(due):], r.left), err // what concerns many users lets the others go first
}

// drop deletes the notifications about what has been deleted.
func (r *round) drop(subjectIDs []int64) error {
	if len(subjectIDs) == 0 {
		return nil
	}
	var names []string
	for name, s := range sources {
		if s.subject == OnPost || s.subject == OnComment {
			names = append(names, name)
		}
	}
	done, err := r.tx.Exec(r.ctx, `
		DELETE FROM notifications WHERE id = ANY (ARRAY(
			SELECT id FROM notifications WHERE subject_id = ANY ($1) AND source = ANY ($2) LIMIT $3))`, subjectIDs, names, r.budget)
	if done.RowsAffected() == int64(r.budget) {
		r.left = append(r.left, storage.Column(subjectIDs, func(id int64) task { return task{Subject: id} })...)
	}
	return err
}

// reached is a user whom a task concerns, and a number that the query gives with them.
type reached struct {
	Place         int // the task's
	UserID, Value int64
}

// reach runs a query for the users of each task w past w.after, in the order of their ids, until the
// budget $6 is spent. What that cuts off is left for another round.
func (r *round) reach(tasks []task, sql string) ([]*reached, error) {
	if len(tasks) == 0 {
		return nil, nil
	}
	users, err := storage.Collect[reached](r.ctx, r.tx, `
		SELECT w.place - 1, found.* FROM unnest($1::text[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[])
			WITH ORDINALITY AS w (source, subject_id, low, high, after, place), LATERAL (`+sql+`) AS found (user_id, value)
		WHERE found.user_id > w.after ORDER BY w.place, found.user_id LIMIT $6`,
		storage.Column(tasks, func(t task) string { return t.Source }), storage.Column(tasks, func(t task) int64 { return t.Subject }),
		storage.Column(tasks, func(t task) int64 { return t.From }), storage.Column(tasks, func(t task) int64 { return t.To }),
		storage.Column(tasks, func(t task) int64 { return t.After }), r.budget)
	if len(users) == r.budget {
		last := users[len(users)-1]
		cut := tasks[last.Place]
		cut.After = last.UserID
		r.left = append(append(r.left, tasks[last.Place+1:]...), cut)
	}
	return users, err
}

// lose counts the windows again that have lost a row.
func (r *round) lose(tasks []task) error {
	users, err := r.reach(tasks, `
		SELECT user_id, id FROM notifications
		WHERE subject_id = w.subject_id AND source = w.source AND user_id > w.after AND until >= w.low AND since < w.low
		ORDER BY user_id LIMIT $6`)
	if len(users) == 0 {
		return err
	}
	return r.recount(storage.Column(users, func(u *reached) int64 { return u.Value }), exactUpTo)
}

// gain widens each recipient's unread window to the new rows, or opens one.
func (r *round) gain(tasks []task) ([]event.Notice, error) {
	wanted := make(map[key]*span)
	for name, s := range sources {
		var places []int
		for i, t := range tasks {
			if t.Source == name {
				places = append(places, i)
			}
		}
		users, err := r.reach(storage.Column(places, func(i int) task { return tasks[i] }), s.recipientsSQL())
		if err != nil {
			return nil, err
		}
		for _, u := range users {
			place := places[u.Place]
			k, to := key{u.UserID, name, tasks[place].Subject}, tasks[place].To
			if other := wanted[k]; other != nil { // what was left of an earlier task
				u.Value, to = min(u.Value, other.from), max(to, other.to)
			}
			wanted[k] = &span{key: k, from: u.Value, to: to, place: place}
		}
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	return r.widen(slices.SortedFunc(maps.Values(wanted), func(a, b *span) int { return a.place - b.place }))
}
