package rules

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Shape is a small input as a picture. It has vertices, rows or points.
type Shape struct {
	Vertices []string     `json:"vertices,omitempty"` // their names
	Links    []Link       `json:"edges,omitempty"`
	Tree     bool         `json:"tree,omitempty"` // the edges join all vertices, without a cycle
	Root     int          `json:"root,omitempty"` // of a tree
	Rows     [][]string   `json:"rows,omitempty"` // of a grid
	Points   [][2]float64 `json:"points,omitempty"`
}

// A Link is an edge of a [Shape].
type Link struct {
	From  int    `json:"from"` // an index into the vertices
	To    int    `json:"to"`
	Label string `json:"label,omitempty"` // what else its line has, such as a weight
}

// The most that a picture can show.
const mostVertices, mostEdges, longestSide, mostPoints = 24, 40, 24, 50

// Shape returns the document as a graph, a grid or points, if the rules say that it is one,
// and it is small and has just one. Otherwise it returns nil.
func (d *Document) Shape() *Shape {
	for _, r := range d.Rules.Relations {
		// Two indices may also be the ends of a range.
		if graphs := d.Graphs(r); len(graphs) == 1 && (r.Connected || r.Forest || r.NoRepeats || r.NoLoops && !r.Ordered) {
			return d.graphShape(graphs[0])
		}
	}
	for _, f := range d.Rules.Fields {
		if s := d.gridShape(f); s != nil {
			return s
		}
	}
	return d.pointShape()
}

// rowOf returns the fields that have a token in each row of a field's table.
func (r *Rules) rowOf(f *Field) []*Field {
	return slices.DeleteFunc(slices.Clone(r.Fields), func(g *Field) bool { return g.Repeats != f.Repeats })
}

func (d *Document) graphShape(g Graph) *Shape {
	if g.Size < 2 || g.Size > mostVertices || len(g.Edges) > mostEdges {
		return nil
	}
	s := &Shape{Tree: g.isConnected() && g.isForest()}
	for v := range g.Size {
		s.Vertices = append(s.Vertices, strconv.FormatInt(int64(v)+g.To.Base, 10))
	}
	for _, e := range g.Edges {
		var others []string
		for _, f := range d.Rules.rowOf(g.To) {
			if g.From != nil && f != g.From && f != g.To && f.id > g.From.id && d.sameLine(e.To, d.LookUp(f, e.To)) {
				others = append(others, d.Word(d.LookUp(f, e.To)))
			}
		}
		s.Links = append(s.Links, Link{e.A, e.B, strings.Join(others, " ")})
	}
	for g.From == nil && s.Tree && slices.ContainsFunc(g.Edges, func(e Edge) bool { return e.A == s.Root }) {
		s.Root++ // the root is the vertex without a parent
	}
	return s
}

func (d *Document) sameLine(i, j int) bool {
	return j != None && !strings.Contains(d.Source[d.Tokens[min(i, j)].End:d.Tokens[max(i, j)].End], "\n")
}

// gridShape takes counted lines that are each one word of a counted length, or one counted list.
func (d *Document) gridShape(f *Field) *Shape {
	if len(d.Rules.rowOf(f)) > 1 || len(d.byField[f.id]) > longestSide*longestSide {
		return nil
	}
	var rows [][]string
	switch columns := d.columns(f); {
	case f.words && f.Length != nil && f.Length.Repeats != f.Repeats && len(columns) == 1 && d.Places[columns[0][0]].Run != nil:
		for _, i := range columns[0] {
			rows = append(rows, strings.Split(d.Word(i), ""))
		}
	case f.count.scale > 0 && f.Repeats != "" && d.Rules.fieldOf(f.count.by).Repeats == "" && strings.Count(f.Repeats, "/") == 2:
		for _, column := range columns {
			rows = append(rows, nil)
			for _, i := range column {
				rows[len(rows)-1] = append(rows[len(rows)-1], d.Word(i))
			}
		}
	}
	fits := func(row []string) bool {
		return len(row) == len(rows[0]) && len(row) <= longestSide && every(row, func(cell string) bool { return utf8.RuneCountInString(cell) <= 4 })
	}
	if len(rows) < 2 || len(rows) > longestSide || !every(rows, fits) {
		return nil
	}
	return &Shape{Rows: rows}
}

// pointShape takes two columns that are named x and y, or that can both be negative.
func (d *Document) pointShape() *Shape {
	for _, x := range d.Rules.Fields {
		row := d.Rules.rowOf(x)
		at := slices.Index(row, x)
		if x.Repeats == "" || at == len(row)-1 || len(d.columns(x)) != 1 || len(d.byField[x.id]) < 2 || len(d.byField[x.id]) > mostPoints {
			continue
		}
		y := row[at+1]
		named := strings.EqualFold(x.Name+y.Name, "xy")
		if !named && (len(row) != 2 || x.Low >= 0 || y.Low >= 0) {
			continue
		}
		s := &Shape{}
		for _, i := range d.byField[x.id] {
			j := d.LookUp(y, i)
			if !d.sameLine(i, j) || d.IsWord(i) || d.IsWord(j) {
				return nil
			}
			a, _ := d.number(i)
			b, _ := d.number(j)
			s.Points = append(s.Points, [2]float64{a.real, b.real})
		}
		return s
	}
	return nil
}

// Children returns the edges from a vertex of a tree to those below it, each with To as the child.
func (s Shape) Children(vertex, parent int) (children []Link) {
	for _, l := range s.Links {
		if l.To == vertex {
			l.From, l.To = l.To, l.From
		}
		if l.From == vertex && l.To != parent {
			children = append(children, l)
		}
	}
	return children
}
