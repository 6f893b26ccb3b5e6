-- +goose Up

-- A stress test that someone asked for, with no problem of the archive behind it.
CREATE TABLE hunts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at INTEGER NOT NULL,
    owner_id   INTEGER NOT NULL, -- the account that sent it, or 0
    name       TEXT NOT NULL,    -- of the program's file

    try        INTEGER NOT NULL,           -- new each time that it is to run
    running    INTEGER NOT NULL DEFAULT 0,
    failures   INTEGER NOT NULL DEFAULT 0, -- of ours, so far
    not_before INTEGER NOT NULL DEFAULT 0, -- the end of the pause after a failure

    verdict    TEXT NOT NULL DEFAULT '',   -- empty until it is done
    result     TEXT NOT NULL DEFAULT '{}', -- JSON: the report, and the rules in use
    request    TEXT NOT NULL               -- JSON: the programs, samples and rules
) STRICT;

CREATE INDEX hunts_by_owner ON hunts (owner_id);
CREATE INDEX hunts_pending ON hunts (id) WHERE verdict = '';
