package sat

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
)

// A closestSearch is a search for the loop that is closest to a drawing.
type closestSearch struct {
	*Solver
	drawing        grid.Drawing
	best, runnerUp grid.Drawing
}

// Closest takes two different loops and returns two, of which the first is the
// closest to the drawing that it finds within the budget. It reports whether it
// proved that none is closer. The solver is of no further use.
//
// Asking outright for ever closer loops gives the proof, but wanders on a large
// board. So it first mends the drawing only where it is broken, and then
// improves that loop one small window at a time.
func (s *Solver) Closest(ctx context.Context, drawing, one, another grid.Drawing, budget int64) (best, runnerUp grid.Drawing, proved bool) {
	if drawing.Distance(another) < drawing.Distance(one) {
		one, another = another, one
	}
	c := closestSearch{s, drawing, one, another}
	start := s.work
	c.mend(ctx, start+budget/3)
	s.within(drawing, drawing.Distance(c.best)-1)
	for _, radius := range [...]int{2, 4, 7} {
		for c.polish(ctx, start+budget*3/4, radius) {
		}
	}
	outcome := Found
	for outcome == Found {
		outcome = c.improve(ctx, start+budget, nil)
	}
	return c.best, c.runnerUp, outcome == Impossible
}

// mend holds every segment as it is drawn, and lets go of those that each proof
// blames, until there is a loop.
func (c *closestSearch) mend(ctx context.Context, budget int64) {
	freed := make([]bool, c.grid.Size())
	for {
		c.prefer(c.drawing)
		loop, outcome := c.solve(ctx, budget, c.holding(c.drawing, func(segment int) bool { return freed[segment] }))
		if outcome == Found && c.drawing.Distance(loop) < c.drawing.Distance(c.best) {
			c.best, c.runnerUp = loop, c.best
		}
		if outcome != Impossible || len(c.blamed) == 0 {
			return
		}
		for _, l := range c.blamed {
			freed[l.variable()] = true
		}
	}
}

// polish tries a window, of a radius in cells, round each place where the best
// loop leaves the drawing. It reports whether any gave a closer loop.
func (c *closestSearch) polish(ctx context.Context, budget int64, radius int) (improved bool) {
	const windowWork = 20_000
	near := func(i, j, cells int) bool {
		rows, columns := i/c.grid.Stride-j/c.grid.Stride, i%c.grid.Stride-j%c.grid.Stride
		return max(rows, -rows, columns, -columns) <= 2*cells
	}
	var centres []int
	for centre := range c.grid.Segments() {
		if c.best[centre] == c.drawing[centre] || slices.ContainsFunc(centres, func(other int) bool { return near(other, centre, radius/2) }) {
			continue
		}
		if c.impossible || c.work > budget || ctx.Err() != nil {
			return false
		}
		centres = append(centres, centre)
		held := c.holding(c.best, func(segment int) bool { return near(segment, centre, radius) })
		for c.improve(ctx, c.work+int64(c.grid.Size())*2+windowWork, held) == Found {
			improved = true
		}
	}
	return improved
}

// improve looks for a closer loop than the best.
func (c *closestSearch) improve(ctx context.Context, budget int64, held []literal) Outcome {
	c.prefer(c.drawing)
	loop, outcome := c.solve(ctx, budget, held)
	if outcome == Found {
		c.best, c.runnerUp = loop, c.best
		c.within(c.drawing, c.drawing.Distance(loop)-1)
	}
	return outcome
}

// holding returns the assumptions that all but the free segments are as drawn.
func (s *Solver) holding(drawing grid.Drawing, free func(segment int) bool) []literal {
	var held []literal
	for segment := range s.grid.Segments() {
		if !free(segment) {
			held = append(held, is(variable(segment), markValue(drawing[segment])))
		}
	}
	s.work += int64(len(held) / 2)
	return held
}

// prefer makes the search guess segments as they are drawn.
func (s *Solver) prefer(drawing grid.Drawing) {
	s.backtrack(0)
	for segment := range s.grid.Segments() {
		s.order.phases[segment] = markValue(drawing[segment])
	}
}
