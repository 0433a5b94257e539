-- +goose Up

-- One row for each commit that leaves work behind: for each of some consumers, a JSON array of tasks and its length.
CREATE TABLE outbox (
    id         bigint      PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    consumers  text[]      NOT NULL,
    tasks      bytea[]     NOT NULL,
    sizes      integer[]   NOT NULL,
    bytes      integer     NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
) WITH (toast_tuple_target = 8160);

-- Tasks live for a moment, which does not repay compressing them.
ALTER TABLE outbox ALTER tasks SET STORAGE EXTERNAL;
ALTER TABLE act_tasks ALTER tasks SET STORAGE EXTERNAL;

-- Repairs of Redis were jobs, and are tasks from here on. 'user.key' has nothing left to do. A trigger converts
-- these jobs, so that it also catches those that nodes add while they wait for their turn to be upgraded.
-- +goose StatementBegin
CREATE FUNCTION convert_job_to_tasks() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    tasks jsonb := CASE NEW.kind
        WHEN 'mirror.deliver' THEN to_jsonb(array_remove(string_to_array(NEW.args->>'changes', E'\n'), ''))
        WHEN 'cache.invalidate' THEN NEW.args->'keys'
    END;
BEGIN
    IF jsonb_typeof(tasks) = 'array' AND tasks <> '[]' THEN
        INSERT INTO act_tasks VALUES
            (split_part(NEW.kind, '.', 1), nextval('act_task_ids'), convert_to(tasks::text, 'UTF8'), jsonb_array_length(tasks));
    END IF;
    NEW.state := 'completed';
    NEW.finalized_at := now();
    RETURN NEW;
END $$;
-- +goose StatementEnd

CREATE TRIGGER convert_to_tasks BEFORE INSERT ON river_job
    FOR EACH ROW WHEN (NEW.kind IN ('mirror.deliver', 'cache.invalidate', 'user.key'))
    EXECUTE FUNCTION convert_job_to_tasks();

WITH queued AS (
    DELETE FROM river_job WHERE kind IN ('mirror.deliver', 'cache.invalidate', 'user.key') AND finalized_at IS NULL
    RETURNING id, kind, args, max_attempts
)
INSERT INTO river_job (kind, args, max_attempts) SELECT kind, args, max_attempts FROM queued ORDER BY id;
