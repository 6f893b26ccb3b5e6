// Package sat finds Slitherlink loops by search that learns from conflicts.
//
// Each segment is a variable (drawn or not) and so is each cell (inside the
// loop or outside). The search guesses a variable and propagates the rules;
// when they conflict it works out which few facts were to blame, learns a
// clause against them, and jumps back to where that clause first applies.
//
// Before it guesses deeply, it tries each segment both ways (probe.go).
//
// The rules are never written out as clauses. They run directly on the grid,
// and give their reasons only when a conflict asks:
//
//   - a dot has no lines or two, and a clue counts its sides (local.go);
//   - a segment is drawn when its cells differ in colour (local.go);
//   - a path may not close while a line lies elsewhere (paths.go);
//   - a wall of one colour may not cut the other in two (walls.go);
//   - a loop may have to stay near a given drawing (distance.go).
//
// The dot, clue and path rules, with one clause that asks for some cell to be
// inside, admit exactly the solutions. Colours and walls are true of every
// solution, and only make conflicts come sooner. Nothing is random or timed, so
// the same calls always give the same answers.
package sat

import "github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"

// A variable is an index of the grid. A dot has no value of its own, so its
// variable is the switch of the clue below it and to the right: the search can
// then tell which clues a proof used.
type variable = int32

// A literal says that a variable is yes (even) or no (odd).
type literal int32

// A value takes two bits, so that four of them index a table.
type value = uint8

const (
	open value = iota
	yes        // drawn, inside, or switched on
	no
	opposite = yes ^ no // turns one into the other
)

func is(v variable, val value) literal { return literal(v<<1 + int32(val) - 1) }
func (l literal) variable() variable   { return int32(l >> 1) }
func (l literal) value() value         { return value(l&1) + 1 }
func (l literal) not() literal         { return l ^ 1 }

// A cause is why a variable has its value, or why there is a conflict: a rule
// in the low bits, and above them the place or clause where it applied.
type cause int32

const (
	byGuess cause = iota
	byClause
	byCount
	byColour
	byPath
	byWall
	byDistance
	ruleBits = 3

	noConflict = byGuess
)

func (c cause) at(place int32) cause { return c | cause(place<<ruleBits) }
func (c cause) rule() cause          { return c & (1<<ruleBits - 1) }
func (c cause) place() int32         { return int32(c >> ruleBits) }

// A fact is the history of a variable that has a value.
type fact struct {
	cause    cause
	level    int32 // how many guesses were in force
	position int32 // in the trail
}

// A checkpoint holds the heights of the undo stacks when a guess was made.
type checkpoint struct{ trail, paths, walls, reasons, differences int32 }

// A Solver searches for the loops of one set of clues. What it learns in one
// call speeds up the next.
type Solver struct {
	grid   *grid.Grid
	stride int32
	kinds  []kind

	values     []value
	facts      []fact
	trail      []literal // the true literals, oldest first
	propagated int       // how much of the trail the rules have seen
	levels     []checkpoint

	clauses  clauses
	order    order
	paths    grid.Paths
	walls    walls
	distance distance
	analysis analysis

	switched   bool // clues hold only while their switches are on
	probed     bool
	impossible bool      // there is no loop, whatever is assumed
	blamed     []literal // the assumptions that the last proof used
	work       int64
}

// New returns a solver for the grid's clues.
func New(g *grid.Grid) *Solver { return newSolver(g, false) }

func newSolver(g *grid.Grid, switched bool) *Solver {
	size := g.Size()
	s := &Solver{
		grid: g, stride: int32(g.Stride), switched: switched,
		kinds:  make([]kind, size),
		values: make([]value, size), facts: make([]fact, size), trail: make([]literal, 0, size),
		clauses: newClauses(size), order: newOrder(size), paths: grid.NewPaths(g), walls: newWalls(g),
		analysis: analysis{marks: make([]mark, size)},
	}
	for i := range s.values {
		s.values[i] = no // the margin is outside, and has no lines
	}
	for dot := range g.Dots() {
		s.kinds[dot] = dotKind
	}
	for segment := range g.Segments() {
		s.values[segment], s.kinds[segment] = open, verticalKind
		if s.kinds[segment-1] == dotKind {
			s.kinds[segment] = horizontalKind
		}
	}
	someInside := make([]literal, 0, g.Width*g.Height)
	for cell := range g.Cells() {
		s.values[cell], s.kinds[cell] = open, cellKind+kind(g.Clues[cell]-grid.NoClue)
		someInside = append(someInside, is(variable(cell), yes))
		if switched {
			s.values[s.switchOf(variable(cell))] = open
		}
	}
	for cell := range g.Cells() {
		// Only a 0 or a 4 says anything about a blank board.
		if !switched && s.count(variable(cell)) != noConflict {
			s.impossible = true
		}
	}
	s.require(someInside)
	for segment := range g.Segments() { // the colours follow from these
		if !s.settled(segment) {
			s.order.admit(variable(segment))
		}
	}
	return s
}

func (s *Solver) switchOf(cell variable) variable { return cell - s.stride - 1 }

func (s *Solver) holds(l literal) bool { return s.values[l.variable()] == l.value() }
func (s *Solver) fails(l literal) bool { return s.values[l.variable()] == l.value()^opposite }

// current returns the true literal of a variable that has a value.
func (s *Solver) current(v variable) literal { return is(v, s.values[v]) }

// set gives an open variable a value.
func (s *Solver) set(v variable, val value, why cause) {
	s.values[v] = val
	s.facts[v] = fact{why, int32(len(s.levels)), int32(len(s.trail))}
	s.trail = append(s.trail, is(v, val))
}

// newLevel prepares for a guess. The rules must have seen the whole trail.
func (s *Solver) newLevel() {
	s.levels = append(s.levels, checkpoint{
		int32(len(s.trail)), int32(s.paths.Len()), int32(len(s.walls.built)),
		int32(len(s.walls.reasons)), int32(len(s.distance.differences)),
	})
}

// backtrack takes back all guesses but the first few, with what followed.
func (s *Solver) backtrack(level int) {
	if level >= len(s.levels) {
		return
	}
	to := s.levels[level]
	for _, l := range s.trail[to.trail:] {
		v := l.variable()
		s.values[v] = open
		s.order.release(v, l.value())
	}
	s.trail, s.propagated, s.levels = s.trail[:to.trail], int(to.trail), s.levels[:level]
	s.paths.Undo(int(to.paths))
	s.walls.undo(to.walls, to.reasons)
	s.distance.differences = s.distance.differences[:to.differences]
}
