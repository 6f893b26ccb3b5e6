package logic

import (
	"context"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/sat"
)

// search draws a line of some solution, when reasoning has stalled. It looks for
// one that every solution has, and owns up to a choice if it finds none. Lines
// that carry on a path come first.
func (s *sheet) search(ctx context.Context, solver *sat.Solver) {
	const tries = 6
	marks := make([]grid.Mark, len(s.trail), len(s.trail)+1)
	for n, segment := range s.trail {
		marks[n] = grid.Mark{Segment: segment, Line: s.states[segment] == line}
	}
	loop, outcome := solver.Solve(ctx, sat.Unlimited, marks...)
	if outcome != sat.Found {
		if outcome == sat.Impossible {
			s.fail(step{rule: unsolvable})
		}
		return
	}

	lines := slices.DeleteFunc(slices.Clone(s.segments), func(i int) bool { return s.states[i] != open || !loop[i] })
	slices.SortStableFunc(lines, func(a, b int) int { return s.linesMeeting(b) - s.linesMeeting(a) })
	next := step{rule: chosen, at: lines[0]}
	for try := 0; try < tries && len(lines) > 0 && next.rule == chosen; try++ {
		switch other, outcome := solver.Solve(ctx, sat.Unlimited, append(marks, grid.Mark{Segment: lines[0]})...); outcome {
		case sat.Stopped:
			return
		case sat.Impossible:
			next = step{rule: searched, at: lines[0]}
		case sat.Found:
			lines = slices.DeleteFunc(lines, func(i int) bool { return !other[i] })
		}
	}
	s.begin(next)
	s.mark(next.at, line)
	s.count(unlimited)
}

// linesMeeting counts the lines at the two ends of a segment.
func (s *sheet) linesMeeting(segment int) int {
	along, _ := s.Steps(segment)
	before, _ := s.tally(segment - along)
	after, _ := s.tally(segment + along)
	return before + after
}
