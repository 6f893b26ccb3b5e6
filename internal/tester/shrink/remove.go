package shrink

import (
	"cmp"
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// A policy says what becomes of the indices that name a removed item. Which
// one keeps a failure alive cannot be known, so each is tried.
type policy int

const (
	dropRows policy = iota // their rows go too, as a vertex takes its edges with it
	contract               // they name a neighbour in the graph
	slide                  // they name the kept item before it
	leave                  // no number changes, in case they were no indices at all
)

// policies lists the policies that make sense for the dimension.
func (dim *dimension) policies() []policy {
	switch {
	case len(dim.indices) == 0 && len(dim.bounded) == 0:
		return []policy{leave}
	case len(dim.indices) == 0:
		return []policy{slide, leave}
	case len(dim.graphs) == 0:
		return []policy{dropRows, slide, leave}
	case dim.graphs[0].Connected:
		return []policy{contract, dropRows}
	}
	return []policy{dropRows, contract, slide, leave}
}

// A removal takes items out of one dimension of a draft.
type removal struct {
	*draft
	all    *dimensions
	dim    *dimension
	policy policy
	gone   []bool

	number     []int        // the new number, from 0, of each item or of its heir
	contracted []rules.Edge // the edges that go with their vertices
}

// remove takes the items for which gone is true out of a dimension, and
// corrects its count and its indices. It may change gone.
func (d *draft) remove(all *dimensions, dim *dimension, gone []bool, p policy) {
	for _, g := range dim.edgesOf {
		g.keepConnected(d.document, gone)
	}
	r := &removal{draft: d, all: all, dim: dim, policy: p, gone: gone}
	r.apply()
	if p == leave {
		return
	}
	for other, rows := range r.spoiledRows() {
		if !slices.Contains(rows, false) && other.count != rules.None && d.Places[other.count].Field.Low > 0 {
			rows[0] = false // the examples always have a row, so one stays
		}
		(&removal{draft: d, all: all, dim: other, policy: slide, gone: rows}).apply()
	}
}

func (r *removal) apply() {
	for _, g := range r.dim.graphs {
		if g.From == nil && g.Connected && g.Forest {
			r.gone[g.root()] = false
		}
	}
	kept := 0
	rank := make([]int, len(r.gone))
	for i, gone := range r.gone {
		if rank[i] = kept; !gone {
			kept++
		}
	}
	if r.dim.count != rules.None {
		r.setNumber(r.dim.count, int64(kept))
	}
	if r.policy != leave {
		r.renumber(rank)
		for _, i := range r.dim.bounded {
			r.setNumber(i, min(r.Tokens[i].Value, int64(kept)))
		}
	}
	r.cutRuns()
	if r.policy == dropRows {
		r.closeUpPermutations()
	}
}

// renumber makes every index name the new number of its item or of the heir.
func (r *removal) renumber(rank []int) {
	heirs := nearestHeirs(r.gone)
	if graphs := r.dim.graphs; len(graphs) > 0 && (r.policy == contract || r.countsOwnEdges(graphs[0]) && graphs[0].Connected) {
		heirs, r.contracted = graphs[0].contract(r.gone)
	}
	r.number = make([]int, len(heirs))
	for item, heir := range heirs {
		r.number[item] = rank[heir]
	}
	for _, i := range r.dim.indices {
		if item := r.Target(i, r.dim.size); item != rules.None {
			r.setNumber(i, int64(r.number[item])+r.Places[i].Field.Base)
		}
	}
	for _, g := range r.dim.graphs {
		for _, e := range g.Edges {
			if g.Ordered && r.number[e.A] > r.number[e.B] {
				r.replaced[e.From], r.replaced[e.To] = r.replaced[e.To], r.replaced[e.From]
			}
		}
	}
}

// countsOwnEdges reports whether the number of edges follows from the number of
// vertices, as in a tree.
func (r *removal) countsOwnEdges(g graph) bool {
	return r.all.byRun[r.Places[g.Edges[0].To].Run] == r.dim
}

// cutRuns removes the items from everything that the dimension counts.
func (r *removal) cutRuns() {
	var edgeRuns []*rules.Run
	edgeIsGone := map[int]bool{}
	if len(r.contracted) > 0 && r.countsOwnEdges(r.dim.graphs[0]) {
		edgeRuns = []*rules.Run{r.Places[r.contracted[0].From].Run, r.Places[r.contracted[0].To].Run}
		for _, e := range r.contracted {
			edgeIsGone[r.Places[e.To].Item] = true
		}
	}
	// In a run of n-1 items, the first of the n has none; in a run of n+1,
	// one item comes before them all.
	firstKept := slices.Index(r.gone, false)
	isGone := func(scale, offset int) func(at int) bool {
		return func(at int) bool {
			at -= offset
			return at >= 0 && (offset < 0 && at == firstKept*scale || r.gone[at/scale])
		}
	}
	for _, run := range r.dim.runs {
		if edgeRuns != nil && (run.Offset < 0 || slices.Contains(edgeRuns, run)) {
			r.cut(run, func(item int) bool { return edgeIsGone[item] })
		} else {
			r.cut(run, isGone(run.Scale, run.Offset))
		}
	}
	for _, i := range r.dim.words {
		r.cutWord(i, isGone(max(r.Places[i].Field.Scale, 1), r.Places[i].Field.Extra))
	}
}

// closeUpPermutations renumbers what is left of each permutation in the order
// of its values, so that 3 9 4 becomes 1 3 2.
func (r *removal) closeUpPermutations() {
	columns := map[*rules.Field][]int{}
	for _, i := range r.dim.indices {
		p := r.Places[i]
		if p.Field.Distinct && r.all.byRun[p.Run] == r.dim && p.Run.Offset == 0 && p.Run.Scale == 1 && !r.gone[p.Item] {
			columns[p.Field] = append(columns[p.Field], i)
		}
	}
	for f, column := range columns {
		slices.SortFunc(column, func(i, j int) int { return cmp.Compare(r.Tokens[i].Value, r.Tokens[j].Value) })
		for rank, i := range column {
			r.setNumber(i, int64(rank)+f.Base)
		}
	}
}
