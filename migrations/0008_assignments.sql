-- +goose Up

-- An attempt names no assignment. It counts for one if its owner and its problem
-- are the assignment's, and it came after the opening time.
CREATE TABLE assignments (
    id                INTEGER PRIMARY KEY AUTOINCREMENT,
    title             TEXT NOT NULL,
    opens_at          INTEGER NOT NULL,
    due_at            INTEGER NOT NULL,
    hold_explanations INTEGER NOT NULL, -- until the due time
    share_standings   INTEGER NOT NULL  -- with its people
) STRICT;

CREATE TABLE assignment_problems (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    position      INTEGER NOT NULL,
    problem       TEXT NOT NULL, -- a slug, built-in or packaged
    PRIMARY KEY (assignment_id, position)
) STRICT, WITHOUT ROWID;

CREATE INDEX assignment_problems_by_problem ON assignment_problems (problem);

CREATE TABLE assignment_people (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL REFERENCES users,
    extended_to   INTEGER NOT NULL, -- their own due time, or 0
    PRIMARY KEY (assignment_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX assignment_people_by_user ON assignment_people (user_id);

-- When a hidden problem appears by itself, because an assignment opens. NULL for never.
ALTER TABLE problems ADD COLUMN shown_from INTEGER;
