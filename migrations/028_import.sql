-- +goose Up

-- What users have taken back, so that no import restores it. Triggers keep these tables: a follow
-- also ends by a block, and each way must leave its record in the same transaction, also on a node
-- that still runs the release before. Only what a file could name is kept, which takes external ids.

CREATE TABLE undone_follows (
    follower_id bigint NOT NULL,
    followee_id bigint NOT NULL,
    PRIMARY KEY (follower_id, followee_id)
);

-- Partial for the reason given at likes_by_subject.
CREATE INDEX undone_follows_of_followee ON undone_follows (followee_id) WHERE followee_id > 0;

CREATE TABLE undone_likes (
    user_id bigint NOT NULL,
    post_id bigint NOT NULL,
    PRIMARY KEY (user_id, post_id)
);

-- An external id is often an email address, so only its keyed hash outlives the account, and
-- nothing here says which account that was.
CREATE TABLE deleted_external_ids (
    hash bytea PRIMARY KEY
);

-- Nested as HMAC is, which PostgreSQL has only in an extension.
CREATE FUNCTION external_id_hash(key bytea, external_id text) RETURNS bytea LANGUAGE sql STABLE
AS $$ SELECT sha256(key || 'external id, outer'::bytea || sha256(key || 'external id, inner'::bytea || convert_to(external_id, 'UTF8'))) $$;

-- +goose StatementBegin
CREATE FUNCTION record_undone_follow() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT external_id IS NOT NULL FROM users WHERE id = OLD.follower_id)
        AND (SELECT external_id IS NOT NULL FROM users WHERE id = OLD.followee_id) THEN
        INSERT INTO undone_follows VALUES (OLD.follower_id, OLD.followee_id) ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION record_undone_like() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    -- A deleted post keeps its external id, which is record enough for all of its likes.
    IF (SELECT external_id IS NOT NULL AND deleted_at IS NULL FROM posts WHERE id = OLD.subject_id)
        AND (SELECT external_id IS NOT NULL FROM users WHERE id = OLD.user_id) THEN
        INSERT INTO undone_likes VALUES (OLD.user_id, OLD.subject_id) ON CONFLICT DO NOTHING;
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd

-- +goose StatementBegin
CREATE FUNCTION record_deleted_external_id() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO deleted_external_ids SELECT external_id_hash(id_key, OLD.external_id) FROM installation WHERE singleton
    ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER deleted_user_stays_deleted AFTER UPDATE OF external_id ON users
    FOR EACH ROW WHEN (OLD.external_id IS NOT NULL AND NEW.deleted_at IS NOT NULL) EXECUTE FUNCTION record_deleted_external_id();
CREATE TRIGGER unfollow_stays_undone AFTER DELETE ON follows FOR EACH ROW EXECUTE FUNCTION record_undone_follow();
CREATE TRIGGER unlike_stays_undone AFTER DELETE ON likes FOR EACH ROW EXECUTE FUNCTION record_undone_like();

-- Of what was undone before, only blocks have left a mark: each ended any follow between the two.
INSERT INTO undone_follows
SELECT user_id, other_id FROM blocks
WHERE (SELECT external_id IS NOT NULL FROM users WHERE id = user_id) AND (SELECT external_id IS NOT NULL FROM users WHERE id = other_id);
