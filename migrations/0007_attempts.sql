-- +goose Up

-- Programs' sources, exactly as they came, once for each content.
CREATE TABLE sources (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,
    data BLOB NOT NULL
) STRICT;

CREATE TABLE attempts (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at  INTEGER NOT NULL,
    owner_id    INTEGER NOT NULL, -- the account that sent it, or 0
    problem     TEXT NOT NULL,    -- a slug, built-in or packaged
    name        TEXT NOT NULL,    -- of the file
    language    TEXT NOT NULL,
    source_id   INTEGER NOT NULL REFERENCES sources,
    request_key BLOB,             -- from an Idempotency-Key

    -- A copy of the judgement that stands. Until there is one, its number is 0
    -- and the verdict is empty.
    judgement   INTEGER NOT NULL DEFAULT 0,
    verdict     TEXT NOT NULL DEFAULT '',
    cpu_ms      INTEGER NOT NULL DEFAULT 0, -- of the slowest test
    memory_kb   INTEGER NOT NULL DEFAULT 0,
    failed_test TEXT NOT NULL DEFAULT '',   -- the first
    mistake     TEXT NOT NULL DEFAULT ''    -- may be drawn from secret tests
) STRICT;

CREATE INDEX attempts_by_owner ON attempts (owner_id);
CREATE INDEX attempts_by_problem ON attempts (problem);
CREATE INDEX attempts_by_source ON attempts (source_id);
CREATE UNIQUE INDEX attempts_by_request ON attempts (request_key) WHERE request_key IS NOT NULL;
-- It holds all that a table of people against problems reads.
CREATE INDEX attempts_for_standings ON attempts (problem, owner_id, created_at, verdict, failed_test, mistake);

-- A judgement is appended with its verdict. Its explanation joins the report later.
CREATE TABLE attempt_judgements (
    attempt_id INTEGER NOT NULL REFERENCES attempts,
    number     INTEGER NOT NULL, -- from 1
    created_at INTEGER NOT NULL,
    version    INTEGER NOT NULL, -- of the package, or of the built-in solver
    verdict    TEXT NOT NULL,
    report     TEXT NOT NULL,    -- JSON, with all that secret tests showed
    UNIQUE (attempt_id, number)
) STRICT;

-- The step that each unfinished attempt waits for.
CREATE TABLE attempt_jobs (
    attempt_id INTEGER PRIMARY KEY REFERENCES attempts,
    step       TEXT NOT NULL CHECK (step IN ('verdict', 'explanation')),
    rejudge    INTEGER NOT NULL, -- these come after all others
    owner_id   INTEGER NOT NULL,
    turn       INTEGER NOT NULL, -- a person has one job in each turn
    try        INTEGER NOT NULL, -- new each time that the job is to run
    failures   INTEGER NOT NULL, -- of ours, so far
    not_before INTEGER NOT NULL  -- the end of the pause after a failure
) STRICT;

CREATE INDEX attempt_jobs_in_order ON attempt_jobs (step, rejudge, turn);
CREATE INDEX attempt_jobs_by_owner ON attempt_jobs (owner_id, step, rejudge, turn);

CREATE TABLE attempt_comments (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    attempt_id INTEGER NOT NULL REFERENCES attempts,
    created_at INTEGER NOT NULL,
    author_id  INTEGER NOT NULL,
    text       TEXT NOT NULL
) STRICT;

CREATE INDEX attempt_comments_by_attempt ON attempt_comments (attempt_id);

-- One person's judged attempts at one problem, kept in the transaction that
-- changes them. A judge error is not counted.
CREATE TABLE attempt_totals (
    problem    TEXT NOT NULL,
    owner_id   INTEGER NOT NULL,
    attempts   INTEGER NOT NULL,
    accepted   INTEGER NOT NULL,
    fastest_ms INTEGER, -- NULL if none was accepted
    fastest_id INTEGER,
    PRIMARY KEY (problem, owner_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX attempt_totals_by_speed ON attempt_totals (problem, fastest_ms, fastest_id) WHERE fastest_id IS NOT NULL;

-- The built-in problems draw some secret tests from this seed, which no other
-- archive has.
CREATE TABLE private_seed (
    id   INTEGER PRIMARY KEY CHECK (id = 1),
    seed BLOB NOT NULL CHECK (length(seed) = 32)
) STRICT;

INSERT INTO private_seed VALUES (1, randomblob(32));
