ALTER TABLE participants ADD COLUMN attributes TEXT NOT NULL DEFAULT '{}'; -- a JSON object
ALTER TABLE contests ADD COLUMN public_attributes TEXT NOT NULL DEFAULT '[]'; -- a JSON array

CREATE TABLE clarifications (
    id               INTEGER PRIMARY KEY,
    contest_id       TEXT NOT NULL REFERENCES contests ON DELETE CASCADE,
    participant_slot INTEGER NOT NULL,
    participant_id   TEXT NOT NULL, -- it outlasts the participant
    number           INTEGER NOT NULL, -- among the questions under this participant's id
    problem_id       TEXT,
    ask_time         INTEGER NOT NULL,
    question         TEXT NOT NULL,
    answer_time      INTEGER,
    answer           TEXT,
    answered_by      TEXT,
    public_number    INTEGER, -- among the answers to everybody, if it is one
    UNIQUE (contest_id, participant_id, number)
) STRICT;

ALTER TABLE audit ADD COLUMN actor TEXT NOT NULL DEFAULT 'admin'; -- or a juror's id

CREATE INDEX audit_by_contest ON audit (contest_id);

-- The participants whom each entry has added, changed or deleted.
CREATE TABLE audit_subjects (
    contest_id     TEXT NOT NULL,
    participant_id TEXT NOT NULL,
    audit_id       INTEGER NOT NULL,
    PRIMARY KEY (contest_id, participant_id, audit_id)
) STRICT, WITHOUT ROWID;

-- Format 1 names them only in the detail: one id at its start, or a list of up to twenty. No id needs escaping in JSON.
INSERT INTO audit_subjects (contest_id, participant_id, audit_id)
SELECT contest_id, substr(value, 1, instr(value || ' ', ' ') - 1), audit.id
FROM audit, json_each(CASE
    WHEN action IN ('CreateParticipants', 'ResetTokens') THEN '["' || replace(detail, ', ', '","') || '"]'
    WHEN action IN ('UpdateParticipant', 'DeleteParticipant') THEN json_array(detail)
    ELSE '[]'
END);

CREATE INDEX checks_by_time ON checks (time);
CREATE INDEX checks_by_caller_and_time ON checks (caller, time);

ALTER TABLE contests ADD COLUMN archived INTEGER NOT NULL DEFAULT 0;

-- Long runs of ids in which no open contest has a submission. A start does not read them.
CREATE TABLE archived_ids (
    first_id INTEGER PRIMARY KEY,
    last_id  INTEGER NOT NULL
) STRICT;

-- The highest ids there were at the last deletion, so that none is given again.
CREATE TABLE used_ids (
    id              INTEGER PRIMARY KEY CHECK (id = 1),
    last_submission INTEGER NOT NULL,
    last_check      INTEGER NOT NULL
) STRICT;

INSERT INTO used_ids VALUES (1, 0, 0);
