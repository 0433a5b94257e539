-- +goose Up

-- A block takes the other user out of notifications. This queues that for the blocks that exist, 100 to a row.
INSERT INTO act_tasks (consumer, id, tasks, size)
SELECT 'blocks', nextval('act_task_ids'),
       convert_to(json_agg(json_build_object('u', user_id, 'o', other_id))::text, 'UTF8'), count(*)
FROM (SELECT user_id, other_id, row_number() OVER () / 100 AS part FROM blocks) AS parted
GROUP BY part;
