package shrink

import (
	"cmp"
	"slices"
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
	case dim.graphs[0].connected:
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

	number     []int  // the new number, from 0, of each item or of its heir
	contracted []edge // the edges that go with their vertices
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
		if !slices.Contains(rows, false) && other.count != none && d.places[other.count].field.values.low > 0 {
			rows[0] = false // the examples always have a row, so one stays
		}
		(&removal{draft: d, all: all, dim: other, policy: slide, gone: rows}).apply()
	}
}

func (r *removal) apply() {
	for _, g := range r.dim.graphs {
		if g.from == nil && g.connected && g.forest {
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
	if r.dim.count != none {
		r.setNumber(r.dim.count, int64(kept))
	}
	if r.policy != leave {
		r.renumber(rank)
		for _, i := range r.dim.bounded {
			r.setNumber(i, min(r.tokens[i].value, int64(kept)))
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
	if graphs := r.dim.graphs; len(graphs) > 0 && (r.policy == contract || r.countsOwnEdges(graphs[0]) && graphs[0].connected) {
		heirs, r.contracted = graphs[0].contract(r.gone)
	}
	r.number = make([]int, len(heirs))
	for item, heir := range heirs {
		r.number[item] = rank[heir]
	}
	for _, i := range r.dim.indices {
		if item := r.target(i, r.dim.size); item != none {
			r.setNumber(i, int64(r.number[item])+r.places[i].field.base)
		}
	}
	for _, g := range r.dim.graphs {
		for _, e := range g.edges {
			if g.ordered && r.number[e.a] > r.number[e.b] {
				r.replaced[e.from], r.replaced[e.to] = r.replaced[e.to], r.replaced[e.from]
			}
		}
	}
}

// countsOwnEdges reports whether the number of edges follows from the number of
// vertices, as in a tree.
func (r *removal) countsOwnEdges(g graph) bool {
	return r.all.byRun[r.places[g.edges[0].to].run] == r.dim
}

// cutRuns removes the items from everything that the dimension counts.
func (r *removal) cutRuns() {
	var edgeRuns []*run
	edgeIsGone := map[int]bool{}
	if len(r.contracted) > 0 && r.countsOwnEdges(r.dim.graphs[0]) {
		edgeRuns = []*run{r.places[r.contracted[0].from].run, r.places[r.contracted[0].to].run}
		for _, e := range r.contracted {
			edgeIsGone[r.places[e.to].item] = true
		}
	}
	firstKept := slices.Index(r.gone, false)
	for _, run := range r.dim.runs {
		if edgeRuns != nil && (run.offset < 0 || slices.Contains(edgeRuns, run)) {
			r.cut(run, func(item int) bool { return edgeIsGone[item] })
			continue
		}
		// In a run of n-1 items, the first of the n has none; in a run of n+1,
		// one item comes before them all.
		r.cut(run, func(at int) bool {
			if at < run.offset {
				return false
			}
			if at -= run.offset; run.offset < 0 && at == firstKept*max(run.scale, 1) {
				return true
			}
			return r.gone[at/max(run.scale, 1)]
		})
	}
}

// closeUpPermutations renumbers what is left of each permutation in the order
// of its values, so that 3 9 4 becomes 1 3 2.
func (r *removal) closeUpPermutations() {
	columns := map[*field][]int{}
	for _, i := range r.dim.indices {
		p := r.places[i]
		if p.field.distinct && r.all.byRun[p.run] == r.dim && p.run.offset == 0 && !r.gone[p.item] {
			columns[p.field] = append(columns[p.field], i)
		}
	}
	for f, column := range columns {
		slices.SortFunc(column, func(i, j int) int { return cmp.Compare(r.tokens[i].value, r.tokens[j].value) })
		for rank, i := range column {
			r.setNumber(i, int64(rank)+f.base)
		}
	}
}
