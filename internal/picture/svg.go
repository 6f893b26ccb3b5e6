// Package picture draws boards: as SVG for pages, downloads and thumbnails, and
// a whole game as an animated GIF.
//
// An SVG has a path for each colour and each kind of mark, never an element for
// each cell, so the largest board stays light. Its look is all in attributes,
// which a strict content security policy allows and a page's style sheet can
// override. The scripts of a page redraw its layers, which they find by class.
package picture

import (
	"bytes"
	"fmt"
	"html"

	"github.com/contestarchive/contest-archive/solvers/puzzle"
)

// unit is the side of a cell in an SVG's coordinates.
const unit = 20

// A Scene is a board, and what is shown on it.
type Scene struct {
	puzzle.Picture
	Title string // what a screen reader says
	Flood *Flood // for a board of colours; nil if it is no game
	Marks        // for a board of dots and segments
}

// Marks are what a board of dots and segments can carry besides its lines.
type Marks struct {
	Faults  []puzzle.Place
	Lit     []puzzle.Place // what the text beside the board speaks of
	Crosses []puzzle.Place
	// Added and Removed are the segments that another drawing has and lacks.
	Added, Removed []puzzle.Place
}

// SVG returns the scene as an element for a page. Tiles too small to read carry
// no character. Dots are numbered, since the page's words cite them.
func (s Scene) SVG() []byte {
	const readable = 40
	return s.draw(s.Colours == nil || max(s.Width, s.Height) <= readable, s.Colours == nil)
}

// File returns the scene as an SVG file, which can be enlarged at will.
func (s Scene) File() []byte { return s.draw(true, false) }

// Thumbnail returns a small SVG file, with bounded size: of a large board, it
// shows the top-left corner.
func Thumbnail(p puzzle.Picture) []byte {
	const side = 24
	corner := crop(p, min(p.Width, side), min(p.Height, side))
	return Scene{Picture: corner, Title: "A board"}.draw(p.Colours == nil, false)
}

func crop(p puzzle.Picture, width, height int) puzzle.Picture {
	cells := func(all []byte) (kept []byte) {
		for row := 0; row < height && all != nil; row++ {
			kept = append(kept, all[row*p.Width:][:width]...)
		}
		return kept
	}
	corner := puzzle.Picture{Width: width, Height: height, Colours: cells(p.Colours), Labels: cells(p.Labels)}
	for _, line := range p.Lines {
		var kept []puzzle.Place
		for _, segment := range line {
			if segment.Row <= height+1 && segment.Column <= width+1 {
				kept = append(kept, segment)
			}
		}
		corner.Lines = append(corner.Lines, kept)
	}
	return corner
}

// A canvas is an SVG being written.
type canvas struct {
	bytes.Buffer
	width, height int // in cells
	labelled      bool
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(c, format, args...) }

func (s Scene) draw(labelled, numbered bool) []byte {
	c := &canvas{width: s.Width, height: s.Height, labelled: labelled}
	kind, margin, paint := "lines", unit/2, c.lines
	if s.Colours != nil {
		kind, margin, paint = "tiles", int(c.outlineWidth()), c.tiles
	}
	left, top := margin, margin
	if numbered {
		left, top = c.numberMargins()
	}
	width, height := left+s.Width*unit+margin, top+s.Height*unit+margin
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" class="board %s" role="img" aria-label="%s" `+
		`viewBox="%d %d %d %d" width="%d" height="%d" font-family="system-ui,sans-serif" text-anchor="middle">`,
		kind, html.EscapeString(s.Title), -left, -top, width, height, width*3/2, height*3/2)
	paint(s)
	if numbered {
		c.numbers()
	}
	c.WriteString("</svg>\n")
	return c.Bytes()
}

// labels writes the character that label gives for each cell, or none for 0.
func (c *canvas) labels(attributes string, size int, label func(cell int) byte) {
	if !c.labelled {
		return
	}
	c.printf(`<g %s font-size="%d">`, attributes, size)
	for row := range c.height {
		var xs, text []byte
		for column := range c.width {
			if character := label(row*c.width + column); character > ' ' {
				xs, text = fmt.Appendf(xs, " %d", column*unit+unit/2), append(text, character)
			}
		}
		if text != nil {
			baseline := float64(row*unit+unit/2) + 0.35*float64(size)
			c.printf(`<text x="%s" y="%.1f">%s</text>`, xs[1:], baseline, html.EscapeString(string(text)))
		}
	}
	c.WriteString("</g>")
}
