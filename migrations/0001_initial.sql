-- Times are microseconds since 1970 in UTC. A blob marked Stored... holds the protobuf message of that
-- name in src/store/blobs.

PRAGMA application_id = 1397048394; -- "SEDJ"

CREATE TABLE contests (
    id              TEXT PRIMARY KEY,
    title           TEXT NOT NULL,
    start_time      INTEGER NOT NULL,
    end_time        INTEGER NOT NULL,
    freeze_time     INTEGER,
    scoring         TEXT NOT NULL,
    penalty_minutes INTEGER NOT NULL,
    visibility      TEXT NOT NULL,
    unfrozen        INTEGER NOT NULL,
    -- Admins' actions so far, and those that the public could notice: part of a leaderboard's version.
    edits           INTEGER NOT NULL DEFAULT 0,
    public_edits    INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE problems (
    contest_id      TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    slot            INTEGER NOT NULL,
    id              TEXT NOT NULL,
    title           TEXT NOT NULL,
    kind            TEXT NOT NULL,
    statement       TEXT NOT NULL,
    points          INTEGER,
    time_limit_ms   INTEGER NOT NULL,
    memory_limit_mb INTEGER NOT NULL,
    max_tries       INTEGER,
    feedback        TEXT NOT NULL,
    secret          BLOB, -- of personal puzzles
    revision        INTEGER NOT NULL,
    PRIMARY KEY (contest_id, slot),
    UNIQUE (contest_id, id)
) STRICT;

CREATE TABLE test_groups (
    contest_id   TEXT NOT NULL,
    problem_slot INTEGER NOT NULL,
    revision     INTEGER NOT NULL,
    position     INTEGER NOT NULL, -- its bit in `passed`
    name         TEXT NOT NULL,
    points       INTEGER,
    PRIMARY KEY (contest_id, problem_slot, revision, position),
    FOREIGN KEY (contest_id, problem_slot) REFERENCES problems ON DELETE CASCADE
) STRICT;

CREATE TABLE tests (
    contest_id     TEXT NOT NULL,
    problem_slot   INTEGER NOT NULL,
    revision       INTEGER NOT NULL,
    number         INTEGER NOT NULL,
    input          TEXT NOT NULL,
    visibility     TEXT NOT NULL,
    group_position INTEGER,
    read_options   BLOB NOT NULL, -- StoredReadOptions
    -- The input as it was read, so that no later reader can change a test.
    question       BLOB NOT NULL, -- StoredQuestion
    answer_key     BLOB NOT NULL, -- StoredKey
    PRIMARY KEY (contest_id, problem_slot, revision, number),
    FOREIGN KEY (contest_id, problem_slot) REFERENCES problems ON DELETE CASCADE
) STRICT;

CREATE TABLE participants (
    contest_id   TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    slot         INTEGER NOT NULL,
    id           TEXT NOT NULL,
    display_name TEXT NOT NULL,
    role         TEXT NOT NULL,
    disqualified INTEGER NOT NULL,
    token_hash   BLOB NOT NULL, -- SHA-256
    PRIMARY KEY (contest_id, slot),
    UNIQUE (contest_id, id)
) STRICT, WITHOUT ROWID;

-- No slot is used again, as submissions may name a deleted runner's.
CREATE TABLE deleted_participants (
    contest_id TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    slot       INTEGER NOT NULL,
    id         TEXT NOT NULL,
    PRIMARY KEY (contest_id, slot)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER deleted_participants_are_remembered AFTER DELETE ON participants
WHEN EXISTS (SELECT 1 FROM contests WHERE id = old.contest_id)
BEGIN INSERT INTO deleted_participants VALUES (old.contest_id, old.slot, old.id); END;

-- A submission and its first judgement are one row, and the table has no index: the server keeps its
-- own in memory, so that a commit only appends. Without one, foreign keys would scan the table for
-- each deleted participant; the writer checks those references itself.
CREATE TABLE submissions (
    id               INTEGER PRIMARY KEY,
    contest_id       TEXT NOT NULL,
    participant_slot INTEGER NOT NULL,
    problem_slot     INTEGER NOT NULL,
    receive_time     INTEGER NOT NULL,
    stated_time      INTEGER, -- if set, it counts from here
    practice         INTEGER NOT NULL,
    verdict          TEXT NOT NULL,
    passed           INTEGER NOT NULL, -- a bit for each group
    request_key      INTEGER,
    request_id       TEXT,
    submitter_slot   INTEGER, -- NULL for the admin
    revision         INTEGER NOT NULL,
    work             BLOB NOT NULL, -- StoredWork
    findings         BLOB NOT NULL -- StoredFindings
) STRICT;

CREATE TABLE later_judgements (
    id            INTEGER PRIMARY KEY,
    submission_id INTEGER NOT NULL REFERENCES submissions,
    time          INTEGER NOT NULL,
    revision      INTEGER NOT NULL,
    verdict       TEXT NOT NULL,
    passed        INTEGER NOT NULL,
    findings      BLOB NOT NULL -- StoredFindings
) STRICT;

CREATE INDEX later_judgements_by_submission ON later_judgements (submission_id);

CREATE TABLE announcements (
    contest_id TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    number     INTEGER NOT NULL,
    time       INTEGER NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (contest_id, number)
) STRICT;

CREATE TABLE checks (
    id          INTEGER PRIMARY KEY,
    checker     TEXT NOT NULL,
    time        INTEGER NOT NULL,
    caller      TEXT NOT NULL,
    board_count INTEGER NOT NULL,
    ok_count    INTEGER NOT NULL,
    sum         INTEGER,
    boards      BLOB NOT NULL -- StoredBoards
) STRICT;

CREATE INDEX checks_by_caller ON checks (caller);

-- It outlives the contest that it speaks of.
CREATE TABLE audit (
    id         INTEGER PRIMARY KEY,
    time       INTEGER NOT NULL,
    contest_id TEXT NOT NULL,
    action     TEXT NOT NULL,
    detail     TEXT NOT NULL
) STRICT;

-- The time that the server had reached when these were the last submission and audit entry. Only later
-- rows can raise it, so `serve --reset-clock` can lower it. `padding` tests for room on the disk.
CREATE TABLE clock (
    id              INTEGER PRIMARY KEY CHECK (id = 1),
    time            INTEGER NOT NULL,
    last_submission INTEGER NOT NULL,
    last_audit      INTEGER NOT NULL,
    padding         BLOB
) STRICT;

INSERT INTO clock VALUES (1, 0, 0, 0, NULL);

CREATE TRIGGER submissions_never_change BEFORE UPDATE ON submissions
BEGIN SELECT RAISE(ABORT, 'submissions never change'); END;

CREATE TRIGGER judgements_never_change BEFORE UPDATE ON later_judgements
BEGIN SELECT RAISE(ABORT, 'judgements never change'); END;

CREATE TRIGGER audit_never_changes BEFORE UPDATE ON audit
BEGIN SELECT RAISE(ABORT, 'the audit log never changes'); END;
