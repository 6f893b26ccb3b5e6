-- +goose Up

-- A solver's games on the boards of a submission, kept under a name. A run never
-- changes, and goes when its submission does.
CREATE TABLE runs (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    digest        BLOB NOT NULL,    -- of its owner, name, start, time and games
    created_at    INTEGER NOT NULL,
    name          TEXT NOT NULL,
    submitter     TEXT NOT NULL,
    owner_id      INTEGER NOT NULL, -- the account that sent it, or 0
    start         TEXT NOT NULL,    -- corner, centre or ROW,COL
    unfinished    INTEGER NOT NULL, -- these two repeat the totals, to rank by
    moves         INTEGER NOT NULL,
    totals        TEXT NOT NULL,    -- JSON
    UNIQUE (submission_id, digest)
) STRICT;

CREATE INDEX runs_ranked ON runs (submission_id, unfinished, moves, id);

CREATE TABLE run_games (
    run_id      INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    number      INTEGER NOT NULL, -- of the submission's case
    place       INTEGER NOT NULL, -- among the run's games, from 1 for the worst
    board_id    INTEGER NOT NULL, -- which lasts as long as the submission
    game        TEXT NOT NULL,    -- a character a move
    best_game   TEXT NOT NULL,
    lower_bound INTEGER NOT NULL,
    finished    INTEGER NOT NULL,
    remark      TEXT NOT NULL,
    PRIMARY KEY (run_id, number)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX run_games_worst_first ON run_games (run_id, place);
