-- +goose Up

-- What the school's roster says of an account. Each value is text, and may be empty.
CREATE TABLE roster (
    user_id   INTEGER PRIMARY KEY REFERENCES users,
    full_name TEXT NOT NULL,
    number    TEXT NOT NULL, -- the student number
    login     TEXT NOT NULL,
    email     TEXT NOT NULL,
    canvas_id TEXT NOT NULL,
    section   TEXT NOT NULL
) STRICT;

CREATE TABLE user_groups (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    name     TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE -- the name, whatever its case
) STRICT;

CREATE TABLE group_members (
    group_id INTEGER NOT NULL REFERENCES user_groups ON DELETE CASCADE,
    user_id  INTEGER NOT NULL REFERENCES users,
    PRIMARY KEY (group_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX group_members_by_user ON group_members (user_id);

ALTER TABLE assignments ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;       -- counts its saves
ALTER TABLE assignments ADD COLUMN zone TEXT NOT NULL DEFAULT '';             -- that its times were given in
ALTER TABLE assignments ADD COLUMN hide_problems INTEGER NOT NULL DEFAULT 0;  -- until it opens
ALTER TABLE assignments ADD COLUMN late_penalty INTEGER NOT NULL DEFAULT 100; -- percent, for each day begun

CREATE INDEX assignments_by_opening ON assignments (opens_at);

ALTER TABLE assignment_problems ADD COLUMN points INTEGER NOT NULL DEFAULT 100;
-- Whether the assignment leaves a hidden problem hidden, even from its own people.
ALTER TABLE assignment_problems ADD COLUMN withheld INTEGER NOT NULL DEFAULT 0;

CREATE TABLE assignment_groups (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    group_id      INTEGER NOT NULL REFERENCES user_groups,
    PRIMARY KEY (assignment_id, group_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX assignment_groups_by_group ON assignment_groups (group_id);

-- An extension outlives its person's place in the assignment, so that no edit loses it.
CREATE TABLE assignment_extensions (
    assignment_id INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    user_id       INTEGER NOT NULL REFERENCES users,
    due_at        INTEGER NOT NULL,
    PRIMARY KEY (assignment_id, user_id)
) STRICT, WITHOUT ROWID;

INSERT INTO assignment_extensions SELECT assignment_id, user_id, extended_to FROM assignment_people WHERE extended_to > 0;
ALTER TABLE assignment_people DROP COLUMN extended_to;

-- Who is in an assignment, with their own times. A person has a row for each way
-- in which they were chosen, and those rows are equal.
CREATE VIEW assignment_members AS
SELECT p.assignment_id, p.user_id, a.opens_at, max(a.due_at, coalesce(e.due_at, 0)) AS due_at
FROM assignment_people p
JOIN assignments a ON a.id = p.assignment_id
LEFT JOIN assignment_extensions e ON e.assignment_id = a.id AND e.user_id = p.user_id
UNION ALL
SELECT g.assignment_id, m.user_id, a.opens_at, max(a.due_at, coalesce(e.due_at, 0))
FROM assignment_groups g
JOIN group_members m ON m.group_id = g.group_id
JOIN assignments a ON a.id = g.assignment_id
LEFT JOIN assignment_extensions e ON e.assignment_id = a.id AND e.user_id = m.user_id;

-- Everyone sees the same problems after this as before it. One that had appeared by
-- itself stays shown, and one that is hidden is not shown by the assignments that
-- have already opened.
UPDATE problems SET hidden = 0 WHERE shown_from <= unixepoch('subsec') * 1000000;
UPDATE assignment_problems SET withheld = 1
WHERE problem IN (SELECT slug FROM problems WHERE hidden)
  AND assignment_id IN (SELECT id FROM assignments WHERE opens_at <= unixepoch('subsec') * 1000000);
-- An assignment whose packaged problems all wait for its opening had chosen to hide them.
UPDATE assignments SET hide_problems = 1
WHERE opens_at > unixepoch('subsec') * 1000000
  AND (SELECT min(hidden AND shown_from IS opens_at) FROM assignment_problems JOIN problems ON slug = problem WHERE assignment_id = assignments.id);
ALTER TABLE problems DROP COLUMN shown_from;
