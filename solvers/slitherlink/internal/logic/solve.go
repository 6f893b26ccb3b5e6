package logic

import (
	"context"
	"math"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/sat"
)

// A Level is how much reasoning is allowed.
type Level int

// The levels. Each adds to the one before.
const (
	Easy   Level = iota // counting, and patterns of 3s
	Medium              // inside and outside, and short suppositions
	Hard                // long suppositions
)

const unlimited = math.MaxInt

// advance takes some steps by the simplest reasoning that gives any, and returns
// its level. It reports false if nothing up to the limit does, or ctx has ended.
func (s *sheet) advance(ctx context.Context, limit Level) (Level, bool) {
	steps := len(s.steps)
	for _, way := range [...]struct {
		level Level
		apply func()
	}{
		{Easy, func() { s.count(unlimited) }},
		{Easy, s.threes},
		{Medium, func() { s.refute(s.shortestFirst(ctx, short), short, unlimited) }},
		{Medium, s.sides},
		{Hard, func() { s.supposeLong(ctx) }},
	} {
		if way.level > limit || ctx.Err() != nil {
			break
		}
		if way.apply(); len(s.steps) > steps || s.finished() {
			return way.level, true
		}
	}
	return limit, false
}

// Grade returns the hardest level used in solving the clues. It reports false if
// reasoning up to the limit does not solve them; true proves that there is
// exactly one solution.
func Grade(ctx context.Context, g *grid.Grid, limit Level) (Level, bool) {
	s, hardest := newSheet(g, nil), Easy
	for !s.finished() {
		level, ok := s.advance(ctx, limit)
		if !ok {
			break
		}
		hardest = max(hardest, level)
	}
	return hardest, s.solved
}

// Deduce returns the steps from a blank board to a solution, or to the rule that
// shows there is none. If ctx ends, it returns the steps so far.
func Deduce(ctx context.Context, g *grid.Grid) []puzzle.Deduction {
	s, solver := newSheet(g, nil), sat.New(g)
	for !s.finished() && ctx.Err() == nil {
		if _, ok := s.advance(ctx, Hard); !ok {
			s.search(ctx, solver)
		}
	}
	last := len(s.steps) - 1
	for s.solved && !s.draws(last) { // crosses after the loop has closed add nothing
		last--
	}
	deductions := make([]puzzle.Deduction, last)
	for n := range deductions {
		deductions[n] = s.deduction(n + 1)
	}
	return deductions
}

// NextLine returns the steps that lead from the marks to a new line, with none
// that the line can do without. The marks must fit a solution, and not be all of
// its lines. It returns nothing if ctx ends first.
func NextLine(ctx context.Context, g *grid.Grid, solver *sat.Solver, marks []grid.Mark) []puzzle.Deduction {
	const candidates = 64
	s := newSheet(g, marks)
	var best []int
	for n := 1; best == nil && !s.finished() && ctx.Err() == nil; {
		if _, ok := s.advance(ctx, Hard); !ok {
			s.search(ctx, solver)
		}
		// The shortest trace holds no other new line, whose own would be shorter.
		for tried := 0; n < len(s.steps) && tried < candidates; n++ {
			if !s.draws(n) {
				continue
			}
			if steps, _ := s.trace(n, 1); best == nil || len(steps) < len(best) {
				best = steps
			}
			tried++
		}
	}
	var deductions []puzzle.Deduction
	for _, n := range best {
		deductions = append(deductions, s.deduction(n))
	}
	return deductions
}

func (s *sheet) draws(n int) bool {
	return slices.ContainsFunc(s.marksOf(n), func(segment int) bool { return s.states[segment] == line })
}
