-- +goose Up

-- The narrow row that every change to a user's messages locks.
CREATE TABLE mailboxes (
    user_id      bigint PRIMARY KEY REFERENCES users,
    unread_count bigint NOT NULL DEFAULT 0 CHECK (unread_count >= 0),
    -- The latest message sent or received. Ids are drawn under the lock, so they rise in commit order.
    latest_id    bigint NOT NULL DEFAULT 0
);

CREATE SEQUENCE conversation_ids;

-- A conversation has a row for each of its two people.
CREATE TABLE conversations (
    id              bigint NOT NULL,
    user_id         bigint NOT NULL REFERENCES users,
    other_id        bigint NOT NULL REFERENCES users CHECK (other_id <> user_id),
    -- The latest message that this user has not deleted, or 0.
    last_message_id bigint NOT NULL DEFAULT 0,
    read_up_to_id   bigint NOT NULL DEFAULT 0,
    unread_count    bigint NOT NULL DEFAULT 0 CHECK (unread_count >= 0),
    PRIMARY KEY (user_id, id),
    UNIQUE (user_id, other_id)
);

CREATE INDEX conversations_by_message ON conversations (user_id, last_message_id) WHERE last_message_id > 0;

CREATE TABLE messages (
    id              bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    conversation_id bigint      NOT NULL,
    sender_id       bigint      NOT NULL REFERENCES users,
    recipient_id    bigint      NOT NULL REFERENCES users,
    -- Erased once both have deleted it.
    body            text        NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT clock_timestamp()
);

-- The messages that each user has not deleted.
CREATE TABLE message_copies (
    user_id         bigint  NOT NULL,
    message_id      bigint  NOT NULL REFERENCES messages,
    conversation_id bigint  NOT NULL,
    received        boolean NOT NULL,
    PRIMARY KEY (user_id, message_id)
);

-- Partial for the reason given at likes_by_subject.
CREATE INDEX message_copies_of_conversation ON message_copies (conversation_id, user_id, message_id) WHERE conversation_id > 0;
