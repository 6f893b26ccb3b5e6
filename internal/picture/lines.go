package picture

import (
	"fmt"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// The largest line has the first colour, and the rest take the others in turn.
var lineColours = [...]string{"#0b5cc7", "#c2610c", "#1f8a70", "#9a4fd6", "#8a7a00", "#d1458f"}

func (c *canvas) lines(s Scene) {
	c.printf(`<rect class="paper" fill="#fff" x="-%d" y="-%[1]d" width="100%%" height="100%%"/>`, unit/2)
	c.WriteString(`<g fill="none" stroke-linecap="round" stroke-linejoin="round">`)
	c.printf(`<path class="faults" stroke="#f7b9b5" stroke-width="9" d="%s"/>`, spots(s.Faults))
	c.printf(`<path class="lit" stroke="#ffd84d" stroke-width="10" d="%s"/>`, spots(s.Lit))

	// Dashes of no length, with round caps, are a row of dots.
	c.printf(`<path class="dots" stroke="#57606a" stroke-width="2" stroke-dasharray="0 %d" d="`, unit)
	for row := range c.height + 1 {
		c.printf("M0 %dh%d", row*unit, c.width*unit+1)
	}
	c.WriteString(`"/><g class="drawing" stroke-width="2.2">`)
	var paths [len(lineColours)][]byte
	for i, line := range s.Lines {
		if i > 0 {
			i = 1 + (i-1)%(len(paths)-1)
		}
		paths[i] = append(paths[i], spots(line)...)
	}
	for i, path := range paths {
		if i == 0 || path != nil {
			c.printf(`<path class="line-%d" stroke="%s" d="%s"/>`, i+1, lineColours[i], path)
		}
	}
	c.WriteString("</g>")

	c.printf(`<path class="crosses" stroke="#57606a" stroke-width=".8" d="%s"/>`, crosses(s.Crosses, 2))
	c.printf(`<path class="added" stroke="#17692f" stroke-width="2.8" stroke-dasharray="2 4" d="%s"/>`, spots(s.Added))
	c.printf(`<path class="removed" stroke="#b81f2d" stroke-width="1.8" d="%s"/>`, crosses(s.Removed, 3))
	c.WriteString(`<path class="cursor" d=""/></g>`)
	if s.Labels != nil {
		c.labels(`class="clues" fill="#1c2128"`, 10, func(cell int) byte { return s.Labels[cell] })
	}
}

// spots returns a path whose round-capped stroke covers the places.
func spots(places []puzzle.Place) []byte {
	path := make([]byte, 0, len("M2548 2548h4v4h-4z")*len(places))
	for _, p := range places {
		x, y := (p.Column-1)*unit, (p.Row-1)*unit
		switch p.Part {
		case puzzle.Horizontal:
			path = fmt.Appendf(path, "M%d %dh%d", x, y, unit)
		case puzzle.Vertical:
			path = fmt.Appendf(path, "M%d %dv%d", x, y, unit)
		case puzzle.Dot:
			path = fmt.Appendf(path, "M%d %dh0", x, y)
		case puzzle.Cell:
			path = fmt.Appendf(path, "M%d %dh4v4h-4z", x+unit/2-2, y+unit/2-2)
		}
	}
	return path
}

// crosses returns a path with an X on the middle of each segment.
func crosses(segments []puzzle.Place, arm int) (path []byte) {
	for _, p := range segments {
		x, y := (p.Column-1)*unit, (p.Row-1)*unit
		if p.Part == puzzle.Horizontal {
			x += unit / 2
		} else {
			y += unit / 2
		}
		path = fmt.Appendf(path, "M%d %dl%d %[3]dm0 -%[3]dl-%[3]d %[3]d", x-arm, y-arm, 2*arm)
	}
	return path
}
