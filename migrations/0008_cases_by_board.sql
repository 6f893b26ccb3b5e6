-- +goose Up

-- Leads from a board's search to a submission that has the board.
CREATE INDEX cases_by_board ON cases (board_id);
