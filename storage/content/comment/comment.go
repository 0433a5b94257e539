// Package comment owns comments and replies, and their counts.
//
// A reply stands under a top-level comment, whichever one it answers. A deleted comment keeps its row,
// without its text, and stays listed while it has replies. A post's count and a comment's equal the
// rows that are not deleted, and move in the transaction that moves those, under the post's lock.
package comment

import (
	"context"
	"time"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/content/reaction"
	"github.com/renao-social/renao/storage/content/wordfilter"
	"github.com/renao-social/renao/storage/core/cache"
	"github.com/renao-social/renao/storage/core/mirror"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/page"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/core/redis"
	"github.com/renao-social/renao/storage/social/policy"
)

// Comment is one that is listed.
type Comment struct {
	ID, PostID int64

	// ParentID is the top-level comment of a reply, AnswersID the comment that it answers, and
	// ReplyToID that one's author. All are 0 on the top level.
	ParentID, AnswersID, ReplyToID int64

	AuthorID  int64
	Body      string
	CreatedAt time.Time
	Deleted   bool
}

const columns = `id, post_id, CASE WHEN under_id = post_id THEN 0 ELSE under_id END, answers_id, reply_to_id, author_id, body, created_at, deleted`

// Store reads and writes comments.
type Store struct {
	db      *postgres.DB
	acts    *outbox.Log
	rules   *policy.Rules
	likes   *reaction.Store
	words   *wordfilter.List
	mirrors *mirror.Registry
	counts  *mirror.Mirror
	cache   *cache.Cache[int64, Comment]
	writes  *postgres.GroupCommit[request, result]
}

// NewStore returns the store.
func NewStore(db *postgres.DB, rdb *redis.Client, mirrors *mirror.Registry, acts *outbox.Log, rules *policy.Rules, likes *reaction.Store, list *wordfilter.List) *Store {
	s := &Store{db: db, acts: acts, rules: rules, likes: likes, words: list, mirrors: mirrors}
	s.counts = mirrors.Add(mirror.Kind{Name: "comments", Head: `SELECT version, count, '' FROM comment_counts WHERE id = ask.id`})
	s.cache = cache.New(rdb, cache.Config[int64, Comment]{Name: "comment", Lifetime: time.Hour, LocalSize: 20_000, Load: s.load})
	s.writes = postgres.NewGroupCommit(db, "comments", s.insert)
	outbox.Consume(acts, outbox.Consumer[int64]{Name: sweeper, Plan: deletedPosts, Work: s.sweep, Budget: 500})
	return s
}

// Get returns the comment for each id, or nil.
func (s *Store) Get(ctx context.Context, ids []int64) ([]*Comment, error) {
	return s.cache.Get(ctx, ids...)
}

func (s *Store) load(ctx context.Context, ids []int64) (map[int64]*Comment, error) {
	// OFFSET 0 keeps the filter from inviting a walk through the partial index of all listed comments.
	comments, err := postgres.Collect[Comment](ctx, s.db, `
		SELECT `+columns+` FROM (SELECT * FROM comments WHERE id = ANY ($1) OFFSET 0) AS wanted WHERE listed`, ids)
	return xslices.KeyBy(comments, func(c *Comment) int64 { return c.ID }), err
}

// Counts returns, as its count, each post's comments and replies, or each comment's replies.
func (s *Store) Counts(ctx context.Context, asks []mirror.Ask) ([]mirror.State, error) {
	return s.counts.Read(ctx, asks)
}

// Under lists each post's top-level comments, or each comment's replies, the oldest first.
func (s *Store) Under(ctx context.Context, asks []page.Ask) ([]page.Page[page.Key], error) {
	return page.Lists{
		Rows: `SELECT created_at AS rank, id FROM comments WHERE under_id = ask.id AND listed`, ByTime: true, Rising: true,
	}.Read(ctx, s.db, asks)
}
