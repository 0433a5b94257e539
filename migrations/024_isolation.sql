-- +goose Up

-- Redis keys that missed a change, left by a node that can't reach Redis for one that can to delete.
CREATE TABLE stale_keys (
    id    bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    keys  text[]      NOT NULL,
    since timestamptz NOT NULL DEFAULT now()
);

-- Tasks that kept failing, set aside so that their consumer can go on.
CREATE TABLE dead_letters (
    id        bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    consumer  text        COLLATE "C" NOT NULL,
    -- As in act_tasks.
    tasks     bytea       NOT NULL,
    error     text        NOT NULL,
    failed_at timestamptz NOT NULL DEFAULT now()
);

CREATE INDEX dead_letters_of_consumer ON dead_letters (consumer);

-- Mailed links, phone codes and captchas. The name and the secret are keyed hashes.
CREATE TABLE one_time_secrets (
    name          text        COLLATE "C" PRIMARY KEY,
    secret        text        NOT NULL,
    -- What a link proves, and about whom. Empty and 0 for the others.
    fact          text        NOT NULL,
    user_id       bigint      NOT NULL,
    attempts_left integer     NOT NULL,
    expires_at    timestamptz NOT NULL
);

CREATE INDEX one_time_secrets_by_expiry ON one_time_secrets (expires_at);
CREATE INDEX one_time_secrets_of_user ON one_time_secrets (user_id) WHERE user_id > 0;

-- The rate limits that guard secrets. A row expires when its allowance is whole again.
CREATE TABLE rate_limits (
    key        text        COLLATE "C" PRIMARY KEY,
    expires_at timestamptz NOT NULL
);

CREATE INDEX rate_limits_by_expiry ON rate_limits (expires_at);

-- Tells a file that is gone from one that the bucket refuses to show.
CREATE INDEX images_with_name ON images (left(name, 26));

-- gin_clean_pending_list is for the index's owner, which the role that serves need not be.
CREATE FUNCTION clean_search_index() RETURNS bigint LANGUAGE sql SECURITY DEFINER SET search_path FROM CURRENT
AS $$ SELECT pg_catalog.gin_clean_pending_list('search_posts_with_term'::pg_catalog.regclass) $$;
