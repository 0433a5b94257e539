-- +goose Up

-- Posts are indexed anew, with stems, simplified Chinese and the words of titles. The tasks are for the consumer
-- "reindex", which a node of the previous release does not know and so leaves alone.

-- Such a node still indexes new posts and edits in its own way, until it is replaced. Those are queued as well.
-- +goose StatementBegin
CREATE FUNCTION queue_reindex() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO act_tasks VALUES ('reindex', nextval('act_task_ids'), convert_to(json_build_array(NEW.id)::text, 'UTF8'), 1);
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER reindex_older_format AFTER INSERT OR UPDATE ON search_posts FOR EACH ROW
WHEN (current_setting('renao.search_format', true) IS DISTINCT FROM '2') EXECUTE FUNCTION queue_reindex();

INSERT INTO act_tasks
SELECT 'reindex', nextval('act_task_ids'), convert_to(json_agg(id)::text, 'UTF8'), count(*)
FROM posts WHERE deleted_at IS NULL GROUP BY id / 1000 ORDER BY id / 1000 DESC;

-- Every post gets a change after this one, so a search engine with an older index is fed again from here.
ALTER TABLE installation ADD COLUMN search_reindexed_after bigint NOT NULL DEFAULT 0;
UPDATE installation SET search_reindexed_after = nextval('search_changes');
