package board

import (
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Faults returns the rules that a drawing breaks. The list is never nil.
func Faults(c puzzle.Case) []puzzle.Fault {
	if explainer, ok := c.(puzzle.Explainer); ok {
		if faults := explainer.Faults(); faults != nil {
			return faults
		}
	}
	return []puzzle.Fault{}
}

// A Check is the verdict on a drawing that is not stored.
type Check struct {
	Valid   bool           `json:"valid"`
	Summary string         `json:"summary"`
	Faults  []puzzle.Fault `json:"faults"`
}

// CheckDrawing judges the board's clues with these segments drawn, and no others.
func (b Board) CheckDrawing(segments []puzzle.Place) (Check, error) {
	drawing, err := b.Sketch(segments)
	if err != nil {
		return Check{}, err
	}
	judgement := drawing.Judge()
	return Check{judgement.Verdict == puzzle.Valid, judgement.Summary, Faults(drawing)}, nil
}

// OtherSolution draws the first of a search's solutions that differs from the
// board's own drawing. It returns nil if none does.
func (b Board) OtherSolution(redrawer puzzle.Redrawer, solutions [][]string) (*puzzle.Picture, error) {
	for _, rows := range solutions {
		solution, err := redrawer.Redraw(rows)
		if err != nil {
			return nil, err
		}
		if drawer, ok := solution.(puzzle.Drawer); ok && solution.String() != b.Case.String() {
			return new(drawer.Draw()), nil
		}
	}
	return nil, nil
}

// NextGains returns what each colour would gain after some moves, or nil if they
// finish the game.
func (b Board) NextGains(moves []byte) []int {
	// A step lists every colour's gain, whichever colour is played.
	next, err := b.Replay(append(slices.Clone(moves), 1))
	if err != nil {
		return nil
	}
	return next.Steps[len(moves)].Gains
}
