-- +goose Up

-- Bookmarks and the followers of posts have the shape of likes, which 004_likes.sql explains.
CREATE TABLE bookmark_subjects (
    id         bigint      PRIMARY KEY,
    owner_id   bigint      NOT NULL,
    count      bigint      NOT NULL DEFAULT 0 CHECK (count >= 0),
    version    bigint      NOT NULL DEFAULT 0,
    stamped_at timestamptz NOT NULL DEFAULT 'epoch',
    retired    boolean     NOT NULL DEFAULT false
);

CREATE TABLE bookmarks (
    subject_id    bigint      NOT NULL,
    user_id       bigint      NOT NULL,
    bookmarked_at timestamptz NOT NULL,
    PRIMARY KEY (subject_id, user_id)
);

CREATE INDEX bookmarks_by_user ON bookmarks (user_id, bookmarked_at, subject_id) WHERE bookmarked_at > '-infinity';

CREATE TABLE post_follow_subjects (LIKE bookmark_subjects INCLUDING ALL);

CREATE TABLE post_follows (
    subject_id  bigint      NOT NULL,
    user_id     bigint      NOT NULL,
    followed_at timestamptz NOT NULL,
    PRIMARY KEY (subject_id, user_id)
);

CREATE INDEX post_follows_by_subject ON post_follows (subject_id, followed_at, user_id) WHERE followed_at > '-infinity';
