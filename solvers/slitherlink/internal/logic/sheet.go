// Package logic solves Slitherlink as a person does, a step at a time, and can
// say why each step holds.
//
// It always uses the simplest reasoning that makes progress: counting at a clue
// or a dot (count.go), patterns of 3s (threes.go), inside and outside
// (sides.go), and supposing a mark until it breaks a rule (suppose.go). Each of
// these holds for every solution, so a loop that they finish is the only one.
// Only when they all stall does it ask a search (search.go).
package logic

import "github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"

// A state is what is known of a segment.
type state uint8

const (
	open state = iota
	line
	cross
)

func (s state) opposite() state { return line + cross - s }

func stateOf(drawn bool) state {
	if drawn {
		return line
	}
	return cross
}

// A rule is the kind of a step.
type rule uint8

const (
	given         rule = iota // the person's own mark, or a supposition
	clueMet                   // the clue has its lines: cross the rest
	clueNeedsRest             // the clue has its crosses: draw the rest
	dotFull
	onlyWayOn
	deadEnd
	earlyLoop
	threesSideBySide
	threesAtCorner
	sameSide
	oppositeSides
	supposed
	searched
	chosen

	// These mark nothing: they say how the rules are broken.
	clueOver
	clueShort
	branches
	stranded
	closedEarly
	closedShort
	unsolvable
)

// A step is one use of a rule.
type step struct {
	rule rule
	at   int // a clue or a dot; for a rule about a path, its newest line
	with int // a second clue, for the rules that speak of one
	from int // where its marks start in the trail
	// proof is set for the rules whose grounds cannot be read off the sheet.
	proof *proof
}

type proof struct {
	grounds []int  // the marks that it rests on
	chain   []step // what followed from a supposition, ending in a broken rule
}

// A sheet is a puzzle being solved.
type sheet struct {
	*grid.Grid
	states []state
	stepOf []int32 // for each marked segment
	trail  []int   // the marked segments, oldest first
	steps  []step
	paths  grid.Paths

	segments []int // all of the board's
	counted  int   // how much of the trail the counting rules have seen
	solved   bool  // the lines are one loop that meets every clue
	broken   bool  // the last step is a broken rule

	traced   []int // for each step, the last trace that met it
	traces   int
	harmless []state       // for each segment, the marks that this look need not suppose
	longer   []supposition // found by the last look for long ones, and not yet used
}

// newSheet starts from a person's marks, and counts round every clue.
func newSheet(g *grid.Grid, marks []grid.Mark) *sheet {
	s := &sheet{Grid: g, states: make([]state, g.Size()), stepOf: make([]int32, g.Size()), paths: grid.NewPaths(g)}
	s.harmless, s.segments = make([]state, g.Size()), make([]int, 0, g.Size()/2)
	s.trail, s.steps = make([]int, 0, g.Size()/2), make([]step, 0, g.Size()/2)
	for i := range s.states {
		s.states[i] = cross // step 0 gives the margin these
	}
	for segment := range g.Segments() {
		s.states[segment], s.segments = open, append(s.segments, segment)
	}
	s.begin(step{rule: given})
	for _, m := range marks {
		s.mark(m.Segment, stateOf(m.Line))
	}
	for cell := range g.Cells() {
		s.countClue(cell)
	}
	return s
}

func (s *sheet) finished() bool { return s.solved || s.broken }

// begin starts a step, to which the next marks belong.
func (s *sheet) begin(st step) {
	st.from = len(s.trail)
	s.steps = append(s.steps, st)
}

// mark marks a segment, unless it is marked already.
func (s *sheet) mark(segment int, to state) {
	if s.states[segment] == open {
		s.states[segment], s.stepOf[segment] = to, int32(len(s.steps)-1)
		s.trail = append(s.trail, segment)
	}
}

// fail ends the steps with a broken rule.
func (s *sheet) fail(st step) {
	s.begin(st)
	s.broken = true
}

// marksOf returns the segments that step n marked.
func (s *sheet) marksOf(n int) []int {
	if n+1 < len(s.steps) {
		return s.trail[s.steps[n].from:s.steps[n+1].from]
	}
	return s.trail[s.steps[n].from:]
}
