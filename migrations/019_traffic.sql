-- +goose Up

-- Each day has two bitmaps, in chunks, of which the empty ones are left out. In 'users' a bit is a
-- user's number. In 'visitors' it is a HyperLogLog's rank * 16384 + register.
CREATE TABLE traffic_bits (
    day    date      NOT NULL,
    bitmap text      NOT NULL,
    chunk  bigint    NOT NULL,
    bits   bit(8192) NOT NULL,
    PRIMARY KEY (day, bitmap, chunk)
);

CREATE TABLE traffic_views (
    day   date   PRIMARY KEY,
    count bigint NOT NULL
);
