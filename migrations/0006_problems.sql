-- +goose Up

-- The packaged problems, each with what a list shows of its newest version.
CREATE TABLE problems (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    slug         TEXT NOT NULL UNIQUE,
    hidden       INTEGER NOT NULL,
    version      INTEGER NOT NULL,
    title        TEXT NOT NULL,
    contest      TEXT NOT NULL,
    time_limit   INTEGER NOT NULL, -- milliseconds
    memory_limit INTEGER NOT NULL, -- bytes
    code_limit   INTEGER NOT NULL, -- bytes
    tests        INTEGER NOT NULL,
    sort_key     TEXT NOT NULL,    -- contest, title and slug, folded
    words        TEXT NOT NULL     -- what a search looks in, folded
) STRICT;

CREATE UNIQUE INDEX problems_in_order ON problems (sort_key);
CREATE INDEX problems_by_contest ON problems (contest, sort_key, hidden);

-- Every version is kept, because attempts name the one that judged them.
CREATE TABLE problem_versions (
    problem_id   INTEGER NOT NULL REFERENCES problems,
    number       INTEGER NOT NULL,
    created_at   INTEGER NOT NULL,
    digest       TEXT NOT NULL,    -- of the package, to tell whether it changed
    package_hash TEXT NOT NULL,    -- the whole package as JSON, which is secret
    page_hash    TEXT NOT NULL,    -- what its page shows as JSON, which is public
    improvable   INTEGER NOT NULL, -- whether adding it again may convert its statement better
    PRIMARY KEY (problem_id, number)
) STRICT, WITHOUT ROWID;

-- The additions under way. Their files are written in many short transactions,
-- and count only once a last one sets their addition_id to 0.
CREATE TABLE additions (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    touched_at INTEGER NOT NULL -- 0 once it is given up
) STRICT;

CREATE TABLE package_files (
    id          INTEGER PRIMARY KEY,
    hash        TEXT NOT NULL, -- SHA-256, in hexadecimal
    secret      INTEGER NOT NULL,
    size        INTEGER NOT NULL,
    addition_id INTEGER NOT NULL,
    UNIQUE (hash, addition_id, secret)
) STRICT;

CREATE INDEX package_files_by_addition ON package_files (addition_id);

-- Contents, in pieces. Secret tests and the jury's programs have a table of
-- their own, which nothing that serves a public file reads.
CREATE TABLE public_chunks (
    file_id INTEGER NOT NULL REFERENCES package_files,
    number  INTEGER NOT NULL,
    data    BLOB NOT NULL,
    UNIQUE (file_id, number)
) STRICT;

CREATE TABLE secret_chunks (
    file_id INTEGER NOT NULL REFERENCES package_files,
    number  INTEGER NOT NULL,
    data    BLOB NOT NULL,
    UNIQUE (file_id, number)
) STRICT;
