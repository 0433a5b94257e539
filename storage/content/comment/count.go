package comment

import (
	"strings"

	"github.com/renao-social/renao/storage/core/audit"
	"github.com/renao-social/renao/storage/core/counted"
	"github.com/renao-social/renao/storage/social/subject"
)

// counters are the locked counts of posts and top-level comments.
type counters = counted.Batch[counted.NoFacts]

// countedIn returns the ids of the counters that a comment is part of.
func (c *Comment) countedIn() []int64 {
	if c.ParentID == 0 {
		return []int64{c.PostID}
	}
	return []int64{c.PostID, c.ParentID}
}

// count adds step, +1 or -1, to the counters that a comment is part of, and returns the events to record.
func (c *Comment) count(counts *counters, step int64) []subject.Event {
	for _, id := range c.countedIn() {
		counts.Rows[id].Move(step)
	}
	rank := c.CreatedAt.UnixMicro()
	undone := step < 0
	events := []subject.Event{{
		Verb: subject.Commented, Subject: subject.Post.Ref(c.PostID), UserID: c.AuthorID,
		Rank: rank, Undone: undone, Version: counts.Rows[c.PostID].Version, CommentID: c.ID,
	}}
	if c.AnswersID != 0 {
		events = append(events, subject.Event{
			Verb: subject.Answered, Subject: subject.Comment.Ref(c.AnswersID),
			UserID: c.AuthorID, Rank: rank, Undone: undone,
		})
	}
	return events
}

// checks returns the audit's checks on the counts. Those under a deleted post are not kept.
func (s *Store) checks() []audit.Check {
	actual := func(id string) string {
		return strings.ReplaceAll(`(
			SELECT (SELECT count(*) FROM comments WHERE post_id = $id AND NOT deleted)
			     + (SELECT count(*) FROM comments WHERE under_id = $id AND listed AND answers_id > 0)
			WHERE (SELECT deleted_at IS NULL FROM posts
				WHERE id = coalesce((SELECT post_id FROM comments WHERE id = $id), $id)))`, "$id", id)
	}
	const detail = "its count is %s, and there are %s"
	return []audit.Check{
		s.counts.Set.Check("comment counts", "post", "posts", detail, actual),
		s.counts.Set.Check("reply counts", "comment", "comments", detail, actual),
	}
}
