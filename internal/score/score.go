// Package score measures a solver: it replays the solver's game on each board,
// and sets it against the best game.
//
// A [Score] is the result for one list of games, and [Compare] weighs two of them
// on the same boards. A score that an archive keeps under a name is a [Run] of
// the submission that holds its boards.
//
// A game's gap is the number of its moves beyond the board's lower bound. Where
// the best game is proved, that is its distance from the best. Elsewhere the true
// distance may be less, and every report says so.
package score

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/internal/answer"
	"github.com/contestarchive/contest-archive/internal/board"
	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Score is how one solver fared. It is a line of "archive score --json".
type Score struct {
	Name  string      `json:"name"`
	Start board.Start `json:"start"`
	Totals
	Against []Comparison `json:"against,omitempty"`
	Boards  []Board      `json:"boards"`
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
	Number int `json:"case"` // from 1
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

// Of scores a game on each board, given what a search found there.
func Of(name string, boards []puzzle.Player, games [][]byte, best []*puzzle.BestGame) Score {
	s := Score{Name: name}
	for i, player := range boards {
		b := play(player, i+1, games[i], best[i].Trace(), best[i].LowerBound)
		s.Boards = append(s.Boards, b)
	}
	s.Totals = totalsOf(s.Boards)
	return s
}

func play(player puzzle.Player, number int, moves, best []byte, bound int) Board {
	replay := answer.ReplayPlayable(player, moves)
	played := len(replay.Steps)
	if replay.Finished && played < len(best) {
		best = moves[:played] // the solver has beaten a search that was stopped
	}
	b := Board{Number: number, Entry: Entry{puzzle.FormatMoves(moves), puzzle.FormatMoves(best), bound}, Moves: len(moves), Finished: replay.Finished}
	switch {
	case replay.Finished && played < len(moves):
		b.Remark = fmt.Sprintf("the board is one colour after %s, and the rest count too", puzzle.Count(played, "move"))
	case replay.Finished:
	case played < len(moves):
		b.Remark = fmt.Sprintf("move %d plays colour %c, which the board does not have", played+1, puzzle.ColourName(moves[played]))
	case played == 0:
		b.Remark = "there are no moves"
	default:
		left := len(replay.Joined) - replay.Steps[played-1].Flooded
		b.Remark = fmt.Sprintf("%s left after %s", puzzle.Count(left, "tile"), puzzle.Count(played, "move"))
	}
	return b
}

func totalsOf(boards []Board) Totals {
	t := Totals{BoardCount: len(boards), Gaps: []int{}}
	for _, b := range boards {
		t.Moves += b.Moves
		t.BestMoves += b.LowerBound
		if !b.Proved() {
			t.Unproved++
		}
		if !b.Finished {
			t.Unfinished++
			continue
		}
		t.Gap += b.Gap()
		for len(t.Gaps) <= b.Gap() {
			t.Gaps = append(t.Gaps, 0)
		}
		t.Gaps[b.Gap()]++
		if b.Gap() == 0 {
			t.Optimal++
		}
	}
	return t
}

// worstFirst returns the unfinished games by number, and then the others by gap.
func worstFirst(boards []Board) []Board {
	badness := func(b Board) int {
		if !b.Finished {
			return 1 << 30
		}
		return b.Gap()
	}
	return slices.SortedStableFunc(slices.Values(boards), func(a, b Board) int { return cmp.Compare(badness(b), badness(a)) })
}
