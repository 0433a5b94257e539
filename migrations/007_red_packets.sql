-- +goose Up

CREATE TABLE red_packets (
    id              bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    sender_id       bigint      NOT NULL REFERENCES users,
    post_id         bigint      UNIQUE REFERENCES posts,
    greeting        text        NOT NULL,
    split           text        NOT NULL,
    audience        text        NOT NULL,
    total_amount    bigint      NOT NULL,
    share_count     bigint      NOT NULL CHECK (share_count BETWEEN 1 AND total_amount),
    seed            bytea       CHECK ((seed IS NOT NULL) = (split = 'LUCKY')),
    -- The version of the sender's wallet entry that paid for it.
    entry_version   bigint      NOT NULL DEFAULT 0,
    created_at      timestamptz NOT NULL,
    expires_at      timestamptz NOT NULL,

    status          text        NOT NULL DEFAULT 'OPEN',
    version         bigint      NOT NULL DEFAULT 0,
    claimed_count   bigint      NOT NULL DEFAULT 0 CHECK (claimed_count BETWEEN 0 AND share_count),
    claimed_amount  bigint      NOT NULL DEFAULT 0 CHECK (claimed_amount >= 0),
    refunded_amount bigint      NOT NULL DEFAULT 0 CHECK (refunded_amount >= 0),
    -- The largest share so far, the earliest on a tie. 0 before the first claim.
    luckiest_id     bigint      NOT NULL DEFAULT 0,
    luckiest_amount bigint      NOT NULL DEFAULT 0,
    CHECK (claimed_amount + refunded_amount <= total_amount),
    CHECK ((status <> 'OPEN') = (claimed_amount + refunded_amount = total_amount))
);

CREATE INDEX red_packets_open_by_expiry ON red_packets (expires_at) WHERE status = 'OPEN';

CREATE TABLE red_packet_claims (
    id            bigint      NOT NULL GENERATED ALWAYS AS IDENTITY,
    packet_id     bigint      NOT NULL,
    user_id       bigint      NOT NULL,
    position      bigint      NOT NULL CHECK (position > 0),
    amount        bigint      NOT NULL CHECK (amount > 0),
    -- The version of the claimer's wallet entry that received it.
    entry_version bigint      NOT NULL,
    claimed_at    timestamptz NOT NULL,
    PRIMARY KEY (packet_id, user_id)
);

-- Partial for the reason given at likes_by_subject.
CREATE UNIQUE INDEX red_packet_claims_by_position ON red_packet_claims (packet_id, position)
    WHERE position > 0;
