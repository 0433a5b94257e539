-- +goose Up

-- The narrow row that a block locks, for both users. It is made on first use, as are the counts
-- in the next migrations: a missing one stands for zeros.
CREATE TABLE block_counts (
    user_id    bigint      PRIMARY KEY REFERENCES users,
    -- The users whom this one has blocked, or been blocked by.
    count      bigint      NOT NULL DEFAULT 0 CHECK (count >= 0),
    version    bigint      NOT NULL DEFAULT 0,
    stamped_at timestamptz NOT NULL DEFAULT 'epoch'
);

-- Two users with a block between them have a row each, so that one lookup answers for both ways.
CREATE TABLE blocks (
    user_id    bigint NOT NULL,
    other_id   bigint NOT NULL CHECK (other_id <> user_id),
    -- Null where only the other has blocked.
    blocked_at timestamptz,
    PRIMARY KEY (user_id, other_id)
);

CREATE INDEX blocks_by_time ON blocks (user_id, blocked_at, other_id) WHERE blocked_at > '-infinity';
