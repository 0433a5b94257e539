-- +goose Up

-- The narrow row that a batch of follows locks, for both users.
CREATE TABLE follow_counts (
    user_id           bigint      PRIMARY KEY REFERENCES users,
    following_count   bigint      NOT NULL DEFAULT 0 CHECK (following_count >= 0),
    following_version bigint      NOT NULL DEFAULT 0,
    follower_count    bigint      NOT NULL DEFAULT 0 CHECK (follower_count >= 0),
    follower_version  bigint      NOT NULL DEFAULT 0,
    -- The time given to the latest follow by or of this user. The next one gets a later time.
    stamped_at        timestamptz NOT NULL DEFAULT 'epoch'
);

CREATE TABLE follows (
    follower_id bigint      NOT NULL,
    followee_id bigint      NOT NULL CHECK (followee_id <> follower_id),
    followed_at timestamptz NOT NULL,
    PRIMARY KEY (follower_id, followee_id)
);

-- Partial for the reason given at likes_by_subject.
CREATE INDEX follows_by_follower ON follows (follower_id, followed_at, followee_id)
    WHERE followed_at > '-infinity';
CREATE INDEX follows_by_followee ON follows (followee_id, followed_at, follower_id)
    WHERE followed_at > '-infinity';
