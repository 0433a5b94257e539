package trending

import (
	"context"
	"time"

	"github.com/renao-social/renao/internal/lib/xslices"
	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/jobs"
	"github.com/renao-social/renao/storage/core/outbox"
	"github.com/renao-social/renao/storage/core/postgres"
	"github.com/renao-social/renao/storage/social/subject"
)

const (
	// queue holds the ids of the posts that have changed.
	queue outbox.Queue[int64] = "hot"

	// keptFor is how long a ranking stays whole after the next one.
	keptFor = 30 * time.Minute

	forever = `9223372036854775807`
)

// scoreSQL is a post's score in billionths, with a bit above them all if it is pinned. It is null for a
// deleted post. Numeric, unlike a float, gives the same digits on every machine.
func scoreSQL(id string) string {
	count := func(table string) string { return `coalesce((SELECT count FROM ` + table + ` c WHERE c.id = p.id), 0)` }
	return `(
		SELECT ((pinned_at IS NOT NULL)::int::bigint << 54) + greatest(0, 1e9 * (
			log(greatest(1, 75 * (featured_at IS NOT NULL)::int + 10 * ` + count("comment_counts") + `
				+ 2 * ` + count("like_subjects") + ` + 2 * ` + count("bookmark_subjects") + `)::numeric)
			+ extract(epoch FROM created_at) / 86400))::bigint
		FROM posts p WHERE p.id = ` + id + ` AND deleted_at IS NULL)`
}

func plan(tx *postgres.Tx, events []subject.Event) {
	queue.Add(tx, subject.IDs(events, subject.Post,
		subject.Created, subject.Updated, subject.Deleted, subject.Liked, subject.Bookmarked, subject.Commented)...)
}

func (s *Store) rescore(ctx context.Context, tx *postgres.Tx, ids []int64, budget int) (outbox.Left[int64], error) {
	ids, left := outbox.Take(xslices.Distinct(ids), budget)
	var ranking int64
	err := tx.QueryRow(ctx, `
		UPDATE hot_ranking SET number = greatest(number + 1, extract(epoch FROM clock_timestamp()) * 1e6)
		WHERE id = 1 RETURNING number`).Scan(&ranking)
	// Counting the ended rows has them ended before any is inserted. A score that has not changed conflicts, and stays.
	tx.Last().Queue(`
		WITH scored AS MATERIALIZED (SELECT changed.id, `+scoreSQL("changed.id")+` AS score
			FROM unnest($1::bigint[]) AS changed (id)),
		ended AS (
			UPDATE hot_scores SET until = $2 WHERE until = `+forever+` AND post_id = ANY (ARRAY(
				SELECT id FROM scored WHERE score IS DISTINCT FROM
					(SELECT h.score FROM hot_scores h WHERE post_id = id AND until = `+forever+`)))
			RETURNING post_id)
		INSERT INTO hot_scores SELECT id, score, $2 FROM scored
		WHERE score IS NOT NULL AND (SELECT count(*) FROM ended) >= 0
		ON CONFLICT DO NOTHING`, ids, ranking)
	tx.Last().Queue(`
		DELETE FROM hot_scores WHERE ctid = ANY (ARRAY(SELECT ctid FROM hot_scores
			WHERE until < $1 AND until < `+forever+` ORDER BY until LIMIT $2))`,
		ranking-keptFor.Microseconds(), 2*budget)
	s.fronts.Invalidate(tx, Latest)
	return left, err
}

type rescoreJob struct{}

func (rescoreJob) Kind() string { return "hot.rescore" }

// Rescore scores one batch of the posts that have changed, unless another node is doing so.
func (s *Store) Rescore(ctx context.Context) (more bool, err error) { return s.scorer.Round(ctx) }

func (s *Store) rescoreAll(ctx context.Context) error {
	return jobs.Repeat(func() (bool, error) { return s.Rescore(ctx) })
}

func (s *Store) check() audit.Check {
	return outbox.Derived{
		Name: "hot scores", Noun: "post", Table: "posts", Queue: queue, Detail: "its score is out of date",
		Stale: func(ctx context.Context, q postgres.Querier, from, to int64) ([]int64, error) {
			return postgres.IDs(ctx, q, `
				SELECT id FROM posts WHERE id BETWEEN $1 AND $2 AND `+scoreSQL("posts.id")+`
				IS DISTINCT FROM (SELECT score FROM hot_scores WHERE post_id = posts.id AND until = `+forever+`)`,
				from, to)
		},
	}.On(s.db)
}
