package shrink

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// A dimension is a set of items that can be removed: the vertices of a graph,
// the columns of a grid, the cases of a file, the characters of a word.
type dimension struct {
	count   int // the token that holds size, or none
	size    int
	runs    []*run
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
	byRun   map[*run]*dimension
}

func (d *document) dimensions() *dimensions {
	ds := &dimensions{byCount: map[int]*dimension{}, byRun: map[*run]*dimension{}}
	for _, r := range d.runs {
		dim := ds.countedBy(d, r.count)
		if r.count == none {
			dim.size = r.items()
		}
		dim.runs, ds.byRun[r] = append(dim.runs, r), dim
		if r.items() > 0 {
			from, _ := d.tokensOf(r, 0)
			if _, to := d.tokensOf(r, r.items()-1); from < to {
				dim.weight += int(d.tokens[to-1].end - d.tokens[from].start)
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
		if count != none {
			dim.size, ds.byCount[count] = int(d.tokens[count].value), dim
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
	add := func(dim *dimension, r *run) {
		dim.runs = append(dim.runs, r)
		dim.weight += len(d.word(r.token))
		if dim.count == none {
			dim.size = max(dim.size, utf8.RuneCountInString(d.word(r.token)))
		}
	}
	var free []*run
	for i, p := range d.places {
		if f := p.field; f.length != nil && f.hasLength(d, i) {
			add(ds.countedBy(d, d.lookUp(f.length, i)), &run{unit: ofCharacters, token: i, scale: f.scale, offset: f.extra})
		} else if len(d.word(i)) > 1 && !f.counts && f.values.shortest < f.values.longest && !f.values.keywords() && d.isWord(i) {
			free = append(free, &run{unit: ofCharacters, token: i, scale: 1})
		}
	}
	together, byWord := ds.countedBy(d, none), map[string]*dimension{}
	for _, r := range free {
		add(together, r)
		if word := d.word(r.token); len(free) <= maxWordDimensions || len(word) > len(d.source)/maxWordDimensions {
			if byWord[word] == nil {
				byWord[word] = ds.countedBy(d, none)
			}
			add(byWord[word], r)
		}
	}
}

func (ds *dimensions) addIndices(d *document) {
	for i, p := range d.places {
		if p.field.index == nil || !d.isNumber(i) {
			continue
		}
		// The vertices of a graph are a dimension even if nothing is listed for each.
		count := d.lookUp(p.field.index, i)
		if size := d.tokens[count].value; ds.byCount[count] != nil || p.run != nil && 0 < size && size <= d.maxSize() {
			dim := ds.countedBy(d, count)
			dim.indices = append(dim.indices, i)
			dim.weight += len(d.word(i)) + 1
		}
	}
	for i, p := range d.places {
		for _, bound := range p.field.bounds {
			if p.field.index != nil || p.field.counts || !d.isNumber(i) {
				break
			}
			if dim := ds.byCount[d.lookUp(bound, i)]; dim != nil {
				dim.bounded = append(dim.bounded, i)
			}
		}
	}
}

func (ds *dimensions) addGraphs(d *document) {
	for _, r := range d.shape.relations {
		for _, g := range d.graphs(r) {
			vertices := ds.byCount[g.count]
			if vertices == nil || len(g.edges) == 0 {
				continue
			}
			// The graph that is hardest to keep whole comes first, and decides the heirs.
			if vertices.graphs = append(vertices.graphs, g); g.connected && !vertices.graphs[0].connected {
				slices.Reverse(vertices.graphs)
			}
			if rows := ds.byRun[d.places[g.edges[0].to].run]; g.connected && rows != nil && rows != vertices {
				rows.edgesOf = append(rows.edgesOf, g)
			}
		}
	}
}

// order lists the items so that those which belong together are adjacent.
func (dim *dimension) order() []int {
	if len(dim.graphs) > 0 && (dim.graphs[0].connected || dim.graphs[0].forest) {
		return dim.graphs[0].depthFirst()
	}
	return upTo(dim.size)
}
