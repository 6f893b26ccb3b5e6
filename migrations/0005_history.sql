-- +goose Up

-- A blank case is a puzzle with nothing drawn. The contest calls it invalid, but
-- no one has failed. A result is blank when all of its cases are.
ALTER TABLE cases ADD COLUMN blank INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN blank INTEGER NOT NULL DEFAULT 0;

-- The tags that came with an Idempotency-Key, since tags can be changed later.
ALTER TABLE submissions ADD COLUMN request_tags TEXT;

-- Format 4 told a blank case only by its summary.
UPDATE cases SET blank = 1 WHERE summary = 'a puzzle to solve';
UPDATE results SET blank = 1
WHERE id IN (SELECT result_id FROM cases WHERE blank) AND NOT EXISTS (SELECT 1 FROM cases WHERE result_id = results.id AND NOT blank);

-- The totals leave out the faults of blank cases, and count a blank result as a
-- puzzle, not under its verdict.
UPDATE results SET tallies = json_replace(tallies, '$.fault', json((
    SELECT json_group_object(fault, times ORDER BY fault) FROM (
        SELECT f.value AS fault, count(*) AS times
        FROM cases c, json_each('[' || replace(json_quote(c.faults), ' ', '","') || ']') f
        WHERE c.result_id = results.id AND NOT c.blank AND c.faults != '' GROUP BY fault))))
WHERE id IN (SELECT result_id FROM cases WHERE blank);
UPDATE results SET tallies = json_remove(tallies, '$.fault') WHERE tallies ->> '$.fault' = '{}';

DELETE FROM totals WHERE kind IN ('fault', 'verdict');
INSERT INTO totals (problem, kind, key, count)
SELECT s.problem, 'fault', f.key, sum(f.value)
FROM submissions s JOIN results r ON r.id = s.result_id, json_each(r.tallies, '$.fault') f
WHERE NOT s.hidden GROUP BY 1, 3;
INSERT INTO totals (problem, kind, key, count)
SELECT s.problem, 'verdict', iif(r.blank, 'puzzle', r.verdict), count(*)
FROM submissions s JOIN results r ON r.id = s.result_id
WHERE NOT s.hidden GROUP BY 1, 3;

-- The search index gains a term for a blank result, and one for an owner. A row
-- of the index can only be replaced whole, so its old terms are read back first.
CREATE VIRTUAL TABLE temp.old_terms USING fts5vocab (main, search, instance);
CREATE TABLE temp.new_terms AS
SELECT doc, terms || iif(r.blank, ' b', '') || iif(s.owner_id > 0, ' o' || lower(hex(s.owner_id)), '') AS terms
FROM (
    SELECT doc, group_concat(term, ' ') AS terms FROM temp.old_terms
    WHERE doc IN (SELECT -s.created_at FROM submissions s JOIN results r ON r.id = s.result_id WHERE r.blank OR s.owner_id > 0)
    GROUP BY doc)
JOIN submissions s ON s.created_at = -doc JOIN results r ON r.id = s.result_id;
DROP TABLE temp.old_terms;
DELETE FROM search WHERE rowid IN (SELECT doc FROM temp.new_terms);
INSERT INTO search (rowid, terms) SELECT doc, terms FROM temp.new_terms ORDER BY doc;
DROP TABLE temp.new_terms;

-- A large file or result has a placeholder for its hash while it is being written:
-- see store/stage.go.
CREATE INDEX files_staged ON files (hash) WHERE length(hash) = 16;
CREATE INDEX results_staged ON results (digest) WHERE length(digest) = 16;

-- Leads from a board's search to a submission that has the board.
CREATE INDEX cases_by_board ON cases (board_id);
