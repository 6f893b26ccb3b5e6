package slitherlink

import (
	"math/rand/v2"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// RandomSize returns a size, with the longest side more often than the others.
func (Problem) RandomSize(random *rand.Rand, least, most int) (width, height int) {
	least, most = min(least, contestSide), min(most, contestSide)
	side := func() int { return min(least+random.IntN(most-least+1+most/4), most) }
	return side(), side()
}

// Families returns the kinds of board that test a program: valid loops, and
// near misses that break one rule each.
func (Problem) Families() []puzzle.Family {
	return []puzzle.Family{
		family("random", "segments drawn at random", 1, draft.scribble),
		family("loop", "a valid loop", 1, draft.anyLoop),
		family("long-loop", "a valid loop that winds through the whole board", 1, draft.longLoop),
		family("border", "a valid loop round the edge", 1, draft.border),
		family("separate-loops", "two loops", 3, draft.twoLoops, separateLoop),
		family("nested-loops", "a loop inside another", 3, draft.nestedLoops, separateLoop),
		family("touching", "a loop that touches or crosses itself", 2, draft.twoLoops, crossing),
		family("branch", "a loop with a short cut", 2, draft.extraSegment, branch),
		family("tail", "a loop with a tail", 2, draft.extraSegment, branch, deadEnd),
		family("stray-segment", "a loop, and a segment off it", 2, draft.extraSegment, deadEnd),
		family("dead-end", "a loop with a gap", 1, draft.gap, deadEnd),
		family("empty", "no segment at all", 1, func(draft) {}, noLoop),
		family("wrong-clue", "a loop, and one clue that is wrong", 1, draft.wrongClue, wrongClue),
		family("wrong-zero", "a loop that runs along a 0", 1, draft.wrongZero, wrongClue),
	}
}

// A draft is a board being drawn.
type draft struct {
	*Board
	random *rand.Rand
}

// family draws until a board has exactly the kinds of fault that are named, if
// any are, and then adds clues that hold.
func family(name, summary string, minSide int, draw func(draft), faults ...string) puzzle.Family {
	slices.Sort(faults)
	return puzzle.Family{
		Name: name, Summary: summary, MinSide: minSide,
		Make: func(random *rand.Rand, width, height int) puzzle.Case {
			for {
				d := draft{blankBoard(width, height), random}
				draw(d)
				if faults == nil || slices.Equal(faults, slices.Sorted(slices.Values(d.Judge().Faults))) {
					d.addClues()
					return d.Board
				}
			}
		},
	}
}

func (d draft) addClues() {
	thirds := d.random.IntN(4)
	for cell := range d.eachCell {
		if d.grid[cell] == noClue && d.random.IntN(3) < thirds {
			d.grid[cell] = d.trueClue(cell)
		}
	}
}

func (d draft) scribble() {
	for i := 1; i < len(d.grid); i += 2 {
		if d.random.IntN(2) == 0 {
			d.draw(i)
		}
	}
}

func (d draft) anyLoop()  { d.loop(0, 1+d.random.IntN(d.width*d.height)) }
func (d draft) longLoop() { d.loop(0, d.width*d.height*2/3+1) }

func (d draft) border() {
	for cell := range d.eachCell {
		d.flipSides(cell)
	}
}

func (d draft) twoLoops() {
	for range 2 {
		d.loop(0, 1+d.random.IntN(d.width*d.height/4))
	}
}

func (d draft) nestedLoops() {
	d.border()
	d.loop(1, 1+d.random.IntN(d.width*d.height))
}

func (d draft) extraSegment() {
	d.anyLoop()
	d.draw(d.randomSegment())
}

func (d draft) gap() {
	d.anyLoop()
	segments := d.lines()[0].segments
	d.grid[segments[d.random.IntN(len(segments))]] = blank
}

func (d draft) wrongClue() { d.loopWithClue(byte('1' + d.random.IntN(3))) }
func (d draft) wrongZero() { d.loopWithClue('0') }

func (d draft) loopWithClue(clue byte) {
	d.anyLoop()
	d.grid[d.cellIndex(d.random.IntN(d.height), d.random.IntN(d.width))] = clue
}

func (d draft) randomSegment() int { return 2*d.random.IntN(len(d.grid)/2) + 1 }

// loop flips the outline of a random shape of up to size cells, which keeps a
// margin from the edge. The outline is one loop because a cell joins the shape
// only when the shape's cells among the eight around it form one unbroken run.
func (d draft) loop(margin, size int) {
	// Cells are numbered on a board with a frame, so each has eight neighbours.
	across := d.width + 2
	ring := [...]int{-across, 1 - across, 1, across + 1, across, across - 1, -1, -across - 1, -across}
	inside := make([]bool, across*(d.height+2))
	next := []int{(1+margin+d.random.IntN(d.height-2*margin))*across + 1 + margin + d.random.IntN(d.width-2*margin)}
	for len(next) > 0 && size > 0 {
		// Favouring the newest cells makes arms, and so a long outline.
		i := len(next) - 1 - d.random.IntN(min(len(next), 6))
		cell := next[i]
		next = slices.Delete(next, i, i+1)
		row, column := cell/across-1, cell%across-1
		if inside[cell] || min(row, column, d.height-1-row, d.width-1-column) < margin {
			continue
		}
		runs := 0
		for n := range 8 {
			if inside[cell+ring[n]] && !inside[cell+ring[n+1]] {
				runs++
			}
		}
		if runs <= 1 {
			inside[cell] = true
			size--
			d.flipSides(d.cellIndex(row, column))
			next = append(next, cell+ring[0], cell+ring[2], cell+ring[4], cell+ring[6])
		}
	}
}
