-- +goose Up

ALTER TABLE users
    -- 0 is a member, 1 a moderator and 2 an admin.
    ADD COLUMN role      smallint NOT NULL DEFAULT 0 CHECK (role BETWEEN 0 AND 2),
    ADD COLUMN suspended boolean  NOT NULL DEFAULT false;

CREATE INDEX sessions_of_user ON sessions (user_id);

ALTER TABLE posts
    ADD COLUMN pinned_at   timestamptz,
    ADD COLUMN featured_at timestamptz;

CREATE INDEX posts_by_pin ON posts (pinned_at, id) WHERE pinned_at IS NOT NULL;
CREATE INDEX posts_by_feature ON posts (featured_at, id) WHERE featured_at IS NOT NULL;

CREATE TABLE moderation_log (
    id         bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    action     text        NOT NULL,
    -- 0 is the admin token or the command line.
    actor_id   bigint      NOT NULL,
    -- Whose account, post or comment it was, and that post or comment. 0 for none.
    user_id    bigint      NOT NULL,
    subject_id bigint      NOT NULL,
    detail     text        NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

CREATE TABLE sensitive_words (
    id   bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    word text   NOT NULL,
    -- The word as the filter sees it.
    key  text COLLATE "C" NOT NULL UNIQUE
);

-- The row that an edit of the list locks, and that nodes watch.
CREATE TABLE word_list (
    id      bigint PRIMARY KEY CHECK (id = 1),
    version bigint NOT NULL DEFAULT 0,
    count   bigint NOT NULL DEFAULT 0
);

INSERT INTO word_list (id) VALUES (1);
