package solve

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A report prints findings, and keeps the totals for its summary.
type report struct {
	out, notes io.Writer
	cases      []puzzle.Case
	options    Options

	games, moves, bound, proved int
	solutions                   map[puzzle.Multiplicity]int
}

// multiplicities words each count of solutions, for the summary and for the
// note on one board.
var multiplicities = []struct {
	count       puzzle.Multiplicity
	total, note string
}{
	{puzzle.One, "with one solution", ""},
	{puzzle.Several, "with several", "several solutions; this is one of them"},
	{puzzle.None, "with none", "no solution"},
	{puzzle.Unknown, "unknown", "stopped before the number of solutions was known"},
}

// add prints the finding for the case at an index.
func (r *report) add(i int, f puzzle.Finding) error {
	if f.BestGame != nil {
		r.games++
		r.moves += len(f.Moves)
		r.bound += f.LowerBound
		if f.Optimal {
			r.proved++
		}
	} else {
		r.solutions[f.Count]++
	}
	switch {
	case r.options.JSON:
		return json.NewEncoder(r.out).Encode(f)
	case f.BestGame != nil:
		return r.printGame(i, f.BestGame)
	default:
		return r.printSolution(i, f.Solutions)
	}
}

func (r *report) printGame(i int, game *puzzle.BestGame) error {
	_, err := fmt.Fprintln(r.out, puzzle.FormatMoves(game.Trace()))
	if s := r.options.Search.Strategy; !game.Optimal && (s == "" || s == "optimal") { // a proof was asked for
		fmt.Fprintf(r.notes, "case %d: best found %s, lower bound %d\n", i+1, puzzle.Count(len(game.Moves), "move"), game.LowerBound)
	}
	return err
}

// printSolution prints a board for every case, so that the output's cases keep
// the input's numbers.
func (r *report) printSolution(i int, s *puzzle.Solutions) (err error) {
	board := r.cases[i]
	if redrawer, ok := board.(puzzle.Redrawer); ok && len(s.Boards) > 0 {
		if board, err = redrawer.Redraw(s.Boards[0]); err != nil {
			return fmt.Errorf("case %d: %w", i+1, err)
		}
	}
	text := board.String()
	if i == 0 {
		text = fmt.Sprintln(len(r.cases)) + text
	}
	_, err = io.WriteString(r.out, text)
	for _, m := range multiplicities {
		if m.count == s.Count && m.note != "" {
			fmt.Fprintf(r.notes, "case %d: %s\n", i+1, m.note)
		}
	}
	return err
}

func (r *report) summary() string {
	var parts []string
	if r.games > 0 {
		parts = append(parts, puzzle.Count(r.moves, "move"), fmt.Sprint(r.proved, " proved optimal"))
	}
	if r.proved < r.games {
		parts = append(parts, fmt.Sprintf("%d best found (lower bound %s in all)", r.games-r.proved, puzzle.Count(r.bound, "move")))
	}
	for _, m := range multiplicities {
		if n := r.solutions[m.count]; n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", m.total))
		}
	}
	return puzzle.Count(len(r.cases), "board") + ": " + strings.Join(parts, ", ")
}
