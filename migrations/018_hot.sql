-- +goose Up

-- The latest ranking. Its number is the time at which it was made, in microseconds.
CREATE TABLE hot_ranking (
    id     bigint PRIMARY KEY CHECK (id = 1),
    number bigint NOT NULL DEFAULT 1
);

INSERT INTO hot_ranking (id) VALUES (1);

-- A post's score in the rankings from since to just before until.
CREATE TABLE hot_scores (
    post_id bigint NOT NULL,
    score   bigint NOT NULL,
    since   bigint NOT NULL,
    until   bigint NOT NULL DEFAULT 9223372036854775807,
    PRIMARY KEY (post_id, until)
);

CREATE INDEX hot_scores_by_score ON hot_scores (score, post_id) INCLUDE (since, until) WHERE score >= 0;
CREATE INDEX hot_scores_by_end ON hot_scores (until) WHERE until < 9223372036854775807;

INSERT INTO act_tasks
SELECT 'hot', nextval('act_task_ids'), convert_to(json_agg(id)::text, 'UTF8'), count(*)
FROM posts WHERE deleted_at IS NULL GROUP BY id / 1000 ORDER BY id / 1000 DESC;
