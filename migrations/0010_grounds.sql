-- The encoding of the contest's files that are not Unicode, by its WHATWG name.
ALTER TABLE contests ADD COLUMN encoding TEXT;
ALTER TABLE contests ADD COLUMN hide_sudokupad_links INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contests ADD COLUMN open_tests_after_end INTEGER NOT NULL DEFAULT 0;

-- The contest for which an import made the participant's id up. Format 9 does not say which ids of an import were
-- made up, so all that look so are marked: `p001`, and numbers that only count a roster's rows or a form's responses.
-- As in `import/roster/mod.rs`, row numbers stay near their count, and a response has two times of day.
ALTER TABLE participants ADD COLUMN id_made_up_for TEXT;

WITH imported AS (
    SELECT contest_id, id, attributes, id NOT GLOB '*[^0-9]*' AS is_number FROM participants
    WHERE EXISTS (
        SELECT 1 FROM audit_subjects JOIN audit ON audit.id = audit_id
        WHERE audit_subjects.contest_id = participants.contest_id AND participant_id = participants.id
            AND action = 'ImportParticipants'
    )
), numbered_contests AS (
    SELECT contest_id FROM imported WHERE is_number GROUP BY contest_id
    HAVING max(CAST(id AS INTEGER)) <= 2 * count(*) + 10
        OR max(attributes GLOB '*[0-9]:[0-5][0-9]*","*[0-9]:[0-5][0-9]*')
)
UPDATE participants SET id_made_up_for = contest_id
WHERE (contest_id, id) IN (
    SELECT contest_id, id FROM imported
    WHERE (id GLOB 'p[0-9][0-9][0-9]*' AND id NOT GLOB 'p*[^0-9]*') OR (is_number AND contest_id IN numbered_contests)
);

-- With this migration, the server takes out of each `input` what stands beside its boards. This keeps the text as it was.
ALTER TABLE tests ADD COLUMN uploaded_input TEXT;

-- Whether it was given while windows ran, so that it waits for each contestant's own start.
ALTER TABLE announcements ADD COLUMN delivery TEXT NOT NULL DEFAULT 'at-once';
ALTER TABLE clarifications ADD COLUMN delivery TEXT NOT NULL DEFAULT 'at-once';

UPDATE announcements SET delivery = 'at-own-start'
WHERE time >= (SELECT start_time FROM contests WHERE id = contest_id AND duration IS NOT NULL);
UPDATE clarifications SET delivery = 'at-own-start'
WHERE answer_time >= (SELECT start_time FROM contests WHERE contests.id = contest_id AND duration IS NOT NULL);

-- A problem that is created again goes on from the last revision of its id, even if its contest was deleted too.
CREATE TABLE deleted_problems (
    contest_id TEXT NOT NULL,
    id         TEXT NOT NULL,
    revision   INTEGER NOT NULL,
    PRIMARY KEY (contest_id, id)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER remember_deleted_problem AFTER DELETE ON problems BEGIN
    INSERT INTO deleted_problems VALUES (old.contest_id, old.id, old.revision)
    ON CONFLICT (contest_id, id) DO UPDATE SET revision = excluded.revision;
END;

ALTER TABLE problems DROP COLUMN create_time;

-- The table only let a start skip the rows of archived contests.
DROP TABLE archived_ids;

-- Rosters and uploads are now stored in one commit. The server has moved the waiting participants into their table, and
-- the tests of an upload that never took effect can go.
DROP TABLE roster_steps;

DELETE FROM tests WHERE revision > coalesce(
    (SELECT revision FROM problems WHERE (problems.contest_id, slot) = (tests.contest_id, problem_slot)), 0);

-- The bonus counts to the end that was promised when a window began. Stored windows get the end that their bonus has now.
ALTER TABLE contests ADD COLUMN promised_end INTEGER; -- on a shared clock, if the end has moved since the start
ALTER TABLE participants RENAME COLUMN end_at_start TO bonus_end;

UPDATE participants SET bonus_end = (
    SELECT min(participants.start_time + duration, end_time, bonus_end) FROM contests WHERE contests.id = contest_id
) WHERE start_time IS NOT NULL;

ALTER TABLE tests ADD COLUMN name TEXT NOT NULL DEFAULT ''; -- of its file
ALTER TABLE tests ADD COLUMN earlier_forms BLOB NOT NULL DEFAULT x''; -- StoredEarlierForms
ALTER TABLE problems ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problems ADD COLUMN last_correction BLOB; -- StoredTestChanges

-- The programs of a rejudge that is not applied yet. The judgement's columns are NULL until the program has been run.
CREATE TABLE reruns (
    submission_id INTEGER PRIMARY KEY,
    contest_id    TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    time          INTEGER,
    revision      INTEGER,
    verdict       TEXT,
    passed        INTEGER,
    findings      BLOB -- StoredFindings
) STRICT;

-- Each official's last preview of a rejudge that they have not applied.
CREATE TABLE previews (
    contest_id      TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    actor           TEXT NOT NULL,
    problem_id      TEXT NOT NULL, -- empty for all problems
    id              INTEGER NOT NULL,
    unanswered      TEXT,
    counted_puzzles TEXT,
    PRIMARY KEY (contest_id, actor, problem_id)
) STRICT, WITHOUT ROWID;

-- What an entry's `detail` says, as JSON that a page can put into its own language.
ALTER TABLE audit ADD COLUMN facts TEXT NOT NULL DEFAULT '[]';

-- The announcements, questions and extensions that came with a request id.
CREATE TABLE done_requests (
    contest_id TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    digest     BLOB NOT NULL,
    PRIMARY KEY (contest_id, digest)
) STRICT, WITHOUT ROWID;

-- This adds `withdrawn`.
DROP VIEW report_problems;

CREATE VIEW report_problems AS
SELECT
    contest_id,
    id AS problem_id,
    title,
    kind,
    (SELECT count(*) FROM problems AS other
     WHERE other.contest_id = problems.contest_id AND other.position <= problems.position) AS position,
    revision,
    (SELECT count(*) FROM tests
     WHERE (contest_id, problem_slot, revision) = (problems.contest_id, problems.slot, problems.revision)) AS test_count,
    withdrawn
FROM problems;

-- This adds `elapsed_seconds`, and the verdict `void`.
DROP VIEW report_submissions;

CREATE VIEW report_submissions AS
SELECT
    submissions.id,
    submissions.contest_id,
    participants.id AS participant_id,
    participants.display_name,
    problems.id AS problem_id,
    strftime('%Y-%m-%dT%H:%M:%S', coalesce(stated_time, receive_time) / 1000000, 'unixepoch')
        || printf('.%06dZ', coalesce(stated_time, receive_time) % 1000000) AS submit_time,
    CASE coalesce(
        (SELECT verdict FROM applied_judgements WHERE submission_id = submissions.id ORDER BY id DESC LIMIT 1),
        submissions.verdict
    )
        WHEN 'AC' THEN 'accepted'
        WHEN 'WA' THEN 'wrong-answer'
        WHEN 'INC' THEN 'incomplete'
        WHEN 'MAL' THEN 'malformed'
        WHEN 'TLE' THEN 'time-limit'
        WHEN 'MLE' THEN 'memory-limit'
        WHEN 'RTE' THEN 'runtime-error'
        WHEN 'CE' THEN 'compile-error'
        WHEN 'PEND' THEN 'pending'
        WHEN 'JE' THEN 'judge-error'
        WHEN 'OLE' THEN 'output-limit'
        WHEN 'VOID' THEN 'void'
    END AS verdict,
    practice
        OR coalesce(stated_time, receive_time) NOT BETWEEN contests.start_time AND end_time - 1
        OR (duration IS NOT NULL
            AND (coalesce(stated_time, receive_time) - participants.start_time BETWEEN 0 AND duration + extension - 1) IS NOT 1)
        AS practice,
    language,
    participants.disqualified,
    (coalesce(stated_time, receive_time) - iif(duration IS NULL, contests.start_time, participants.start_time))
        / 1000000.0 AS elapsed_seconds
-- CROSS JOIN fixes the order. With no index on `submissions`, any other would read that table many times.
FROM submissions
CROSS JOIN contests ON contests.id = submissions.contest_id
CROSS JOIN participants ON (participants.contest_id, participants.slot) = (submissions.contest_id, participant_slot)
CROSS JOIN problems ON (problems.contest_id, problems.slot) = (submissions.contest_id, problem_slot)
WHERE NOT EXISTS (SELECT 1 FROM discarded_submissions WHERE last_id >= submissions.id AND contest_id = contests.id);

ALTER TABLE problems ADD COLUMN judging TEXT NOT NULL DEFAULT '{}'; -- JSON
ALTER TABLE tests ADD COLUMN files TEXT NOT NULL DEFAULT 'null'; -- JSON; set if `input` is only the start
ALTER TABLE test_groups ADD COLUMN rule TEXT NOT NULL DEFAULT '{}'; -- JSON

-- What a judgement earns of the groups that it does not pass, as GROUP:BILLIONTHS with commas between.
ALTER TABLE submissions ADD COLUMN parts TEXT;
ALTER TABLE later_judgements ADD COLUMN parts TEXT;
ALTER TABLE reruns ADD COLUMN parts TEXT;

-- The pieces of large tests, checkers and interactors.
CREATE TABLE chunks (
    digest  BLOB NOT NULL PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

CREATE TABLE chunk_uses (
    contest_id   TEXT NOT NULL,
    problem_slot INTEGER NOT NULL,
    digest       BLOB NOT NULL REFERENCES chunks (digest),
    PRIMARY KEY (digest, contest_id, problem_slot),
    FOREIGN KEY (contest_id, problem_slot) REFERENCES problems (contest_id, slot) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The chunks of uploads that may still be under way.
CREATE TABLE fresh_chunks (
    digest     BLOB NOT NULL PRIMARY KEY,
    keep_until INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE accounts (
    username      TEXT NOT NULL PRIMARY KEY,
    display_name  TEXT NOT NULL,
    external_id   TEXT,
    origin        TEXT NOT NULL,
    issuer        TEXT NOT NULL, -- of the password
    password_hash TEXT -- Argon2id, as a PHC string
) STRICT, WITHOUT ROWID;

CREATE TABLE sessions (
    token_hash BLOB NOT NULL PRIMARY KEY, -- SHA-256
    username   TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    end_time   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE INDEX sessions_by_username ON sessions (username);

ALTER TABLE participants ADD COLUMN account TEXT;

CREATE INDEX participants_by_account ON participants (account) WHERE account IS NOT NULL;

-- A juror knows the tokens that they have issued, so those prove nothing in another contest.
ALTER TABLE participants ADD COLUMN token_issuer TEXT NOT NULL DEFAULT 'judge';

UPDATE participants SET token_issuer = 'delegate' WHERE (
    SELECT actor FROM audit_subjects JOIN audit ON audit.id = audit_id
    WHERE audit_subjects.contest_id = participants.contest_id AND participant_id = participants.id
        AND action IN ('CreateParticipants', 'ImportParticipants', 'ResetTokens')
    ORDER BY audit_id DESC LIMIT 1
) != 'admin';

CREATE TABLE named_tokens (
    name       TEXT NOT NULL PRIMARY KEY,
    role       TEXT NOT NULL,
    token_hash BLOB NOT NULL -- SHA-256
) STRICT, WITHOUT ROWID;

CREATE TRIGGER former_named_runners_are_remembered AFTER DELETE ON named_tokens WHEN old.role = 'runner' BEGIN
    INSERT INTO former_runners VALUES ('runner:' || old.name, (SELECT coalesce(max(id), 0) FROM checks))
    ON CONFLICT (caller) DO UPDATE SET last_check = excluded.last_check;
END;

CREATE TABLE seasons (
    id       TEXT NOT NULL PRIMARY KEY,
    title    TEXT NOT NULL,
    best     INTEGER,
    scale_to INTEGER
) STRICT, WITHOUT ROWID;

CREATE TABLE season_rounds (
    season_id  TEXT NOT NULL REFERENCES seasons ON DELETE CASCADE,
    position   INTEGER NOT NULL,
    contest_id TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    PRIMARY KEY (season_id, position)
) STRICT, WITHOUT ROWID;

-- Counts the edits that belong to no contest.
ALTER TABLE used_ids ADD COLUMN server_edits INTEGER NOT NULL DEFAULT 0;

-- The verdicts that one commit has changed, for the stream of events.
CREATE TABLE changed_verdicts (
    id               INTEGER PRIMARY KEY,
    contest_id       TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    time             INTEGER NOT NULL,
    after_submission INTEGER NOT NULL,
    for_contestants  TEXT NOT NULL, -- JSON: the submissions' ids
    for_jury_only    TEXT NOT NULL  -- JSON
) STRICT;

CREATE INDEX changed_verdicts_by_contest ON changed_verdicts (contest_id);

-- What the file system called this file at the last start. Another value at a start shows that this is a copy.
ALTER TABLE used_ids ADD COLUMN file_identity TEXT;

CREATE TABLE restores (
    time      INTEGER NOT NULL,
    copy_time INTEGER NOT NULL -- of the last thing that the copy held
) STRICT;
