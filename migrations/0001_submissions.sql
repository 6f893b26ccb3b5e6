-- +goose Up

-- "CArc": tells an archive from another program's database.
PRAGMA application_id = 0x43417263;

-- Times are microseconds since 1970, in UTC. Hashes are SHA-256.

-- Uploaded bytes, exactly as they came, once for each content.
CREATE TABLE files (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    hash BLOB NOT NULL UNIQUE,
    size INTEGER NOT NULL
) STRICT;

-- A file is kept in pieces, so that it can be read without holding all of it.
CREATE TABLE chunks (
    file_id INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    data    BLOB NOT NULL,
    UNIQUE (file_id, number)
) STRICT;

-- One case in the contest's exact format, once for each content. Saved games
-- and searches belong to a board, wherever it was uploaded.
CREATE TABLE boards (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    hash    BLOB NOT NULL UNIQUE, -- of problem and text
    uses    INTEGER NOT NULL,     -- rows of cases that name it
    problem TEXT NOT NULL,
    text    TEXT NOT NULL
) STRICT;

-- What a solver made of an input. Equal results are stored once, so an input
-- uploaded again, or rejudged to the same end, adds no cases.
CREATE TABLE results (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    digest     BLOB NOT NULL UNIQUE, -- of everything else here and in its cases
    version    INTEGER NOT NULL,     -- the solver's
    verdict    TEXT NOT NULL,
    case_count INTEGER NOT NULL,
    summary    TEXT NOT NULL,
    notes      TEXT NOT NULL,        -- one a line
    error      TEXT NOT NULL,        -- JSON for a malformed input, else empty
    tallies    TEXT NOT NULL         -- JSON: what its cases add to totals
) STRICT;

CREATE TABLE cases (
    result_id INTEGER NOT NULL,
    number    INTEGER NOT NULL, -- from 1
    board_id  INTEGER NOT NULL,
    verdict   TEXT NOT NULL,
    summary   TEXT NOT NULL,
    output    TEXT NOT NULL,
    width     INTEGER NOT NULL,
    height    INTEGER NOT NULL,
    trace     BLOB,             -- a byte a move; NULL if the case is no game
    faults    TEXT NOT NULL,    -- their kinds, between spaces
    PRIMARY KEY (result_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE submissions (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Unique, so that it is at once the order of the history, the cursor of its
    -- pages and the key of the search index.
    created_at  INTEGER NOT NULL UNIQUE,
    uid         BLOB NOT NULL UNIQUE, -- the same in every archive that imports it
    request_key BLOB,                 -- from an Idempotency-Key
    problem     TEXT NOT NULL,
    name        TEXT NOT NULL,
    submitter   TEXT NOT NULL,
    owner_id    INTEGER NOT NULL,     -- the account that uploaded it, or 0
    note        TEXT NOT NULL,
    strict      INTEGER NOT NULL,
    format      TEXT NOT NULL,        -- as the submitter named it, or empty
    input_id    INTEGER NOT NULL,
    answer_id   INTEGER NOT NULL,     -- the file of a program's output, or 0

    -- The labels that people put on it.
    tags        TEXT NOT NULL,        -- between commas
    hidden      INTEGER NOT NULL,

    -- A copy of its newest judgement.
    result_id   INTEGER NOT NULL,
    answer      TEXT NOT NULL
) STRICT;

CREATE INDEX submissions_by_input ON submissions (input_id, problem, hidden, created_at);
CREATE INDEX submissions_by_answer ON submissions (answer_id) WHERE answer_id > 0;
CREATE UNIQUE INDEX submissions_by_request ON submissions (request_key) WHERE request_key IS NOT NULL;

CREATE TABLE judgements (
    submission_id INTEGER NOT NULL,
    number        INTEGER NOT NULL, -- from 1; the highest is current
    created_at    INTEGER NOT NULL,
    result_id     INTEGER NOT NULL,
    answer        TEXT NOT NULL,
    PRIMARY KEY (submission_id, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX judgements_by_result ON judgements (result_id);

-- An inverted index of every filter, keyed by minus submissions.created_at. Any mix
-- of filters is one intersection, read in the history's order: see store/index.go.
CREATE VIRTUAL TABLE search USING fts5 (
    terms, content = '', contentless_delete = 1, detail = none, tokenize = ascii
);

-- Counts over the submissions that are not hidden, kept in the transaction that
-- changes them.
CREATE TABLE totals (
    problem TEXT NOT NULL,
    kind    TEXT NOT NULL,
    key     TEXT NOT NULL,
    count   INTEGER NOT NULL,
    PRIMARY KEY (problem, kind, key)
) STRICT, WITHOUT ROWID;
