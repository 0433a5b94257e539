-- +goose Up

-- A notification is a window on rows of another table, such as a post's likes between two times.
CREATE TABLE notifications (
    id          bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    user_id     bigint      NOT NULL,
    kind        text COLLATE "C" NOT NULL,
    -- Names the table, and with it the type of the subject.
    source      text COLLATE "C" NOT NULL,
    subject_id  bigint      NOT NULL,
    -- The window holds the rows with since < rank <= until. A rank is a time in microseconds, or a position.
    since       bigint      NOT NULL,
    until       bigint      NOT NULL CHECK (until > since),
    actor_count bigint      NOT NULL CHECK (actor_count >= 0),
    -- The latest three, the latest first.
    actor_ids   bigint[]    NOT NULL,
    comment_id  bigint      NOT NULL,
    is_read     boolean     NOT NULL DEFAULT false,
    updated_at  timestamptz NOT NULL
);

CREATE INDEX notifications_by_time ON notifications (user_id, kind, updated_at, id) WHERE updated_at > '-infinity';
CREATE INDEX notifications_of_subject ON notifications (subject_id, source, user_id, until);
CREATE UNIQUE INDEX notifications_unread ON notifications (user_id, kind, source, subject_id) WHERE NOT is_read;
