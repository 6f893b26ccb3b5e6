package searchdb

import (
	"context"

	"github.com/contestarchive/contest-archive/internal/queue"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/sqlite"
)

// An Origin is a submission's case that holds a board.
type Origin struct {
	SubmissionID int64
	Name         string // the submission's
	Case         int
}

// BoardOrigin returns the first case that holds a board, of the submissions that
// are not hidden, or errs.ErrNotFound.
func (q *Queries) BoardOrigin(ctx context.Context, boardID int64) (o Origin, err error) {
	err = q.db.Get(ctx, `
		SELECT s.id, s.name, c.number FROM cases c
		CROSS JOIN judgements j ON j.result_id = c.result_id
		CROSS JOIN submissions s ON s.id = j.submission_id AND s.result_id = c.result_id
		WHERE c.board_id = ? AND NOT s.hidden ORDER BY c.result_id, c.number LIMIT 1`, []any{boardID}, &o.SubmissionID, &o.Name, &o.Case)
	return o, err
}

// FirstPending returns up to limit pending searches, without their boards, in the
// order that they should run.
func (q *Queries) FirstPending(ctx context.Context, except []int64, limit int) ([]Search, error) {
	return sqlite.All(ctx, q.db, scanSearch, `
		SELECT 0, a.board_id, `+searchColumns+` FROM analyses a
		WHERE a.state = 'pending' AND a.id NOT IN (SELECT value FROM json_each(?))
		ORDER BY a.priority, a.attempt, a.id LIMIT ?`, jsonList(except), limit)
}

// A Status sums up all the archive's searches.
type Status struct {
	Pending    int
	Running    int // of those pending
	Ended      int // since the server started
	LastMinute int // of those ended
	Workers    []queue.Worker
	Failed     []Search // the newest
	Trouble    string   // why pending searches are not moving

	// Only an overview has these.
	Waiting []Search         // the first in line
	Origins map[int64]Origin // by board
}

// A RunningSearch is a search that a worker is running.
type RunningSearch struct {
	BoardID       int64
	Problem       string // its title
	Width, Height int    // zero for a problem without a board
	GameID        int64  // the saved game that it reviews, or 0
	GameIsGone    bool   // it reviews a game that is no longer saved
	Best          puzzle.Finding
}
