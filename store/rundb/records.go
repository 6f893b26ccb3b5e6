package rundb

import (
	"fmt"
	"time"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
)

// A Run is a score that an archive keeps. It never changes.
type Run struct {
	ID           int64         `json:"id"`
	SubmissionID int64         `json:"submission_id"`
	CreatedAt    time.Time     `json:"-"`
	Name         string        `json:"name"`
	Submitter    string        `json:"submitter"`
	Start        boarddb.Start `json:"start"`
	Totals
}

// Totals add up the boards of a score.
type Totals struct {
	BoardCount int `json:"board_count"`
	Moves      int `json:"moves"`      // of every game, finished or not
	BestMoves  int `json:"best_moves"` // the lower bounds of every board
	Unfinished int `json:"unfinished"`
	Gap        int `json:"gap"` // of the finished games
	Optimal    int `json:"optimal"`
	Unproved   int `json:"unproved"` // boards whose best game is not proved
	// Gaps counts the finished games by their gap, from 0.
	Gaps []int `json:"gaps"`
	// CPUMS is the solver's processor time, or 0 if it was not timed.
	CPUMS int64 `json:"cpu_ms,omitempty"`
}

// An Entry is a solver's game on one board, with the best that a search found.
// Games are written a character a move.
type Entry struct {
	Game     string `json:"game"`
	BestGame string `json:"best_game"`
	// LowerBound is proved. It is the length of BestGame unless the search was stopped.
	LowerBound int `json:"lower_bound"`
}

// A Board is how a game fared.
type Board struct {
	Number  int   `json:"case"` // from 1
	BoardID int64 `json:"-"`    // once it is kept
	Entry
	Moves    int  `json:"moves"`
	Finished bool `json:"finished"`
	// Remark says why the game is unfinished, or that it goes on after the end.
	Remark string `json:"remark,omitempty"`
}

// Gap returns a finished game's moves beyond the lower bound.
func (b Board) Gap() int { return b.Moves - b.LowerBound }

// Proved reports whether the best game is known.
func (g Entry) Proved() bool { return len(g.BestGame) == g.LowerBound }

// Summary sets a game against the best in a few words.
func (b Board) Summary() string {
	if !b.Finished {
		return b.Remark
	}
	text := fmt.Sprintf("%s, where the best takes %d", puzzle.Count(b.Moves, "move"), b.LowerBound)
	if !b.Proved() {
		text += fmt.Sprint(" to ", len(b.BestGame))
	}
	if b.Remark != "" {
		text += "; " + b.Remark
	}
	return text
}

// A Ranking is a submission's runs that start from the same tile, the best first.
type Ranking struct {
	Runs []Run
	// Games[i] holds the games of run i on some of the boards, for the first few runs.
	Games [][]Board
}
