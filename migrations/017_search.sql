-- +goose Up

CREATE SEQUENCE search_changes;

-- What each post is found by. A deleted post keeps its row, without terms, for a search engine to learn of.
CREATE TABLE search_posts (
    id      bigint   PRIMARY KEY,
    -- Each is the post's segment (id >> 14) above 40 bits of a term's hash, and has a byte of weight.
    terms   bigint[] NOT NULL,
    weights bytea    NOT NULL,
    -- Writers take turns, so these commit in order.
    change  bigint   NOT NULL DEFAULT nextval('search_changes')
);

CREATE INDEX search_posts_with_term ON search_posts USING gin (terms);
CREATE INDEX search_posts_by_change ON search_posts (change);

INSERT INTO act_tasks
SELECT 'search', nextval('act_task_ids'), convert_to(json_agg(id)::text, 'UTF8'), count(*)
FROM posts WHERE deleted_at IS NULL GROUP BY id / 1000 ORDER BY id / 1000 DESC;
