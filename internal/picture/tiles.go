package picture

import (
	"fmt"
	"slices"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// A Flood is the cells that a game holds after some of its moves.
type Flood struct {
	joined []int
	start  int
	step   int
	colour int
}

// FloodAt returns the flood after so many moves of a game on a board.
func FloodAt(p puzzle.Picture, game puzzle.Replay, step int) *Flood {
	f := &Flood{joined: game.Joined, start: p.StartIndex, step: min(step, len(game.Steps))}
	if f.step > 0 {
		f.colour = game.Steps[f.step-1].Colour
	} else if first := slices.Index(game.Joined, 0); first >= 0 {
		f.colour = int(p.Colours[first])
	} else {
		f.colour = 1
	}
	return f
}

func (f *Flood) holds(cell int) bool { return 0 <= f.joined[cell] && f.joined[cell] <= f.step }

// Characters and the outline grow with the board, so that they shrink less on the screen.
func (c *canvas) tileFont() int { return min(12, 6+max(c.width, c.height)/3) }

func (c *canvas) outlineWidth() float64 { return 1 + float64(max(c.width, c.height))/8 }

func (c *canvas) tiles(s Scene) {
	var inks [puzzle.MaxColours + 1]string
	for colour := 1; colour <= puzzle.MaxColours; colour++ {
		if slices.Contains(s.Colours, byte(colour)) {
			var fill string
			fill, inks[colour] = Tile(colour)
			c.printf(`<path fill="%s" shape-rendering="crispEdges" d="%s"/>`,
				fill, c.area(func(cell int) bool { return int(s.Colours[cell]) == colour }))
		}
	}
	if c.labelled {
		c.grid()
	}
	for _, ink := range []string{hex(white), hex(black)} {
		c.labels(`font-weight="600" fill="`+ink+`"`, c.tileFont(), func(cell int) byte {
			if s.Labels == nil || inks[s.Colours[cell]] != ink {
				return 0
			}
			return s.Labels[cell]
		})
	}
	if s.Flood != nil {
		c.flood(s.Flood)
	}
}

func (c *canvas) grid() {
	c.WriteString(`<path stroke="#000" stroke-opacity=".16" stroke-width=".4" d="`)
	for row := 1; row < c.height; row++ {
		c.printf("M0 %dh%d", row*unit, c.width*unit)
	}
	for column := 1; column < c.width; column++ {
		c.printf("M%d 0v%d", column*unit, c.height*unit)
	}
	c.WriteString(`"/>`)
}

// flood covers the tiles that are taken. Its outline is light on dark, to show
// beside every colour.
func (c *canvas) flood(f *Flood) {
	fill, ink := Tile(f.colour)
	width, outline := c.outlineWidth(), c.outline(f.holds)
	c.printf(`<g class="flood"><path class="area" fill="%s" d="%s"/>`, fill, c.area(f.holds))
	c.labels(`class="characters" font-weight="600" fill="`+ink+`"`, c.tileFont(), func(cell int) byte {
		if !f.holds(cell) {
			return 0
		}
		return puzzle.ColourName(byte(f.colour))
	})
	const edge = `<path class="outline" stroke="%s" stroke-width="%.2f" stroke-linecap="square" d="%s"/>`
	c.printf(edge+edge+"</g>", hex(black), width, outline, hex(white), width/2, outline)
	c.printf(`<path class="corner" fill="%s" stroke="%s" stroke-width="%.2f" stroke-linejoin="round" d="M%d %dh%[6]gl-%[6]g %[6]gz"/>`,
		hex(white), hex(black), width/4, f.start%c.width*unit, f.start/c.width*unit, 4+2*width)
	c.WriteString(`<path class="preview" d=""/>`)
}

// area returns a path that covers the chosen cells, a rectangle for each run.
func (c *canvas) area(chosen func(cell int) bool) (path []byte) {
	for row := range c.height {
		eachRun(c.width, func(column int) bool { return chosen(row*c.width + column) }, func(from, length int) {
			path = fmt.Appendf(path, "M%d %dh%dv%dh-%[3]dz", from*unit, row*unit, length*unit, unit)
		})
	}
	return path
}

// outline returns a path along every side that parts a chosen cell from another.
func (c *canvas) outline(chosen func(cell int) bool) (path []byte) {
	inside := func(row, column int) bool {
		return 0 <= row && row < c.height && 0 <= column && column < c.width && chosen(row*c.width+column)
	}
	for row := range c.height + 1 {
		eachRun(c.width, func(column int) bool { return inside(row-1, column) != inside(row, column) }, func(from, length int) {
			path = fmt.Appendf(path, "M%d %dh%d", from*unit, row*unit, length*unit)
		})
	}
	for column := range c.width + 1 {
		eachRun(c.height, func(row int) bool { return inside(row, column-1) != inside(row, column) }, func(from, length int) {
			path = fmt.Appendf(path, "M%d %dv%d", column*unit, from*unit, length*unit)
		})
	}
	return path
}

// eachRun visits each longest run of numbers below n that are chosen.
func eachRun(n int, chosen func(int) bool, visit func(from, length int)) {
	for i := 0; i < n; i++ {
		from := i
		for i < n && chosen(i) {
			i++
		}
		if i > from {
			visit(from, i-from)
		}
	}
}
