-- +goose Up

-- An account is disabled, never deleted, so an archive that has had one never
-- goes back to needing none.
CREATE TABLE users (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at INTEGER NOT NULL,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE, -- the name, whatever its case
    password   TEXT NOT NULL,        -- Argon2id, in the PHC string format
    admin      INTEGER NOT NULL,
    disabled   INTEGER NOT NULL
) STRICT;

-- Browsers' sessions and scripts' tokens. Only the hash of a secret is kept.
CREATE TABLE credentials (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    hash       BLOB NOT NULL UNIQUE,
    user_id    INTEGER NOT NULL REFERENCES users,
    kind       TEXT NOT NULL CHECK (kind IN ('session', 'token')),
    label      TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    used_at    INTEGER NOT NULL, -- 0 until its first use
    expires_at INTEGER NOT NULL
) STRICT;

CREATE INDEX credentials_by_user ON credentials (user_id, kind, id);

-- Links that let people choose a password: for a new account, or for their own.
CREATE TABLE invitations (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    hash       BLOB NOT NULL UNIQUE,
    label      TEXT NOT NULL,
    inviter_id INTEGER NOT NULL, -- the admin who made it, or 0
    user_id    INTEGER NOT NULL, -- the account whose password it sets, or 0
    admin      INTEGER NOT NULL, -- whether its new accounts are admins
    places     INTEGER NOT NULL, -- how many more people can use it
    expires_at INTEGER NOT NULL
) STRICT;
