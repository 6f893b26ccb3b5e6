package shrink

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A dimension is a set of items that can be removed: the vertices of a graph,
// the columns of a grid, the cases of a file, the characters of a word.
type dimension struct {
	count   int // the token that holds size, or none
	size    int
	runs    []*rules.Run
	words   []int   // the tokens whose characters it counts
	indices []int   // the tokens that name its items
	bounded []int   // other tokens that may not exceed its count
	graphs  []graph // those whose vertices it counts
	edgesOf []graph // the connected graphs whose edges it counts
	weight  int     // roughly, the bytes that it accounts for
}

// dimensions holds the dimensions of a document.
type dimensions struct {
	all     []*dimension // heaviest first
	byCount map[int]*dimension
	byRun   map[*rules.Run]*dimension
}

func (d *document) dimensions() *dimensions {
	ds := &dimensions{byCount: map[int]*dimension{}, byRun: map[*rules.Run]*dimension{}}
	for _, r := range d.Runs {
		if r.Fixed {
			continue
		}
		dim := ds.countedBy(d, r.Count)
		if r.Count == rules.None {
			dim.size = r.Items()
		}
		dim.runs, ds.byRun[r] = append(dim.runs, r), dim
		if r.Items() > 0 {
			from, _ := d.TokensOf(r, 0)
			if _, to := d.TokensOf(r, r.Items()-1); from < to {
				dim.weight += int(d.Tokens[to-1].End - d.Tokens[from].Start)
			}
		}
	}
	ds.addWords(d)
	ds.addIndices(d)
	ds.addGraphs(d)
	slices.SortStableFunc(ds.all, func(a, b *dimension) int { return cmp.Compare(b.weight, a.weight) })
	return ds
}

// countedBy returns the dimension that a token counts, or for none a new one.
func (ds *dimensions) countedBy(d *document, count int) *dimension {
	dim := ds.byCount[count]
	if dim == nil {
		dim = &dimension{count: count}
		ds.all = append(ds.all, dim)
		if count != rules.None {
			dim.size, ds.byCount[count] = int(d.Tokens[count].Value), dim
		}
	}
	return dim
}

// maxWordDimensions is the most words that get a dimension each. Until there
// are fewer, removing whole words does more good.
const maxWordDimensions = 1000

// addWords adds the characters of words. Equal words share a dimension, so that
// they stay equal, and one more dimension cuts all words at the same places.
func (ds *dimensions) addWords(d *document) {
	add := func(dim *dimension, i int) {
		dim.words = append(dim.words, i)
		dim.weight += len(d.Word(i))
		if dim.count == rules.None {
			dim.size = max(dim.size, utf8.RuneCountInString(d.Word(i)))
		}
	}
	var free []int
	for i, p := range d.Places {
		if f := p.Field; d.HasLength(i) {
			add(ds.countedBy(d, d.LookUp(f.Length, i)), i)
		} else if f.Length == nil && len(d.Word(i)) > max(f.Shortest, 1) && !f.Counts && f.Choices == nil && d.IsWord(i) {
			free = append(free, i)
		}
	}
	together, byWord := ds.countedBy(d, rules.None), map[string]*dimension{}
	for _, i := range free {
		add(together, i)
		if word := d.Word(i); len(free) <= maxWordDimensions || len(word) > len(d.Source)/maxWordDimensions {
			if byWord[word] == nil {
				byWord[word] = ds.countedBy(d, rules.None)
			}
			add(byWord[word], i)
		}
	}
}

func (ds *dimensions) addIndices(d *document) {
	for i, p := range d.Places {
		if p.Field.Index == nil || !d.IsNumber(i) {
			continue
		}
		// The vertices of a graph are a dimension even if nothing is listed for each.
		count := d.LookUp(p.Field.Index, i)
		if size := d.Tokens[count].Value; ds.byCount[count] != nil || p.Run != nil && 0 < size && size <= d.MaxSize() {
			dim := ds.countedBy(d, count)
			dim.indices = append(dim.indices, i)
			dim.weight += len(d.Word(i)) + 1
		}
	}
	for i, p := range d.Places {
		for _, bound := range p.Field.Bounds {
			if p.Field.Index != nil || p.Field.Counts || !d.IsNumber(i) {
				break
			}
			if dim := ds.byCount[d.LookUp(bound, i)]; dim != nil {
				dim.bounded = append(dim.bounded, i)
			}
		}
	}
}

func (ds *dimensions) addGraphs(d *document) {
	for _, r := range d.Rules.Relations {
		for _, g := range d.Graphs(r) {
			g := graph{g}
			vertices := ds.byCount[g.Count]
			if vertices == nil || len(g.Edges) == 0 {
				continue
			}
			// The graph that is hardest to keep whole comes first, and decides the heirs.
			if vertices.graphs = append(vertices.graphs, g); g.Connected && !vertices.graphs[0].Connected {
				slices.Reverse(vertices.graphs)
			}
			if rows := ds.byRun[d.Places[g.Edges[0].To].Run]; g.Connected && rows != nil && rows != vertices {
				rows.edgesOf = append(rows.edgesOf, g)
			}
		}
	}
}

// order lists the items so that those which belong together are adjacent.
func (dim *dimension) order() []int {
	if len(dim.graphs) > 0 && (dim.graphs[0].Connected || dim.graphs[0].Forest) {
		return dim.graphs[0].depthFirst()
	}
	return upTo(dim.size)
}
