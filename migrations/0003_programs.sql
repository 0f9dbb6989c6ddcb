-- A program is a row of `submissions` whose verdict is PEND. What a runner makes of it is a later judgement.
-- Each such judgement also counts among its contest's `edits`, so that the leaderboard's version grows.

ALTER TABLE submissions ADD COLUMN language TEXT; -- of a program

ALTER TABLE problems ADD COLUMN programs BLOB NOT NULL DEFAULT x''; -- StoredProgramSettings

ALTER TABLE problems ADD COLUMN wording TEXT NOT NULL DEFAULT 'lenient';
