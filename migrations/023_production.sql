-- +goose Up

-- The run of PostgreSQL, and the copy of these tables, that cache_epoch belongs to.
ALTER TABLE installation ADD COLUMN database_id text NOT NULL DEFAULT '';

ALTER TABLE posts
    -- Rises with each edit, badge and deletion.
    ADD COLUMN version     bigint NOT NULL DEFAULT 1,
    -- An imported post's id in the system that it came from.
    ADD COLUMN external_id text;

CREATE UNIQUE INDEX posts_with_external_id ON posts (external_id) WHERE external_id IS NOT NULL;
