package tag

import (
	"context"
	"slices"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/subject"
)

const (
	// queue holds the posts that were imported, stored before tags were, or written in private.
	queue outbox.Queue[int64] = "tags"

	// authors holds those who are no longer private.
	authors outbox.Queue[author] = "tags.authors"

	postsAtOnce = 200
)

// author is a user whose posts past a cursor are yet to be queued.
type author struct {
	ID    int64    `json:"u"`
	After page.Key `json:"a"`
}

func plan(tx *postgres.Tx, events []subject.Event) {
	var imported []int64
	for _, e := range events {
		switch {
		case e.Verb == subject.Opened:
			authors.Add(tx, author{ID: e.Subject.ID})
		case e.Verb == subject.Created && e.Subject.Kind == subject.Post && e.Imported:
			imported = append(imported, e.Subject.ID)
		}
	}
	queue.Add(tx, imported...)
}

func queuePosts(ctx context.Context, tx *postgres.Tx, tasks []author, budget int) (outbox.Left[author], error) {
	tasks, left := outbox.Take(tasks, budget)
	for _, a := range tasks {
		found, err := page.ByTime(ctx, tx, page.Request{First: postsAtOnce, After: a.After}, `
			SELECT created_at, id FROM posts WHERE author_id = $4 AND deleted_at IS NULL AND (created_at, id) < ($1, $2)
			ORDER BY created_at DESC, id DESC LIMIT $3`, a.ID)
		if err != nil {
			return left, err
		}
		queue.Add(tx, page.IDs(found.Rows)...)
		if found.HasNext {
			left.Later = append(left.Later, author{a.ID, found.Rows[len(found.Rows)-1]})
		}
	}
	return left, nil
}

func (s *Store) work(ctx context.Context, tx *postgres.Tx, tasks []int64, budget int) (outbox.Left[int64], error) {
	tasks, left := outbox.Take(tasks, budget)
	_, err := tx.Exec(ctx, `SELECT FROM posts WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`, tasks)
	if err != nil {
		return left, err
	}
	return left, s.Index(ctx, tx, tasks...)
}

func (s *Store) checkIndex() audit.Check {
	return outbox.Derived{
		Name: "tags", Noun: "post", Table: "posts", Queue: queue,
		Stale: wronglyIndexed, Detail: "it is listed under other tags than it has",
	}.On(s.db)
}

// wronglyIndexed allows for the authors whose posts are yet to be queued.
func wronglyIndexed(ctx context.Context, q postgres.Querier, from, to int64) ([]int64, error) {
	posts, err := postgres.Collect[post](ctx, q, postsSQL+`id BETWEEN $1 AND $2`, from, to)
	if err != nil {
		return nil, err
	}
	posts = slices.DeleteFunc(posts, func(p *post) bool {
		gained, lost := p.changes()
		return len(gained)+len(lost) == 0 && !p.Reassigned
	})
	posts, err = outbox.Unqueued(ctx, q, authors, posts,
		func(p *post) int64 { return p.AuthorID }, func(a author) int64 { return a.ID })
	return xslices.Map(posts, func(p *post) int64 { return p.ID }), err
}
