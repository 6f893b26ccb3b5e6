-- +goose Up

-- The row that a form added, so that sending it again adds no other.
CREATE TABLE sent_forms (
    key        TEXT NOT NULL, -- a hash of the form's random key, its fields and its sender
    table_name TEXT NOT NULL,
    row_id     INTEGER NOT NULL,
    PRIMARY KEY (key, table_name)
) STRICT, WITHOUT ROWID;

-- An upload of several files through the form.
CREATE TABLE batches (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at INTEGER NOT NULL,
    owner_id   INTEGER NOT NULL, -- the account that sent it, or 0
    stored     INTEGER NOT NULL, -- how many submissions it gave; some may be erased since
    skipped    TEXT NOT NULL     -- JSON: the name of each other file, and the reason
) STRICT;

CREATE TABLE batch_submissions (
    batch_id      INTEGER NOT NULL REFERENCES batches ON DELETE CASCADE,
    submission_id INTEGER NOT NULL REFERENCES submissions ON DELETE CASCADE,
    PRIMARY KEY (batch_id, submission_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX batch_submissions_by_submission ON batch_submissions (submission_id);

-- The names of the skipped files go with the last submission that came with them.
-- +goose StatementBegin
CREATE TRIGGER batch_emptied AFTER DELETE ON batch_submissions
WHEN NOT EXISTS (SELECT 1 FROM batch_submissions WHERE batch_id = OLD.batch_id)
BEGIN
    DELETE FROM batches WHERE id = OLD.batch_id;
END;
-- +goose StatementEnd
