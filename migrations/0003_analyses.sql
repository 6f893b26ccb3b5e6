-- +goose Up

-- Searches, once for each board. A pending row outlives a restart.
CREATE TABLE analyses (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    board_id INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    game     BLOB NOT NULL,    -- a person's game to review; empty for the board's own search
    state    TEXT NOT NULL CHECK (state IN ('pending', 'done', 'cancelled', 'failed')),
    priority INTEGER NOT NULL, -- the lowest runs first
    attempt  INTEGER NOT NULL, -- raised when a cancelled or failed search is asked for again
    finding  TEXT NOT NULL,    -- JSON, or empty
    error    TEXT NOT NULL,

    -- What exports and lists show of the finding.
    best_moves INTEGER,
    proved     INTEGER,
    solutions  TEXT,

    UNIQUE (board_id, game)
) STRICT;

CREATE INDEX analyses_pending ON analyses (priority, id) WHERE state = 'pending';
