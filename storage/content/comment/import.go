package comment

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/renao-social/renao/internal/lib/problem"
	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/subject"
)

// Imported is a comment from another system. Without a time it gets the present one.
type Imported struct {
	// Parent is the external id of the comment that it answers, at any depth, or "".
	ExternalID, Parent string

	PostID, AuthorID int64
	Body             string
	CreatedAt        time.Time
	EditedAt         *time.Time

	// Deleted says that it only holds the place of its replies. It then has no body, and may have no author.
	Deleted bool
}

var errImported = problem.New(problem.Taken.Because("IN_USE"), "Its id has just been imported.")

// importRound is one batch of an import, under its posts' locks.
type importRound struct {
	livePosts map[int64]bool
	known     map[string]*Comment // by external id
	newIDs    []int64
	now       *time.Time
}

// Import adds comments, each of which comes after its parent, and returns a refusal or nil for each.
func (s *Store) Import(ctx context.Context, rows []Imported) ([]error, error) {
	refusals := make([]error, len(rows))
	return refusals, s.db.Write(ctx, func(ctx context.Context, tx *postgres.Tx) error {
		r, err := lockForImport(ctx, tx, rows)
		if err != nil {
			return err
		}
		var made []*Comment
		var externalIDs []string
		for i, row := range rows {
			row.Body = s.words.Mask(row.Body)
			if refusals[i] = r.add(row, r.newIDs[i]); refusals[i] == nil {
				made, externalIDs = append(made, r.known[row.ExternalID]), append(externalIDs, row.ExternalID)
			}
		}
		return s.saveImported(ctx, tx, made, externalIDs, *r.now)
	})
}

func lockForImport(ctx context.Context, tx *postgres.Tx, rows []Imported) (*importRound, error) {
	type post struct {
		ID   int64
		Live bool
	}
	type named struct {
		Comment
		ExternalID string
	}
	r := &importRound{livePosts: make(map[int64]bool), known: make(map[string]*Comment)}
	var statements pgx.Batch
	postgres.QueueEach(&statements, func(p *post) { r.livePosts[p.ID] = p.Live },
		`SELECT id, deleted_at IS NULL FROM posts WHERE id = ANY ($1) ORDER BY id FOR NO KEY UPDATE`,
		xslices.Distinct(xslices.Map(rows, func(row Imported) int64 { return row.PostID })))
	postgres.QueueEach(&statements, func(c *named) { r.known[c.ExternalID] = &c.Comment }, `
		SELECT found.* FROM unnest($1::text[]) AS wanted (key),
		LATERAL (SELECT `+columns+`, external_id FROM comments WHERE external_id = wanted.key LIMIT 1) AS found`,
		xslices.Distinct(slices.Concat(xslices.Map(rows, func(row Imported) []string {
			return []string{row.ExternalID, row.Parent}
		})...)))
	statements.Queue(`SELECT ARRAY(SELECT nextval('subject_ids') FROM generate_series(1, $1))`, len(rows)).
		QueryRow(func(row pgx.Row) error { return row.Scan(&r.newIDs) })
	r.now = postgres.QueueClock(&statements)
	return r, tx.Send(ctx, &statements)
}

// add folds a deep thread as replies here are folded: under its top-level comment, in answer to its parent.
func (r *importRound) add(row Imported, id int64) error {
	parent := r.known[row.Parent]
	switch {
	case r.known[row.ExternalID] != nil:
		return errImported
	case !r.livePosts[row.PostID], row.Parent != "" && (parent == nil || parent.PostID != row.PostID):
		return errNoSubject
	}
	c := &Comment{
		ID: id, PostID: row.PostID, AuthorID: row.AuthorID, Body: row.Body,
		CreatedAt: row.CreatedAt, EditedAt: row.EditedAt, Deleted: row.Deleted,
	}
	if parent != nil {
		c.ParentID, c.AnswersID, c.ReplyToID = cmp.Or(parent.ParentID, parent.ID), parent.ID, parent.AuthorID
	}
	r.known[row.ExternalID] = c
	return nil
}

func (s *Store) saveImported(
	ctx context.Context, tx *postgres.Tx, made []*Comment, externalIDs []string, now time.Time,
) error {
	var locking, writing pgx.Batch
	counts := s.counts.Lock(&locking, slices.Concat(xslices.Map(made, (*Comment).countedIn)...))
	if err := tx.Send(ctx, &locking); err != nil {
		return err
	}
	var events []subject.Event
	var deleted, parents []int64
	for _, c := range made {
		ofPost := counts.Rows[c.PostID]
		c.CreatedAt, ofPost.StampedAt = page.StampOr(c.CreatedAt, now, ofPost.StampedAt)
		if c.Deleted {
			deleted = append(deleted, c.ID)
			continue
		}
		parents = append(parents, c.ParentID)
		events = append(events, c.count(counts, +1)...)
		events = append(events, subject.Event{Verb: subject.Created, Subject: subject.Comment.Ref(c.ID)})
	}
	for i := range events {
		events[i].Imported = true
	}
	s.events.Record(tx, events...)
	counts.Save(tx)

	queueRows(&writing, made, externalIDs)
	postgres.QueueEach(&writing, func(relisted *struct{ ID int64 }) { s.cache.Invalidate(tx, relisted.ID) },
		`UPDATE comments SET listed = true WHERE id = ANY ($1) AND NOT listed RETURNING id`, xslices.Distinct(parents))
	if err := tx.Send(ctx, &writing); err != nil || len(deleted) == 0 {
		return err
	}
	return s.reactions.Retire(ctx, tx, subject.Comment, deleted...)
}
