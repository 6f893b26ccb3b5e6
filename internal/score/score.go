// Package score measures a solver: it replays the solver's game on each board,
// and sets it against the best game.
//
// A [Score] is the result for one list of games, and [Compare] weighs two of them
// on the same boards. A score that an archive keeps under a name is a run of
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
	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/store/boarddb"
	"github.com/contestarchive/contest-archive/store/rundb"
)

// A Score is how one solver fared. It is a line of "archive score --json".
type Score struct {
	Name  string        `json:"name"`
	Start boarddb.Start `json:"start"`
	rundb.Totals
	Against []Comparison  `json:"against,omitempty"`
	Boards  []rundb.Board `json:"boards"`
}

// Of scores a game on each board, given what a search found there.
func Of(name string, boards []puzzle.Player, games [][]byte, best []*puzzle.BestGame) Score {
	s := Score{Name: name}
	for i, player := range boards {
		b := play(player, i+1, games[i], best[i].Trace(), best[i].LowerBound)
		s.Boards = append(s.Boards, b)
	}
	s.Totals = totalsOf(s.Boards, 0)
	return s
}

func play(player puzzle.Player, number int, moves, best []byte, bound int) rundb.Board {
	replay := answer.ReplayPlayable(player, moves)
	played := len(replay.Steps)
	if replay.Finished && played < len(best) {
		best = moves[:played] // the solver has beaten a search that was stopped
	}
	b := rundb.Board{Number: number, Entry: rundb.Entry{Game: puzzle.FormatMoves(moves), BestGame: puzzle.FormatMoves(best), LowerBound: bound}}
	b.Moves, b.Finished = len(moves), replay.Finished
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

func totalsOf(boards []rundb.Board, cpuMS int64) rundb.Totals {
	t := rundb.Totals{BoardCount: len(boards), Gaps: []int{}, CPUMS: cpuMS}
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
func worstFirst(boards []rundb.Board) []rundb.Board {
	badness := func(b rundb.Board) int {
		if !b.Finished {
			return 1 << 30
		}
		return b.Gap()
	}
	return slices.SortedStableFunc(slices.Values(boards), func(a, b rundb.Board) int { return cmp.Compare(badness(b), badness(a)) })
}
