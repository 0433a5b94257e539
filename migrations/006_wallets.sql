-- +goose Up

-- A wallet's owner is a user, an escrow's a red packet. The outside account, where money comes from
-- and goes to, has entries but no row: its balance would be one lock for every top-up.
CREATE TABLE accounts (
    kind     text COLLATE "C" NOT NULL,
    owner_id bigint NOT NULL,
    balance  bigint NOT NULL DEFAULT 0 CHECK (balance >= 0),
    -- The number of entries.
    version  bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, owner_id)
);

CREATE SEQUENCE ledger_postings;

CREATE TABLE ledger_entries (
    id            bigint      NOT NULL GENERATED ALWAYS AS IDENTITY,
    -- The entries of one posting were written together, and sum to zero.
    posting       bigint      NOT NULL,
    account_kind  text COLLATE "C" NOT NULL,
    owner_id      bigint      NOT NULL,
    -- The account's version after this entry. For the outside account, the posting.
    version       bigint      NOT NULL,
    kind          text        NOT NULL,
    amount        bigint      NOT NULL CHECK (amount <> 0),
    balance_after bigint      CHECK ((balance_after IS NULL) = (account_kind = 'outside')),
    packet_id     bigint,
    created_at    timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (account_kind, owner_id, version)
);

-- +goose StatementBegin
CREATE FUNCTION refuse_ledger_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the ledger is append-only';
END $$;
-- +goose StatementEnd

CREATE TRIGGER ledger_is_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON ledger_entries
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_ledger_change();
