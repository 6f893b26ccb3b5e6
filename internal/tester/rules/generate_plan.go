package rules

import "slices"

// plan draws a field's tokens for a whole run, if they depend on each other.
func (g *generator) plan(f *Field, items int) {
	c, own := &g.columns[f.id], []*Field{f}
	for _, r := range g.Rules.Relations {
		if r.From == f {
			c.planned, g.columns[r.To.id].next = g.planEdges(r, items)
		} else if r.From == nil && r.To == f && g.asks(own, "tree", "forest") && !f.has("position") {
			c.planned = g.planParents(f, items)
		}
	}
	switch {
	case c.planned != nil:
	case f.words:
		c.marks = g.planMarks(f, items)
	case g.asks(own, "permutation"):
		for _, n := range g.permutation(items) {
			c.planned = append(c.planned, whole(int64(n)+min(f.Low, 1)))
		}
	case items > 2 && g.chance(0.04) && f.Low >= 0 && !g.comparedInRows(f) && !g.asks(own, "ascending", "descending"):
		for _, n := range g.permutation(items) { // no gaps, which chance seldom gives
			c.planned = append(c.planned, whole(int64(n)+f.Low))
		}
	case g.asks(own, "ascending", "descending") || items > 2 && g.chance(0.08) && !g.comparedInRows(f):
		c.planned = g.planSorted(f, items)
	}
}

// comparedInRows reports whether the field's bounds differ from row to row.
func (g *generator) comparedInRows(f *Field) bool {
	return f.Counts || slices.ContainsFunc(f.conditions, func(c *condition) bool {
		return slices.ContainsFunc(c.fields, func(other *Field) bool { return other != f && other.Repeats == f.Repeats })
	})
}

// permutation is often nearly sorted, which a shuffled one seldom is.
func (g *generator) permutation(n int) []int {
	if g.chance(0.75) {
		return g.random.Perm(n)
	}
	p := []int(NewSets(n))
	for range g.random.IntN(3) {
		i, j := g.random.IntN(n), g.random.IntN(n)
		p[i], p[j] = p[j], p[i]
	}
	if g.chance(0.4) {
		slices.Reverse(p)
	}
	return p
}

func (g *generator) planSorted(f *Field, items int) (all []number) {
	own, used := []*Field{f}, map[number]bool{}
	for try := 0; len(all) < items && try < 20; try++ {
		if n, ok := g.drawNumber(f, try); ok && (!used[n] || !g.asks(own, "distinct")) {
			all, used[n], try = append(all, n), true, -1
		}
	}
	slices.SortFunc(all, number.compare)
	if g.asks(own, "descending") || !g.asks(own, "ascending") && g.chance(0.5) {
		slices.Reverse(all)
	}
	return all
}

// planMarks picks the rows for the characters that occur a set number of times, such as
// the start and the goal of a maze.
func (g *generator) planMarks(f *Field, items int) (marks map[int][]string) {
	for _, c := range f.conditions {
		if t, b, n, ok := c.limit(); ok && t.function == "count" && t.mark != "" && b.lower && b.upper && g.loose[c] == Within {
			if marks == nil {
				marks = map[int][]string{}
			}
			for range min(n.whole, 100) {
				row := g.random.IntN(items)
				marks[row] = append(marks[row], t.mark)
			}
		}
	}
	return marks
}

// vertices returns how many things an index can name, or 0 if they are too many to list.
func (g *generator) vertices(f *Field) int {
	if n, ok := g.valueSoFar(term{field: f.Index}); ok && 0 < n.whole && n.whole < mostBytes/8 {
		return int(n.whole)
	}
	return 0
}

// tree returns the parent of each vertex but the first. It is an earlier vertex.
func (g *generator) tree(n int) []int {
	parents, shape := make([]int, n), g.random.IntN(6)
	for v := 1; v < n; v++ {
		parents[v] = []int{v - 1, max(v-1-g.random.IntN(2), 0), g.random.IntN(min(v, 2)), g.random.IntN(v)}[min(shape, 3)]
	}
	return parents
}

func (g *generator) planEdges(r *Relation, items int) (from, to []number) {
	ends, n := []*Field{r.From, r.To}, g.vertices(r.To)
	if n == 0 || !g.asks(ends, "tree", "connected", "forest", "acyclic", "simple") || g.model != nil && g.fidelity > 0.8 {
		return nil, nil
	}
	var edges [][2]int
	used := map[[2]int]bool{}
	if g.asks(ends, "tree", "connected", "forest") {
		parents := g.tree(n)
		for _, i := range g.random.Perm(n - 1)[:min(n-1, items)] {
			e := [2]int{parents[i+1], i + 1}
			edges, used[e] = append(edges, e), true
		}
	}
	for try := 0; len(edges) < items; try++ {
		a, b := g.random.IntN(n), g.random.IntN(n)
		if e := [2]int{min(a, b), max(a, b)}; try > 30 || a != b && !used[e] || !r.NoLoops && g.chance(0.5) {
			edges, used[e], try = append(edges, e), true, 0
		}
	}
	g.random.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
	names, directed := g.permutation(n), g.asks(ends, "acyclic")
	if g.asks([]*Field{r.To}, "distinct") { // each edge names a child, and the first vertex is the root
		names, directed = NewSets(n), true
	}
	for _, e := range edges {
		a, b := int64(names[e[0]]), int64(names[e[1]])
		if r.Ordered && a > b || !r.Ordered && !directed && g.chance(0.5) {
			a, b = b, a
		}
		from, to = append(from, whole(a+r.From.Base)), append(to, whole(b+r.To.Base))
	}
	return from, to
}

// planParents draws a tree as a list of parents. If the root has an entry, that is
// a number below the first vertex, or else the root itself.
func (g *generator) planParents(f *Field, items int) []number {
	n := g.vertices(f)
	if n == 0 || items < n-1 {
		return nil
	}
	names := []int{0}
	for _, v := range g.random.Perm(n - 1) {
		names = append(names, v+1)
	}
	all := make([]number, n)
	for v, parent := range g.tree(n) {
		all[names[v]] = whole(int64(names[parent]) + f.Base)
	}
	all[0] = whole(min(f.Low, f.Base))
	return all[max(n-items, 0):]
}
