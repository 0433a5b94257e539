-- +goose Up

CREATE SEQUENCE act_task_ids;

-- What each consumer of acts has yet to do.
CREATE TABLE act_tasks (
    consumer text COLLATE "C" NOT NULL,
    id       bigint  NOT NULL,
    -- A JSON array in the consumer's own format, and its length.
    tasks    bytea   NOT NULL,
    size     integer NOT NULL,
    PRIMARY KEY (consumer, id)
);
