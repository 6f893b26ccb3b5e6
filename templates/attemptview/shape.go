package attemptview

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A drawing is an input's shape, laid out in pixels.
type drawing struct {
	Title         string
	Width, Height int
	Lines         []stroke
	Vertices      []spot // circles with a name
	Cells         []spot // squares
	Dots          []spot // points, with their coordinates above
	Labels        []spot
}

type spot struct {
	X, Y  int
	Text  string
	Class string
}

type stroke struct {
	Path  string
	Class string
}

const (
	margin, spacing = 40, 52
	radius, cell    = 14, 32
)

func draw(s rules.Shape) drawing {
	switch {
	case s.Rows != nil:
		return drawGrid(s.Rows)
	case s.Points != nil:
		return drawPoints(s.Points)
	}
	d := drawing{Title: "The input’s graph"}
	for _, name := range s.Vertices {
		d.Vertices = append(d.Vertices, spot{Text: name})
	}
	if s.Tree {
		d.Title = "The input’s tree"
		d.placeBelow(s, s.Root, rules.None, margin, new(margin))
	} else {
		d.placeInCircle()
	}
	for _, v := range d.Vertices {
		d.Width, d.Height = max(d.Width, v.X+margin), max(d.Height, v.Y+margin)
	}
	d.join(s.Links)
	return d
}

// placeBelow gives each leaf the next column, and puts a parent midway above its children.
func (d *drawing) placeBelow(s rules.Shape, vertex, parent, y int, next *int) {
	children, x := s.Children(vertex, parent), *next
	for _, child := range children {
		d.placeBelow(s, child.To, vertex, y+spacing+8, next)
	}
	if len(children) == 0 {
		*next += spacing
	} else {
		x = (d.Vertices[children[0].To].X + d.Vertices[children[len(children)-1].To].X) / 2
	}
	d.Vertices[vertex].X, d.Vertices[vertex].Y = x, y
}

func (d *drawing) placeInCircle() {
	n := float64(len(d.Vertices))
	r := max(60, n*spacing/(2*math.Pi))
	for i := range d.Vertices {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / n)
		d.Vertices[i].X, d.Vertices[i].Y = margin+int(r+r*sin), margin+int(r-r*cos)
	}
}

// join bends each further edge between two vertices, so that all can be seen.
func (d *drawing) join(links []rules.Link) {
	seen := map[[2]int]int{}
	for _, l := range links {
		ends := [2]int{min(l.From, l.To), max(l.From, l.To)}
		a, b, turn := d.Vertices[ends[0]], d.Vertices[ends[1]], seen[ends]
		seen[ends]++
		bend := float64((turn+1)/2*(1-turn%2*2)) * 36 / max(math.Hypot(float64(b.X-a.X), float64(b.Y-a.Y)), 1)
		x, y := (a.X+b.X)/2+int(bend*float64(a.Y-b.Y)), (a.Y+b.Y)/2+int(bend*float64(b.X-a.X))
		path := fmt.Sprintf("M%d %dQ%d %d %d %d", a.X, a.Y, x, y, b.X, b.Y)
		label := spot{X: (a.X + b.X + 2*x) / 4, Y: (a.Y + b.Y + 2*y) / 4, Text: l.Label}
		if l.From == l.To {
			path, label.Y = fmt.Sprintf("M%d %dc-32 -42 32 -42 0 0", a.X, a.Y), a.Y-31
		}
		if d.Lines = append(d.Lines, stroke{Path: path}); l.Label != "" {
			d.Labels = append(d.Labels, label)
		}
	}
}

func drawGrid(rows [][]string) drawing {
	d := drawing{Title: "The input’s grid", Width: cell*len(rows[0]) + 2, Height: cell*len(rows) + 2}
	for y, row := range rows {
		for x, text := range row {
			c := spot{X: 1 + cell*x + cell/2, Y: 1 + cell*y + cell/2, Text: text}
			if text == "#" {
				c.Class = "wall"
			}
			d.Cells = append(d.Cells, c)
		}
	}
	return d
}

// drawPoints keeps one scale for both axes, so that angles are true.
func drawPoints(points [][2]float64) drawing {
	const side, room = 220, 50
	low, high := points[0], points[0]
	for _, p := range points {
		low, high = [2]float64{min(low[0], p[0]), min(low[1], p[1])}, [2]float64{max(high[0], p[0]), max(high[1], p[1])}
	}
	scale := side / max(high[0]-low[0], high[1]-low[1], 1e-9)
	place := func(x, y float64) spot {
		return spot{X: room + int((x-low[0])*scale), Y: margin + int((high[1]-y)*scale)}
	}
	corner, origin := place(high[0], low[1]), place(0, 0)
	d := drawing{Title: "The input’s points", Width: corner.X + room, Height: corner.Y + margin}
	if low[0] <= 0 && 0 <= high[0] {
		d.Lines = append(d.Lines, stroke{fmt.Sprintf("M%d 0V%d", origin.X, d.Height), "axis"})
	}
	if low[1] <= 0 && 0 <= high[1] {
		d.Lines = append(d.Lines, stroke{fmt.Sprintf("M0 %dH%d", origin.Y, d.Width), "axis"})
	}
	for _, p := range points {
		dot := place(p[0], p[1])
		dot.Text = "(" + strconv.FormatFloat(p[0], 'f', -1, 64) + ", " + strconv.FormatFloat(p[1], 'f', -1, 64) + ")"
		d.Dots = append(d.Dots, dot)
		label := spot{X: dot.X, Y: dot.Y - 13, Text: dot.Text}
		overlaps := func(other spot) bool {
			return max(other.Y-label.Y, label.Y-other.Y) < 13 && max(other.X-label.X, label.X-other.X) < 3*(len(other.Text)+len(label.Text))
		}
		if len(label.Text) <= 16 && !slices.ContainsFunc(d.Labels, overlaps) {
			d.Labels = append(d.Labels, label)
		}
	}
	return d
}
