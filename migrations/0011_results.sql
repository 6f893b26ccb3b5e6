-- +goose Up

-- Points are NULL unless the problem gives them, and max_points also if it has no bound.
ALTER TABLE attempt_judgements ADD COLUMN points REAL;
ALTER TABLE attempt_judgements ADD COLUMN max_points REAL;

-- More of the copy of the judgement that stands.
ALTER TABLE attempts ADD COLUMN points REAL;
ALTER TABLE attempts ADD COLUMN max_points REAL;
ALTER TABLE attempts ADD COLUMN version INTEGER NOT NULL DEFAULT 0;
-- Whether a later judgement is a judge error, which left the old verdict standing.
ALTER TABLE attempts ADD COLUMN rejudge_failed INTEGER NOT NULL DEFAULT 0;

UPDATE attempts SET (version, rejudge_failed) = (
    SELECT coalesce(max(version) FILTER (WHERE number = attempts.judgement), 0), max(number) > attempts.judgement
    FROM attempt_judgements WHERE attempt_id = attempts.id)
WHERE judgement > 0 AND id IN (SELECT attempt_id FROM attempt_judgements);

DROP INDEX attempts_for_standings;
CREATE INDEX attempts_for_standings ON attempts (problem, owner_id, created_at, verdict, points, max_points, version, rejudge_failed, failed_test, mistake);

-- A hash of the source without its spacing and comments. It is NULL for an older
-- attempt, until the server has worked it out.
ALTER TABLE attempts ADD COLUMN fingerprint BLOB;
CREATE INDEX attempts_by_fingerprint ON attempts (fingerprint, problem, owner_id);

-- Set while a job runs. If it is set when the server starts, the job may be what killed it.
ALTER TABLE attempt_jobs ADD COLUMN running INTEGER NOT NULL DEFAULT 0;

-- The attempts with a comment that a person has not seen.
CREATE TABLE unread_comments (
    reader_id  INTEGER NOT NULL,
    attempt_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    PRIMARY KEY (reader_id, attempt_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX unread_comments_by_attempt ON unread_comments (attempt_id);

-- An admin's request to judge many attempts again.
CREATE TABLE rejudges (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at INTEGER NOT NULL,
    title      TEXT NOT NULL -- of the problem or the assignment
) STRICT;

CREATE TABLE rejudged_attempts (
    rejudge_id INTEGER NOT NULL REFERENCES rejudges,
    attempt_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    judgement  INTEGER NOT NULL, -- the one that stood before, or 0
    PRIMARY KEY (rejudge_id, attempt_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX rejudged_attempts_by_attempt ON rejudged_attempts (attempt_id);

-- What an admin has set for a problem, built-in or packaged. It outlives versions.
CREATE TABLE problem_settings (
    problem        TEXT PRIMARY KEY, -- a slug
    tests_open     INTEGER NOT NULL DEFAULT 0,
    editorial      TEXT NOT NULL DEFAULT '', -- Markdown, as it was typed
    editorial_html TEXT NOT NULL DEFAULT ''
) STRICT, WITHOUT ROWID;

-- For a package that states no time limit: the one that was derived from its accepted
-- programs, in milliseconds, and how. The first to be stored stays.
ALTER TABLE problem_versions ADD COLUMN derived_limit INTEGER NOT NULL DEFAULT 0;
ALTER TABLE problem_versions ADD COLUMN limit_origin TEXT NOT NULL DEFAULT '';

-- Reports had a validator's message for the judges where students could read it.
UPDATE attempt_judgements SET report = replace(report,
    '"message":"The problem''s validator says: ',
    '"message":"The problem''s validator rejects the output.","judge_message":"')
WHERE instr(report, '"message":"The problem''s validator says: ');
