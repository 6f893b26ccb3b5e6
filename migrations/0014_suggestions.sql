-- +goose Up

-- Whether its people may ask for an edit that mends their program before the due time.
ALTER TABLE assignments ADD COLUMN allow_suggestions INTEGER NOT NULL DEFAULT 0;

-- A job may also be the search for such an edit. SQLite cannot alter a CHECK.
CREATE TABLE new_attempt_jobs (
    attempt_id INTEGER PRIMARY KEY REFERENCES attempts,
    step       TEXT NOT NULL CHECK (step IN ('verdict', 'explanation', 'suggestion')),
    rejudge    INTEGER NOT NULL, -- these come after all others
    owner_id   INTEGER NOT NULL,
    turn       INTEGER NOT NULL, -- a person has one job in each turn
    try        INTEGER NOT NULL, -- new each time that the job is to run
    failures   INTEGER NOT NULL, -- of ours, so far
    not_before INTEGER NOT NULL, -- the end of the pause after a failure
    running    INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO new_attempt_jobs SELECT * FROM attempt_jobs;
DROP TABLE attempt_jobs;
ALTER TABLE new_attempt_jobs RENAME TO attempt_jobs;

CREATE INDEX attempt_jobs_in_order ON attempt_jobs (step, rejudge, turn);
CREATE INDEX attempt_jobs_by_owner ON attempt_jobs (owner_id, step, rejudge, turn);
