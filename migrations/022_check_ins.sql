-- +goose Up

CREATE TABLE check_ins (
    user_id bigint  NOT NULL REFERENCES users,
    -- 12 * year + month - 1.
    month   integer NOT NULL,
    -- The lowest bit is the month's first day.
    days    integer NOT NULL,
    PRIMARY KEY (user_id, month)
);
