// Package searchdb stores the searches of boards. The schema calls a search an
// analysis, and a try an attempt.
package searchdb

import (
	"context"
	"database/sql"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// Queries read and write searches. They check nothing.
type Queries struct{ db *sqlite.DB }

// New returns the queries on an open file.
func New(db *sqlite.DB) *Queries { return &Queries{db} }

// A State is how far a search has come.
type State string

// The states. Unasked is that of a board with no row, and Running is never
// stored: it would be false after a crash.
const (
	Unasked   State = "none"
	Pending   State = "pending"
	Running   State = "running"
	Done      State = "done"
	Cancelled State = "cancelled"
	Failed    State = "failed"
)

// A Search is the search of one board, which reviews one game.
type Search struct {
	ID      int64 // 0 if it was never asked for
	Try     int64 // when it last became pending, which tells one try from the next
	Case    int   // its number, in a list of a result's cases
	BoardID int64
	Game    []byte // empty for the board's own search
	State   State
	Finding puzzle.Finding // once done; while it runs, the best so far, which may be empty
	Error   string         // why it failed
}

// searchColumns select from analyses, as a, which may be the empty side of a left
// join. [scanSearch] expects a case's number and a board's id before them.
const searchColumns = `coalesce(a.id, 0), coalesce(a.attempt, 0), a.game,
	coalesce(a.state, 'none'), coalesce(a.error, ''), a.finding`

// withOwnSearch joins cases, as c, to their boards' own searches, as a.
const withOwnSearch = ` FROM cases c LEFT JOIN analyses a ON a.board_id = c.board_id AND a.game = x'' `

func scanSearch(rows *sql.Rows) (s Search, err error) {
	err = rows.Scan(&s.Case, &s.BoardID, &s.ID, &s.Try, &s.Game, &s.State, &s.Error, sqlite.AsJSON(&s.Finding))
	return s, err
}

// Search returns a board's search for a game, or errs.ErrNotFound if there is no
// such board.
func (q *Queries) Search(ctx context.Context, boardID int64, game []byte) (Search, error) {
	return sqlite.One(ctx, q.db, scanSearch, `SELECT 0, b.id, `+searchColumns+`
		FROM boards b LEFT JOIN analyses a ON a.board_id = b.id AND a.game = coalesce(?, x'')
		WHERE b.id = ?`, game, boardID)
}

// OfCases returns the searches of up to limit of a result's cases, from the one
// after a number.
func (q *Queries) OfCases(ctx context.Context, resultID int64, after, limit int) ([]Search, error) {
	return sqlite.All(ctx, q.db, scanSearch, `SELECT c.number, c.board_id, `+searchColumns+withOwnSearch+`
		WHERE c.result_id = ? AND c.number > ? ORDER BY c.number LIMIT ?`, resultID, after, limit)
}

// Finished returns a board's finished searches.
func (q *Queries) Finished(ctx context.Context, boardID int64) ([]Search, error) {
	return sqlite.All(ctx, q.db, scanSearch, `SELECT 0, a.board_id, `+searchColumns+`
		FROM analyses a WHERE a.board_id = ? AND a.state = 'done' ORDER BY a.game`, boardID)
}

// Failures returns the newest searches that failed.
func (q *Queries) Failures(ctx context.Context, limit int) ([]Search, error) {
	return sqlite.All(ctx, q.db, scanSearch, `SELECT 0, a.board_id, `+searchColumns+`
		FROM analyses a WHERE a.state = 'failed' ORDER BY a.attempt DESC LIMIT ?`, limit)
}

// Counts count a result's cases by the state of their searches.
type Counts struct {
	Cases     int `json:"cases"`
	Pending   int `json:"pending"` // with those that are running
	Done      int `json:"done"`
	Proved    int `json:"proved"` // of those done
	Cancelled int `json:"cancelled"`
	Failed    int `json:"failed"`
}

// CountResult counts the searches of a result's cases.
func (q *Queries) CountResult(ctx context.Context, resultID int64, cases int) (Counts, error) {
	n := Counts{Cases: cases}
	err := q.db.Get(ctx, `
		SELECT count(*) FILTER (WHERE a.state = 'pending'), count(a.proved), count(*) FILTER (WHERE a.proved),
			count(*) FILTER (WHERE a.state = 'cancelled'), count(*) FILTER (WHERE a.state = 'failed')`+
		withOwnSearch+`WHERE c.result_id = ?`,
		[]any{resultID}, &n.Pending, &n.Done, &n.Proved, &n.Cancelled, &n.Failed)
	return n, err
}
