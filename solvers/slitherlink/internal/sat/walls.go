package sat

import "github.com/contestarchive/contest-archive/solvers/slitherlink/internal/grid"

// walls refuses cut-off parts. With one loop, the inside cells are joined
// through their sides, and so are the outside ones. Cells of one colour that
// touch, even at a corner, make a wall that the other colour cannot pass. So
// when a wall closes round a pocket, the other colour is all in the pocket or
// all beyond it.
//
// A union-find of the walls notices the closing in near constant time, and only
// then is the pocket flooded.
type walls struct {
	colours []value // of the cells that are in walls
	// parents holds a cell's parent or, for a root, minus the size of its wall.
	parents []int32
	built   []undoStep
	// reasons holds, for each filled pocket, a count and then that many facts.
	reasons []literal

	visited []int64 // for each cell, the last flood that met it
	flood   int64
	pocket  []variable
	rim     []literal
}

// An undoStep is a change to undo: a cell that was coloured, or a root that was given
// a parent.
type undoStep struct {
	cell variable
	size int32 // of the root's wall; 0 for a colouring
}

func newWalls(g *grid.Grid) walls {
	w := walls{
		colours: make([]value, g.Size()), parents: make([]int32, g.Size()), visited: make([]int64, g.Size()/2+1),
		built: make([]undoStep, 0, 2*g.Width*g.Height),
	}
	// The margin is one outside wall, whose root is index 0.
	for i := range w.colours {
		w.colours[i] = no
	}
	w.parents[0] = -int32(g.Size())
	for cell := range g.Cells() {
		w.colours[cell], w.parents[cell] = open, -1
	}
	return w
}

func (w *walls) root(cell variable) variable {
	for w.parents[cell] >= 0 {
		cell = w.parents[cell]
	}
	return cell
}

// unite joins two walls by their roots, and returns the new root.
func (w *walls) unite(a, b variable) variable {
	if w.parents[a] > w.parents[b] {
		a, b = b, a
	}
	w.built = append(w.built, undoStep{b, -w.parents[b]})
	w.parents[a] += w.parents[b]
	w.parents[b] = a
	return a
}

func (w *walls) undo(height, reasons int32) {
	for n := len(w.built) - 1; n >= int(height); n-- {
		if b := w.built[n]; b.size == 0 {
			w.colours[b.cell] = open
		} else {
			w.parents[w.parents[b.cell]] += b.size
			w.parents[b.cell] = -b.size
		}
	}
	w.built, w.reasons = w.built[:height], w.reasons[:reasons]
}

// extendWall adds a coloured cell to the walls that it touches.
func (s *Solver) extendWall(cell variable) cause {
	w, colour, down := &s.walls, s.values[cell], 2*s.stride
	w.colours[cell], w.built = colour, append(w.built, undoStep{cell: cell})

	// Going round the cell, each side that is a gap and is followed by wall
	// starts a new stretch of wall. Two stretches of one wall close a pocket.
	ring := [...]int32{-2, -2 - down, -down, 2 - down, 2, 2 + down, down, down - 2, -2}
	root, gaps, closed := cell, 0, false
	for side := 0; side < 8; side += 2 {
		if w.colours[cell+ring[side]] == colour {
			continue
		}
		gaps++
		next := cell + ring[side+1]
		if w.colours[next] != colour {
			if next = cell + ring[side+2]; w.colours[next] != colour {
				continue
			}
		}
		if other := w.root(next); other == root {
			closed = true
		} else {
			root = w.unite(root, other)
		}
	}
	if gaps == 0 {
		w.unite(root, w.root(cell-2))
	}
	if !closed {
		return noConflict
	}
	// The floods take turns, with a growing allowance, so that the cost is that
	// of the smallest pocket.
	for allowance := 4; ; allowance *= 4 {
		for side := 0; side < 8; side += 2 {
			if start := cell + ring[side]; w.colours[start] != colour && s.floodPocket(start, colour, allowance) {
				return s.fillPocket(colour)
			}
		}
	}
}

// floodPocket finds the cells that a wall shuts in with start, and the rim of
// wall around them. It gives up past the allowance, or on reaching the margin.
func (s *Solver) floodPocket(start variable, wall value, allowance int) bool {
	w := &s.walls
	w.flood++
	w.visited[start>>1], w.pocket, w.rim = w.flood, append(w.pocket[:0], start), w.rim[:0]
	for n := 0; n < len(w.pocket); n++ {
		cell := w.pocket[n]
		if n == allowance || s.kinds[cell] == marginKind {
			return false
		}
		s.work++
		for _, next := range [...]variable{cell - 2, cell + 2, cell - 2*s.stride, cell + 2*s.stride} {
			if w.visited[next>>1] == w.flood {
				continue
			}
			w.visited[next>>1] = w.flood
			if w.colours[next] != wall {
				w.pocket = append(w.pocket, next)
			} else if s.facts[next].level > 0 {
				w.rim = append(w.rim, is(next, wall))
			}
		}
	}
	return true
}

// fillPocket gives the flooded pocket the wall's colour, if the other colour is
// known to lie beyond it.
func (s *Solver) fillPocket(wall value) cause {
	w := &s.walls
	trapped, unfilled := noVariable, false
	for _, cell := range w.pocket {
		unfilled = unfilled || s.values[cell] != wall
		if s.values[cell] == wall^opposite && (trapped == noVariable || s.facts[cell].position < s.facts[trapped].position) {
			trapped = cell
		}
	}
	if !unfilled {
		return noConflict
	}
	if wall == no { // otherwise the margin lies beyond
		beyond := w.insideBeyondPocket()
		if beyond == noVariable {
			return noConflict
		}
		w.rim = append(w.rim, is(beyond, yes))
	}
	if trapped != noVariable {
		w.rim = append(w.rim, s.current(trapped))
	}
	why := byWall.at(int32(len(w.reasons)))
	w.reasons = append(append(w.reasons, literal(len(w.rim))), w.rim...)
	if trapped != noVariable {
		return why
	}
	for _, cell := range w.pocket {
		if s.values[cell] == open {
			s.set(cell, wall, why)
		}
	}
	return noConflict
}

// insideBeyondPocket returns the oldest inside cell that the flood did not meet.
func (w *walls) insideBeyondPocket() variable {
	for _, b := range w.built {
		if w.colours[b.cell] == yes && w.visited[b.cell>>1] != w.flood {
			return b.cell
		}
	}
	return noVariable
}

func (w *walls) explain(reason []literal, at int32) []literal {
	return append(reason, w.reasons[at+1:][:w.reasons[at]]...)
}
