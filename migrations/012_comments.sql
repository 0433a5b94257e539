-- +goose Up

CREATE TABLE comments (
    id          bigint      PRIMARY KEY DEFAULT nextval('subject_ids'),
    post_id     bigint      NOT NULL REFERENCES posts,
    -- What it is listed under: the post, or for a reply the top-level comment.
    under_id    bigint      NOT NULL,
    -- The comment that a reply answers, and its author. 0 on the top level.
    answers_id  bigint      NOT NULL,
    reply_to_id bigint      NOT NULL,
    author_id   bigint      NOT NULL REFERENCES users,
    body        text        NOT NULL,
    created_at  timestamptz NOT NULL,
    deleted     boolean     NOT NULL DEFAULT false,
    -- It is not deleted, or has replies that are not.
    listed      boolean     NOT NULL DEFAULT true CHECK (listed OR deleted)
);

CREATE INDEX comments_by_place ON comments (under_id, created_at, id) WHERE listed;
CREATE INDEX comments_of_post ON comments (post_id, created_at) WHERE NOT deleted;
-- author_id > 0 excludes no row, for the reason given at likes_by_subject.
CREATE INDEX comments_of_author ON comments (author_id, post_id, created_at) WHERE author_id > 0 AND NOT deleted;
CREATE INDEX comments_of_answered ON comments (answers_id, created_at) WHERE answers_id > 0 AND NOT deleted;

-- For a post its comments and replies, and for a top-level comment its replies, that are not deleted.
CREATE TABLE comment_counts (
    id         bigint      PRIMARY KEY,
    count      bigint      NOT NULL DEFAULT 0 CHECK (count >= 0),
    version    bigint      NOT NULL DEFAULT 0,
    stamped_at timestamptz NOT NULL DEFAULT 'epoch'
);
