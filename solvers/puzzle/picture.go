package puzzle

import "fmt"

// A Drawer is a [Case] that can be shown as a board.
type Drawer interface {
	Draw() Picture
}

// A Picture is a grid of cells, with a dot at each corner of a cell and room
// for a segment along each side. It says what is there, not how it looks.
type Picture struct {
	Width, Height int
	// Colours holds each cell's colour, from 1, row after row. It is nil for a
	// board that is drawn with dots and segments.
	Colours []byte
	// Labels holds the ASCII character on each cell, or 0 for none.
	Labels []byte
	// Lines holds the drawn segments, those that touch one another together,
	// the largest group first.
	Lines [][]Place
	// StartIndex is the index in Colours of the cell that a [Player]'s game starts from.
	StartIndex int
}

// A Part is a kind of place on a board.
type Part string

// The parts of a board. A segment has the row and column of the dot that it
// starts from, and runs right or down.
const (
	Cell       Part = "cell"
	Dot        Part = "dot"
	Horizontal Part = "horizontal"
	Vertical   Part = "vertical"
)

// A Place is one cell, dot or segment. Rows and columns count from 1, so the
// dot at a cell's top-left corner has the cell's numbers.
type Place struct {
	Part   Part `json:"part"`
	Row    int  `json:"row"`
	Column int  `json:"column"`
}

// String names the place in words.
func (p Place) String() string {
	switch p.Part {
	case Horizontal:
		return fmt.Sprintf("the segment right of the dot in row %d, column %d", p.Row, p.Column)
	case Vertical:
		return fmt.Sprintf("the segment below the dot in row %d, column %d", p.Row, p.Column)
	default:
		return fmt.Sprintf("the %s in row %d, column %d", p.Part, p.Row, p.Column)
	}
}

// An Explainer is a [Case] that can say why it is invalid.
type Explainer interface {
	Faults() []Fault
}

// A Fault is one broken rule.
type Fault struct {
	Kind    string  `json:"kind"`    // lower-case words joined by hyphens
	Message string  `json:"message"` // a sentence that names the place
	Places  []Place `json:"places"`  // empty for a fault of the whole board
}

// A Sketcher is a [Drawer] that is solved by drawing segments on it.
type Sketcher interface {
	// Sketch returns the same clues with these segments drawn, and no others.
	Sketch(segments []Place) (Case, error)
}
