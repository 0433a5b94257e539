-- +goose Up

CREATE TABLE users (
    id            bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    username      text        NOT NULL,
    -- The username after NFKC and case folding.
    username_key  text        NOT NULL UNIQUE,
    display_name  text        NOT NULL,
    bio           text        NOT NULL DEFAULT '',
    avatar_url    text,
    password_hash text,
    external_id   text        UNIQUE,
    created_at    timestamptz NOT NULL DEFAULT clock_timestamp()
);

CREATE TABLE sessions (
    id         bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    token_hash bytea       NOT NULL UNIQUE,
    user_id    bigint      NOT NULL REFERENCES users,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    expires_at timestamptz NOT NULL
);

CREATE INDEX sessions_by_expiry ON sessions (expires_at);
