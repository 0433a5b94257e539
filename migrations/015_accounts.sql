-- +goose Up

-- A deleted user keeps their row, without anything that names them.
ALTER TABLE users
    ALTER COLUMN username_key DROP NOT NULL,
    ADD COLUMN deleted_at    timestamptz,
    -- An address that the user has proved to be theirs, and one that they have only named.
    ADD COLUMN email         text,
    ADD COLUMN pending_email text,
    -- In E.164 form.
    ADD COLUMN phone         text,
    -- The display name as it is searched: empty where the username's key says the same, and null
    -- until a job has worked it out.
    ADD COLUMN name_key      text COLLATE "C";

CREATE UNIQUE INDEX users_with_email ON users (email) WHERE email IS NOT NULL;
CREATE UNIQUE INDEX users_with_phone ON users (phone) WHERE phone IS NOT NULL;
CREATE INDEX users_by_username ON users (username_key COLLATE "C", id) WHERE deleted_at IS NULL;
CREATE INDEX users_by_name ON users (name_key, id) WHERE name_key > '';
CREATE INDEX users_without_name_key ON users (id) WHERE name_key IS NULL;

-- Where the sign-in came from. Empty where an app's backend made it.
ALTER TABLE sessions
    ADD COLUMN address    text NOT NULL DEFAULT '',
    ADD COLUMN user_agent text NOT NULL DEFAULT '';

-- The wallet of a deleted user. No money moves into it or out of it.
ALTER TABLE accounts ADD COLUMN closed boolean NOT NULL DEFAULT false;

-- These find what a deleted user has left. The predicates are explained at likes_by_subject.
CREATE INDEX post_follows_by_user ON post_follows (user_id, followed_at, subject_id) WHERE followed_at > '-infinity';
CREATE INDEX messages_of_sender ON messages (sender_id) WHERE body <> '';
CREATE INDEX red_packets_of_sender ON red_packets (sender_id);
