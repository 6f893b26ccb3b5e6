-- +goose Up

-- A sitting comes after its contest. One from before would show the problems of a contest
-- that was moved, so it does not count; it counts again if the contest is moved back.
-- An imported contest is past, whatever its date.
CREATE VIEW valid_sittings AS
SELECT s.* FROM sittings s CROSS JOIN assignments a ON a.id = s.assignment_id
WHERE s.starts_at > a.due_at OR EXISTS (SELECT 1 FROM imported_contests WHERE assignment_id = a.id);

DROP VIEW sitting_members;

-- The sittings of accounts, with the times of a row of assignment_members.
CREATE VIEW sitting_members AS
SELECT s.assignment_id, s.user_id, s.starts_at AS opens_at, s.starts_at + a.due_at - a.opens_at AS due_at
FROM valid_sittings s CROSS JOIN assignments a ON a.id = s.assignment_id WHERE s.user_id != 0;
