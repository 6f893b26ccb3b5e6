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
	"sort"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Score is how one solver fared. It is a line of "archive score --json".
type Score struct {
	Name string `json:"name"`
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
	// CPUMillis is the solver's processor time, or 0 if it was not timed.
	CPUMillis int64 `json:"cpu_ms,omitempty"`
}

// An Entry is a solver's game on one board, with the best that a search found.
// Games are written a character a move.
type Entry struct {
	Game     string `json:"game"`
	BestGame string `json:"best_game"`
	// BestMoves is a proved lower bound. It is the length of BestGame unless the
	// search was stopped.
	BestMoves int `json:"best_moves"`
}

// A Board is how a game fared.
type Board struct {
	Number int `json:"number"` // from 1
	Entry
	Moves    int  `json:"moves"`
	Finished bool `json:"finished"`
	// Remark says why the game is unfinished, or that it goes on after the end.
	Remark string `json:"remark,omitempty"`
}

// Gap returns a finished game's moves beyond the lower bound.
func (b Board) Gap() int { return b.Moves - b.BestMoves }

// Proved reports whether the best game is known.
func (g Entry) Proved() bool { return len(g.BestGame) == g.BestMoves }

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
	replay := Replay(player, moves)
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

// Replay plays as many of the moves as can be played.
func Replay(player puzzle.Player, moves []byte) puzzle.Replay {
	replay, err := player.Replay(moves)
	if err != nil {
		playable := sort.Search(len(moves), func(i int) bool {
			_, err := player.Replay(moves[:i+1])
			return err != nil
		})
		replay, _ = player.Replay(moves[:playable]) // the search has just played them
	}
	return replay
}

func totalsOf(boards []Board) Totals {
	t := Totals{BoardCount: len(boards), Gaps: []int{}}
	for _, b := range boards {
		t.Moves += b.Moves
		t.BestMoves += b.BestMoves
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
