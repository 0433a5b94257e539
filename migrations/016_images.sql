-- +goose Up

CREATE TABLE images (
    id             bigint  PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    owner_id       bigint  NOT NULL REFERENCES users,
    -- The two files in the bucket.
    name           text    NOT NULL,
    thumbnail_name text    NOT NULL,
    content_type   text    NOT NULL,
    width          integer NOT NULL,
    height         integer NOT NULL,
    -- When the files are to be deleted. Null while a post or a profile shows the image.
    expires_at     timestamptz
);

CREATE INDEX images_by_expiry ON images (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX images_of_owner ON images (owner_id, expires_at);

ALTER TABLE users ADD COLUMN avatar_id bigint NOT NULL DEFAULT 0;
ALTER TABLE posts ADD COLUMN image_ids bigint[] NOT NULL DEFAULT '{}';
