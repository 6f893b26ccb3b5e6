-- +goose Up

-- Searches, once for each board and game. A pending row outlives a restart.
CREATE TABLE analyses (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    game     BLOB NOT NULL,    -- a person's game to review; empty for the board's own search
    state    TEXT NOT NULL CHECK (state IN ('pending', 'done', 'cancelled', 'failed')),
    priority INTEGER NOT NULL, -- the lowest runs first
    -- When it was last asked for afresh. Unlike a count, a time is never used
    -- twice, even by an archive that was restored from a backup.
    attempt  INTEGER NOT NULL,
    error    TEXT NOT NULL DEFAULT '',

    -- What exports and lists show of the finding.
    best_moves INTEGER,
    proved     INTEGER CHECK ((proved IS NOT NULL) = (state = 'done')),
    solutions  TEXT,

    finding TEXT NOT NULL DEFAULT '', -- JSON, once an attempt has been done

    UNIQUE (board_id, game)
) STRICT;

CREATE INDEX analyses_pending ON analyses (priority, attempt, id) WHERE state = 'pending';
CREATE INDEX analyses_failed ON analyses (attempt) WHERE state = 'failed';
