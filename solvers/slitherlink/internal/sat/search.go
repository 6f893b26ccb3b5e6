package sat

import (
	"context"
	"math"
	"math/bits"

	"github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"
)

// An Outcome is how a search ended.
type Outcome int

// The outcomes.
const (
	Stopped    Outcome = iota // by the context or the budget
	Found                     // there is a loop
	Impossible                // there is none
)

// Unlimited is a budget that never runs out.
const Unlimited = math.MaxInt64

const (
	// pollWork is the work between looks at the context: about a millisecond.
	pollWork = 10_000
	// restartUnit scales the number of conflicts between fresh starts.
	restartUnit = 50
)

// Work returns the effort spent so far, in steps that are the same on every
// machine. Ten million take about a second.
func (s *Solver) Work() int64 { return s.work }

// Solve looks for a loop that agrees with the marks. It stops when ctx ends or
// [Solver.Work] passes the budget.
func (s *Solver) Solve(ctx context.Context, budget int64, marks ...grid.Mark) (grid.Drawing, Outcome) {
	if !s.probed {
		s.probed = true
		s.probe(ctx)
	}
	assumed := make([]literal, len(marks))
	for n, m := range marks {
		assumed[n] = is(variable(m.Segment), markValue(m.Line))
	}
	return s.solve(ctx, budget, assumed)
}

func (s *Solver) solve(ctx context.Context, budget int64, assumed []literal) (grid.Drawing, Outcome) {
	if outcome := s.search(ctx, budget, assumed); outcome != Found {
		return nil, outcome
	}
	loop := make(grid.Drawing, len(s.values))
	for segment := 1; segment < len(loop); segment += 2 {
		loop[segment] = s.values[segment] == yes
	}
	return loop, Found
}

// Clash returns the marks that the last call of Solve proved cannot all hold.
// It is empty if the clues have no loop at all.
func (s *Solver) Clash() []grid.Mark {
	marks := make([]grid.Mark, len(s.blamed))
	for n, l := range s.blamed {
		marks[n] = grid.Mark{Segment: int(l.variable()), Line: l.value() == yes}
	}
	return marks
}

// Exclude rules out a loop for good. No other loop has all of its lines.
func (s *Solver) Exclude(loop grid.Drawing) {
	var someMissing []literal
	for segment, drawn := range loop {
		if drawn {
			someMissing = append(someMissing, is(variable(segment), no))
		}
	}
	s.require(someMissing)
}

// search makes the assumptions together, as level 1, and guesses from there.
func (s *Solver) search(ctx context.Context, budget int64, assumed []literal) Outcome {
	s.backtrack(0)
	s.blamed = s.blamed[:0]
	base := min(len(assumed), 1)
	poll, restarts, untilRestart := s.work, 0, restartUnit
	for !s.impossible {
		if s.work >= poll {
			if ctx.Err() != nil || s.work > budget {
				return Stopped
			}
			poll = s.work + pollWork
		}
		switch conflict := s.propagate(); {
		case conflict != noConflict && len(s.levels) == 0:
			s.impossible = true
		case conflict != noConflict && len(s.levels) == base:
			s.blameAssumptions(s.explain(nil, conflict, noVariable))
			return Impossible
		case conflict != noConflict:
			s.learn(conflict)
			untilRestart--
		case s.clauses.crowded():
			if s.backtrack(0); s.propagated == len(s.trail) {
				s.forget()
			}
		case untilRestart <= 0:
			restarts++
			untilRestart = restartUnit * luby(restarts)
			s.backtrack(base)
		case len(s.levels) < base:
			if !s.assume(assumed) {
				return Impossible
			}
		default:
			v := s.order.next(s.values)
			if v == noVariable {
				return Found
			}
			s.newLevel()
			s.set(v, s.order.phases[v], byGuess)
		}
	}
	return Impossible
}

// assume sets the literals, unless one of them fails already.
func (s *Solver) assume(assumed []literal) bool {
	s.newLevel()
	for _, l := range assumed {
		if s.fails(l) {
			s.blamed = append(s.blamed, l)
			s.blameAssumptions([]literal{l.not()})
			return false
		}
		if !s.holds(l) {
			s.set(l.variable(), l.value(), byGuess)
		}
	}
	return true
}

// luby returns term n, from 1, of 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ….
func luby(n int) int {
	for n&(n+1) != 0 {
		n -= 1<<(bits.Len(uint(n))-1) - 1
	}
	return (n + 1) / 2
}
