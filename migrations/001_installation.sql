-- +goose Up

-- What every node of one installation must agree on.
CREATE TABLE installation (
    singleton    boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    -- The AES key behind public ids and cursors. Changing it breaks every id that a client holds.
    id_key       bytea   NOT NULL,
    -- Begins every Redis key, so that two installations can share one Redis.
    redis_prefix text    NOT NULL,
    -- What Redis holds counts only if it names this epoch, which rises when redis_id changes.
    cache_epoch  bigint  NOT NULL DEFAULT 1,
    redis_id     text    NOT NULL DEFAULT '',
    -- Null until a server has started.
    currency     text
);

INSERT INTO installation (id_key, redis_prefix)
VALUES (sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())),
        left(gen_random_uuid()::text, 8));

CREATE TABLE idempotency_keys (
    -- 0 is the admin token.
    caller_id  bigint NOT NULL,
    mutation   text   NOT NULL,
    key        text   NOT NULL,
    input_hash bytea  NOT NULL,
    result     bigint NOT NULL DEFAULT 0,
    -- Null where money moved: such a key is kept for good.
    expires_at timestamptz,
    PRIMARY KEY (caller_id, mutation, key)
);

CREATE INDEX idempotency_keys_by_expiry ON idempotency_keys (expires_at) WHERE expires_at IS NOT NULL;
