-- +goose Up

-- Everything that can be liked takes its id from here, so that one number names a like's subject.
CREATE SEQUENCE subject_ids;

CREATE TABLE posts (
    id         bigint      PRIMARY KEY DEFAULT nextval('subject_ids'),
    author_id  bigint      NOT NULL REFERENCES users,
    title      text,
    body       text        NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    edited_at  timestamptz,
    deleted_at timestamptz
);

CREATE INDEX posts_by_time ON posts (created_at, id) WHERE deleted_at IS NULL;
CREATE INDEX posts_by_author ON posts (author_id, created_at, id) WHERE deleted_at IS NULL;
