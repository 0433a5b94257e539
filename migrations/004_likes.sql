-- +goose Up

-- The narrow row that a batch of likes locks.
CREATE TABLE like_subjects (
    id         bigint      PRIMARY KEY,
    kind       text        NOT NULL,
    owner_id   bigint      NOT NULL REFERENCES users,
    count      bigint      NOT NULL DEFAULT 0 CHECK (count >= 0),
    version    bigint      NOT NULL DEFAULT 0,
    -- The time given to the latest like. The next one gets a later time.
    stamped_at timestamptz NOT NULL DEFAULT 'epoch',
    -- The subject was deleted: it takes no likes, and those left no longer count as received.
    retired    boolean     NOT NULL DEFAULT false
);

CREATE INDEX like_subjects_by_count ON like_subjects (kind, count, id) WHERE NOT retired;

CREATE TABLE likes_received (
    user_id bigint PRIMARY KEY REFERENCES users,
    count   bigint NOT NULL DEFAULT 0 CHECK (count >= 0),
    version bigint NOT NULL DEFAULT 0
);

-- No foreign keys here or on the other hot tables: a batch has locked the parent rows already, rows
-- are never deleted from under it, and a trigger for each row would cost as much as the insert.
CREATE TABLE likes (
    subject_id bigint      NOT NULL,
    user_id    bigint      NOT NULL,
    liked_at   timestamptz NOT NULL,
    PRIMARY KEY (subject_id, user_id)
);

-- The predicate excludes no row. It keeps the planner from answering "does this user like this?" by
-- walking a list, which looks as cheap as the primary key until one subject has a million likes.
CREATE INDEX likes_by_subject ON likes (subject_id, liked_at, user_id) WHERE liked_at > '-infinity';
CREATE INDEX likes_by_user ON likes (user_id, liked_at, subject_id) WHERE liked_at > '-infinity';
