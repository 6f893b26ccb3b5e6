-- +goose Up

-- Which of a run's games is the worst depends on what has been proved since, so it
-- is worked out when someone looks.
DROP INDEX run_games_worst_first;
ALTER TABLE run_games DROP COLUMN place;
