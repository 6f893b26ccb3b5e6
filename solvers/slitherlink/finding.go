package slitherlink

import (
	"errors"
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// Redraw returns the board that these rows show. They must have the same size
// and clues as this one.
func (b *Board) Redraw(rows []string) (puzzle.Case, error) {
	if len(rows) != 2*b.height+1 {
		return nil, fmt.Errorf("the board has %s where %d were expected", puzzle.Count(len(rows), "row"), 2*b.height+1)
	}
	redrawn := b.clues()
	for r, row := range rows {
		if len(row) != b.stride() {
			return nil, fmt.Errorf("row %d has %s where %d were expected", r+1, puzzle.Count(len(row), "character"), b.stride())
		}
		for column, c := range []byte(row) {
			i := r*b.stride() + column
			if i%2 == 1 && c != blank {
				redrawn.draw(i)
			}
			if c != redrawn.grid[i] {
				return nil, fmt.Errorf("%v is %q where %q was expected", b.place(i), c, redrawn.grid[i])
			}
		}
	}
	return redrawn, nil
}

// Verify checks that a finding has as many boards as its count needs, that they
// are different solutions of these clues, and that a conflict names clues. That
// no other solution exists cannot be checked without a search.
func (b *Board) Verify(f puzzle.Finding) error {
	if f.Solutions == nil || f.BestGame != nil {
		return errors.New("the finding is not a count of solutions")
	}
	boards, known := map[puzzle.Multiplicity][]int{
		puzzle.None: {0}, puzzle.One: {1}, puzzle.Several: {2}, puzzle.Unknown: {0, 1},
	}[f.Count]
	switch {
	case !known:
		return fmt.Errorf("%q is not a count of solutions", f.Count)
	case !slices.Contains(boards, len(f.Boards)):
		return fmt.Errorf("the count %q comes with %s", f.Count, puzzle.Count(len(f.Boards), "board"))
	case len(f.Boards) == 2 && slices.Equal(f.Boards[0], f.Boards[1]):
		return errors.New("the two solutions are the same")
	case f.Closest && len(f.Boards) == 0:
		return errors.New("there is no solution to be the closest")
	case len(f.Conflict) > 0 && f.Count != puzzle.None:
		return fmt.Errorf("the count %q comes with conflicting clues", f.Count)
	}
	for n, rows := range f.Boards {
		solution, err := b.Redraw(rows)
		if err != nil {
			return fmt.Errorf("solution %d: %w", n+1, err)
		}
		if j := solution.Judge(); j.Verdict != puzzle.Valid {
			return fmt.Errorf("solution %d is invalid: %s", n+1, j.Summary)
		}
		if f.Count == puzzle.One && solution.String() != b.String() && b.Judge().Verdict == puzzle.Valid {
			return errors.New("the solution is not the only one: the case's own drawing is another")
		}
	}
	if f.Count == puzzle.None && b.Judge().Verdict == puzzle.Valid {
		return errors.New("there is a solution: the case's own drawing")
	}
	for _, p := range f.Conflict {
		if !b.hasClue(p) {
			return fmt.Errorf("the conflict names %v, which holds no clue", p)
		}
	}
	return nil
}

func (b *Board) hasClue(p puzzle.Place) bool {
	return p.Part == puzzle.Cell && 1 <= p.Row && p.Row <= b.height && 1 <= p.Column && p.Column <= b.width &&
		b.grid[b.cellIndex(p.Row-1, p.Column-1)] != noClue
}
