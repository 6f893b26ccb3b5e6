-- +goose Up

-- Finished games that people played and saved.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    board_id   INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    problem    TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    name       TEXT NOT NULL,
    owner_id   INTEGER NOT NULL, -- the account that saved it, or 0
    length     INTEGER NOT NULL,
    moves      BLOB NOT NULL,    -- a byte a move
    UNIQUE (board_id, name, moves)
) STRICT;

CREATE INDEX games_by_board ON games (board_id, length, id);
CREATE INDEX games_by_problem ON games (problem, id);
