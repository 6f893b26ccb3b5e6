package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/contestarchive/contest-archive/internal/sqlite"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A SearchState is how far a search has come.
type SearchState string

// The states. Unasked is that of a board with no row, and Running is never
// stored: it would be false after a crash.
const (
	Unasked   SearchState = "none"
	Pending   SearchState = "pending"
	Running   SearchState = "running"
	Done      SearchState = "done"
	Cancelled SearchState = "cancelled"
	Failed    SearchState = "failed"
)

// An Analysis is the search of one board, which reviews one game.
type Analysis struct {
	ID      int64 // 0 if it was never asked for
	Attempt int64
	Case    int // its number, in a list of a result's cases
	BoardID int64
	Game    []byte // empty for the board's own search
	State   SearchState
	Finding puzzle.Finding // once done
	Error   string         // why it failed
}

// analysisColumns are those of analyses, as a, where there may be no such row.
// [scanAnalysis] reads a case's number and a board's id before them.
const analysisColumns = `coalesce(a.id, 0), coalesce(a.attempt, 0), a.game,
	coalesce(a.state, 'none'), coalesce(a.error, ''), a.finding`

// withOwnSearch joins cases, as c, to their boards' own searches, as a.
const withOwnSearch = ` FROM cases c LEFT JOIN analyses a ON a.board_id = c.board_id AND a.game = x'' `

func scanAnalysis(rows *sql.Rows) (a Analysis, err error) {
	var finding []byte
	err = rows.Scan(&a.Case, &a.BoardID, &a.ID, &a.Attempt, &a.Game, &a.State, &a.Error, &finding)
	if err == nil && len(finding) > 0 {
		err = json.Unmarshal(finding, &a.Finding)
	}
	return a, err
}

// Analysis returns a board's search for a game, or [ErrNotFound] if there is no
// such board.
func (db *DB) Analysis(ctx context.Context, boardID int64, game []byte) (Analysis, error) {
	return sqlite.One(ctx, db.file, scanAnalysis, `SELECT 0, b.id, `+analysisColumns+`
		FROM boards b LEFT JOIN analyses a ON a.board_id = b.id AND a.game = coalesce(?, x'')
		WHERE b.id = ?`, game, boardID)
}

// Analyses returns the searches of up to limit of a result's cases, from the one
// after a number.
func (db *DB) Analyses(ctx context.Context, resultID int64, after, limit int) ([]Analysis, error) {
	return sqlite.All(ctx, db.file, scanAnalysis, `SELECT c.number, c.board_id, `+analysisColumns+withOwnSearch+`
		WHERE c.result_id = ? AND c.number > ? ORDER BY c.number LIMIT ?`, resultID, after, limit)
}

// DoneAnalyses returns a board's finished searches.
func (db *DB) DoneAnalyses(ctx context.Context, boardID int64) ([]Analysis, error) {
	return sqlite.All(ctx, db.file, scanAnalysis, `SELECT 0, a.board_id, `+analysisColumns+`
		FROM analyses a WHERE a.board_id = ? AND a.state = 'done' ORDER BY a.game`, boardID)
}

// FailedAnalyses returns the newest searches that failed.
func (db *DB) FailedAnalyses(ctx context.Context, limit int) ([]Analysis, error) {
	return sqlite.All(ctx, db.file, scanAnalysis, `SELECT 0, a.board_id, `+analysisColumns+`
		FROM analyses a WHERE a.state = 'failed' ORDER BY a.attempt DESC LIMIT ?`, limit)
}

// SearchCounts count a result's cases by the state of their searches.
type SearchCounts struct {
	Cases     int `json:"cases"`
	Pending   int `json:"pending"` // with those that are running
	Done      int `json:"done"`
	Proved    int `json:"proved"` // of those done
	Cancelled int `json:"cancelled"`
	Failed    int `json:"failed"`
}

// CountAnalyses counts the searches of a result's cases.
func (db *DB) CountAnalyses(ctx context.Context, r Result) (SearchCounts, error) {
	n := SearchCounts{Cases: r.CaseCount}
	err := db.file.Get(ctx, `
		SELECT count(*) FILTER (WHERE a.state = 'pending'), count(a.proved), count(*) FILTER (WHERE a.proved),
			count(*) FILTER (WHERE a.state = 'cancelled'), count(*) FILTER (WHERE a.state = 'failed')`+
		withOwnSearch+`WHERE c.result_id = ?`,
		[]any{r.ID}, &n.Pending, &n.Done, &n.Proved, &n.Cancelled, &n.Failed)
	return n, err
}
