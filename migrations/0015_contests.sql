-- +goose Up

-- A contest is an assignment with a ranking. It ends where an assignment turns late:
-- one minute after due_at.
ALTER TABLE assignments ADD COLUMN ranking TEXT NOT NULL DEFAULT '' CHECK (ranking IN ('', 'icpc', 'ioi'));
ALTER TABLE assignments ADD COLUMN penalty_minutes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN freeze INTEGER NOT NULL DEFAULT 0; -- how long before the end
ALTER TABLE assignments ADD COLUMN public_scoreboard INTEGER NOT NULL DEFAULT 0;
ALTER TABLE assignments ADD COLUMN unfrozen_at INTEGER NOT NULL DEFAULT 0;

CREATE INDEX contests_by_opening ON assignments (opens_at) WHERE ranking != '';

-- These two views alone decide which verdicts a freeze hides. A contest whose end is
-- moved past its unfreezing is frozen again.
CREATE VIEW freezes AS
SELECT id AS assignment_id, due_at + 60000000 - freeze AS starts_at, due_at + 60000000 AS ends_at
FROM assignments WHERE freeze > 0 AND unfrozen_at < due_at + 60000000;

CREATE VIEW frozen_attempts AS
SELECT f.assignment_id, p.problem, t.id AS attempt_id
FROM assignment_problems p
CROSS JOIN freezes f ON f.assignment_id = p.assignment_id
CROSS JOIN attempts t ON t.problem = p.problem AND t.created_at >= f.starts_at AND t.created_at < f.ends_at
WHERE EXISTS (SELECT 1 FROM assignment_members m WHERE m.assignment_id = f.assignment_id AND m.user_id = t.owner_id);

-- Announcements, which have no question, and questions.
CREATE TABLE contest_messages (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    author_id     INTEGER NOT NULL,
    subject       TEXT NOT NULL,    -- a problem's label and name, or empty
    question      TEXT NOT NULL,
    answer        TEXT NOT NULL,
    public        INTEGER NOT NULL,
    changed_at    INTEGER NOT NULL  -- when it was sent, or last answered
) STRICT;

CREATE INDEX contest_messages_in_order ON contest_messages (assignment_id, changed_at);

-- A person's own run through a past contest. Its attempts are ordinary ones.
CREATE TABLE sittings (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL, -- an account, or 0 in an archive that has none
    starts_at     INTEGER NOT NULL,
    for_group     INTEGER NOT NULL, -- whether an admin set it
    PRIMARY KEY (assignment_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX sittings_by_user ON sittings (user_id);

-- The sittings of accounts, with the times of a row of assignment_members.
CREATE VIEW sitting_members AS
SELECT s.assignment_id, s.user_id, s.starts_at AS opens_at, s.starts_at + a.due_at - a.opens_at AS due_at
FROM sittings s CROSS JOIN assignments a ON a.id = s.assignment_id WHERE s.user_id != 0;

-- A contest that was held elsewhere is an assignment with no people, and these rows.
CREATE TABLE imported_contests (
    assignment_id INTEGER PRIMARY KEY REFERENCES assignments ON DELETE CASCADE,
    identity      TEXT NOT NULL UNIQUE, -- its own id and its start
    digest        TEXT NOT NULL,        -- of what is stored, to tell whether it changed
    events        INTEGER NOT NULL,     -- in its files; with verdicts, tells a lesser copy
    verdicts      INTEGER NOT NULL,
    known         INTEGER NOT NULL      -- how much of its duration the files told
) STRICT;

-- The row of assignment_problems with the same position, if any, names the archive's problem.
CREATE TABLE imported_problems (
    assignment_id INTEGER NOT NULL REFERENCES imported_contests ON DELETE CASCADE,
    position      INTEGER NOT NULL, -- from 0
    own_id        TEXT NOT NULL,
    label         TEXT NOT NULL,
    name          TEXT NOT NULL,
    max_points    REAL NOT NULL,
    PRIMARY KEY (assignment_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE imported_teams (
    assignment_id INTEGER NOT NULL REFERENCES imported_contests ON DELETE CASCADE,
    position      INTEGER NOT NULL, -- from 0, by name
    own_id        TEXT NOT NULL,
    name          TEXT NOT NULL,
    organization  TEXT NOT NULL,
    PRIMARY KEY (assignment_id, position)
) STRICT, WITHOUT ROWID;

CREATE TABLE imported_attempts (
    assignment_id INTEGER NOT NULL REFERENCES imported_contests ON DELETE CASCADE,
    position      INTEGER NOT NULL, -- from 0, oldest first
    team          INTEGER NOT NULL, -- a position
    problem       INTEGER NOT NULL, -- a position
    sent_after    INTEGER NOT NULL, -- the start
    verdict       INTEGER NOT NULL, -- 0 pending, 1 accepted, 2 rejected, 3 rejected with no penalty
    points        REAL NOT NULL,
    PRIMARY KEY (assignment_id, position)
) STRICT, WITHOUT ROWID;
