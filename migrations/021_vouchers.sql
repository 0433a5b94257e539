-- +goose Up

-- What a voucher takes in is in the account of kind 'operator' that has its id.
CREATE TABLE vouchers (
    id         bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    place_id   bigint      NOT NULL REFERENCES places,
    name       text        NOT NULL,
    price      bigint      NOT NULL CHECK (price > 0),
    face_value bigint      NOT NULL,
    -- Null where there is no such bound.
    stock      bigint,
    starts_at  timestamptz,
    ends_at    timestamptz,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    -- It never falls, so it is the voucher's version too.
    sold       bigint      NOT NULL DEFAULT 0 CHECK (sold <= stock)
);

-- The predicates here are explained at likes_by_subject.
CREATE INDEX vouchers_by_place ON vouchers (place_id, id) WHERE place_id > 0;

CREATE TABLE voucher_orders (
    id            bigint      NOT NULL GENERATED ALWAYS AS IDENTITY UNIQUE,
    voucher_id    bigint      NOT NULL,
    user_id       bigint      NOT NULL,
    price         bigint      NOT NULL,
    -- Of the buyer's wallet entry.
    entry_version bigint      NOT NULL,
    created_at    timestamptz NOT NULL,
    redeemed_at   timestamptz,
    PRIMARY KEY (voucher_id, user_id)
);

CREATE INDEX voucher_orders_of_user ON voucher_orders (user_id, entry_version) WHERE entry_version > 0;
