-- +goose Up

-- What a username looks like, as hashes of its skeletons. A new name may share none of them. Users from
-- before this table may, so a hash is not unique.
CREATE TABLE username_claims (
    hash    bigint NOT NULL,
    -- 0 holds the name of a deleted user.
    user_id bigint NOT NULL,
    PRIMARY KEY (hash, user_id)
);

-- A user's names as they are searched, from the start of each word on.
CREATE TABLE name_parts (
    user_id bigint NOT NULL,
    part    text   COLLATE "C" NOT NULL,
    PRIMARY KEY (user_id, part)
);

-- The predicate keeps a lookup by user from walking this index.
CREATE INDEX name_parts_by_part ON name_parts (part, user_id) WHERE part > '';

DROP INDEX users_without_name_key;

-- A job fills both tables. It runs again after an hour, for what older nodes write during the upgrade.
-- A new database has no users, and no job queue yet.
-- +goose StatementBegin
DO $$ BEGIN
    IF EXISTS (SELECT FROM users) THEN
        INSERT INTO river_job (kind, args, max_attempts, scheduled_at)
        VALUES ('user.index', '{"after": 0}', 25, now()), ('user.index', '{"after": 0}', 25, now() + interval '1 hour');
    END IF;
END $$;
-- +goose StatementEnd

-- Exceptions: a sensitive word that lies inside one of these is not masked.
CREATE TABLE allowed_words (
    id   bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    word text   NOT NULL,
    key  text   COLLATE "C" NOT NULL UNIQUE
);

ALTER TABLE word_list ADD COLUMN allowed_count bigint NOT NULL DEFAULT 0;
