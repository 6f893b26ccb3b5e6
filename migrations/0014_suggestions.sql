-- +goose Up

-- Whether its people may ask for an edit that mends their program before the due time.
ALTER TABLE assignments ADD COLUMN allow_suggestions INTEGER NOT NULL DEFAULT 0;
