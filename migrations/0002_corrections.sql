-- A judgement is scored by the groups of its own revision, or of this one if that is later. Format 1 scored
-- every judgement by the current groups, and its scores must stay as they are.
ALTER TABLE problems ADD COLUMN first_scored_revision INTEGER NOT NULL DEFAULT 1;

-- How many revisions up to this one have moved a test from one group to another.
ALTER TABLE test_groups ADD COLUMN move_count INTEGER NOT NULL DEFAULT 0;

-- Problems are listed in this order. It is not their slots', as a deleted problem's slot is used again.
ALTER TABLE problems ADD COLUMN position INTEGER NOT NULL DEFAULT 0;

UPDATE problems SET first_scored_revision = revision, position = slot;

-- Checks are recorded under their caller's name, which a new runner may take over. The checks up to
-- `last_check` are not the new one's.
CREATE TABLE former_runners (
    caller     TEXT PRIMARY KEY,
    last_check INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TRIGGER former_runners_are_remembered AFTER DELETE ON participants
WHEN old.role = 'runner'
BEGIN
    INSERT INTO former_runners (caller, last_check)
    VALUES (old.contest_id || '/' || old.id, (SELECT coalesce(max(id), 0) FROM checks))
    ON CONFLICT (caller) DO UPDATE SET last_check = excluded.last_check;
END;

-- The audit log knows which runners have been deleted so far, alone or with their contests.
WITH
    deletions AS MATERIALIZED (
        SELECT time, contest_id || '/' || CASE action WHEN 'DeleteParticipant' THEN detail ELSE '*' END AS callers
        FROM audit WHERE action IN ('DeleteParticipant', 'DeleteContest')
    ),
    last_deletions AS MATERIALIZED (
        SELECT caller, max(time) AS time
        FROM (SELECT DISTINCT caller FROM checks) JOIN deletions ON caller GLOB callers
        GROUP BY caller
    )
INSERT INTO former_runners (caller, last_check)
SELECT caller, max(checks.id)
FROM last_deletions JOIN checks USING (caller)
WHERE checks.time <= last_deletions.time
GROUP BY caller;
