package shrink

import "slices"

// A relation says that some index fields are the edges of a graph, and what
// kind of graph the examples show.
type relation struct {
	// from is nil for pointers: a list in which item i names another item, such
	// as its parent. The edge then starts at i.
	from, to *field

	connected bool
	forest    bool
	noLoops   bool
	noRepeats bool // no two edges join the same vertices
	ordered   bool // from is never more than to
}

// A graph is a relation as it occurs in a document.
type graph struct {
	*relation
	count int // the token that counts the vertices
	size  int
	edges []edge
}

type edge struct {
	a, b     int // vertices, from 0
	from, to int // their tokens; from is none for a pointer
}

// learnRelations finds the graphs. Two columns of indices into the same count
// are edges; an index in a list as long as its count is a pointer.
func (s *Shape) learnRelations(docs []*document) {
	var used []*field
	for i, f := range s.fields {
		if f.index == nil || f.repeats == "" || slices.Contains(used, f) {
			continue
		}
		pointer := f.always(docs, func(d *document, i int) bool {
			return d.places[i].run != nil && d.places[i].run.count == d.lookUp(f.index, i)
		})
		next := slices.IndexFunc(s.fields[i+1:], func(g *field) bool { return g.index == f.index && g.repeats == f.repeats })
		if next >= 0 && f.repeats != f.index.repeats {
			// n rows of two indices may also be two pointers, like a node's children.
			if r := (&relation{from: f, to: s.fields[i+1+next]}); !pointer || every(docs, r.rule(graph.isConnected)) {
				used = append(used, r.to)
				s.addRelation(docs, r)
				continue
			}
		}
		if pointer {
			s.addRelation(docs, &relation{to: f})
		}
	}
}

func (s *Shape) addRelation(docs []*document, r *relation) {
	s.relations = append(s.relations, r)
	r.connected = s.adopt(docs, r.rule(graph.isConnected))
	r.forest = s.adopt(docs, r.rule(graph.isForest))
	s.adopt(docs, r.rule(graph.isAcyclic))
	if r.from == nil {
		// Parents are often listed before their children.
		s.adopt(docs, r.rule(func(g graph) bool { return every(g.edges, func(e edge) bool { return e.b < e.a }) }))
		return
	}
	r.noLoops = every(docs, forRows(r.from, r.to, func(order int) bool { return order != 0 }))
	r.ordered = every(docs, forRows(r.from, r.to, func(order int) bool { return order <= 0 }))
	r.noRepeats = s.adopt(docs, r.rule(func(g graph) bool {
		return allDifferent(g.edges, func(e edge) [2]int { return [2]int{min(e.a, e.b), max(e.a, e.b)} })
	}))
}

func (r *relation) rule(holds func(graph) bool) rule {
	return func(d *document) bool { return every(d.graphs(r), holds) }
}

// maxSize is the most items that a dimension or a graph can have. A larger
// bound, such as that of coordinates up to 10⁹, is treated as a plain number.
func (d *document) maxSize() int64 { return int64(4*len(d.source) + 1000) }

// graphs returns the graph of each case of the document.
func (d *document) graphs(r *relation) []graph {
	var all []graph
	at := map[int]int{}
	for _, count := range d.byField[r.to.index.id] {
		if size := d.tokens[count].value; 0 <= size && size <= d.maxSize() {
			at[count] = len(all)
			all = append(all, graph{relation: r, count: count, size: int(size)})
		}
	}
	for row, to := range d.byField[r.to.id] {
		i, ok := at[d.lookUp(r.to.index, to)]
		if !ok {
			continue
		}
		g := &all[i]
		e := edge{from: none, to: to, b: d.target(to, g.size)}
		if r.from != nil {
			e.from = d.byField[r.from.id][row]
			e.a = d.target(e.from, g.size)
		} else if e.a = d.places[to].item - d.places[to].run.offset; e.a == e.b {
			continue // a root may be its own parent
		}
		if e.a >= 0 && e.b >= 0 {
			g.edges = append(g.edges, e)
		}
	}
	return all
}

// components returns the number of connected parts.
func (g graph) components() int {
	sets, n := newUnionFind(g.size), g.size
	for _, e := range g.edges {
		if sets.join(e.a, e.b) {
			n--
		}
	}
	return n
}

func (g graph) isConnected() bool { return g.components() <= 1 }

func (g graph) isForest() bool { return g.components() == g.size-len(g.edges) }

// isAcyclic reports whether the graph, taken as directed, has no cycle.
func (g graph) isAcyclic() bool {
	incoming, out := make([]int, g.size), make([][]int, g.size)
	for _, e := range g.edges {
		incoming[e.b]++
		out[e.a] = append(out[e.a], e.b)
	}
	var sorted []int
	for v, n := range incoming {
		if n == 0 {
			sorted = append(sorted, v)
		}
	}
	for i := 0; i < len(sorted); i++ {
		for _, w := range out[sorted[i]] {
			if incoming[w]--; incoming[w] == 0 {
				sorted = append(sorted, w)
			}
		}
	}
	return len(sorted) == g.size
}

// A unionFind holds the parent of each vertex in a forest of disjoint sets.
type unionFind []int

func newUnionFind(n int) unionFind { return upTo(n) }

func (u unionFind) find(v int) int {
	for u[v] != v {
		u[v] = u[u[v]]
		v = u[v]
	}
	return v
}

// join reports whether a and b were in different sets.
func (u unionFind) join(a, b int) bool {
	a, b = u.find(a), u.find(b)
	u[a] = b
	return a != b
}

// upTo returns 0, 1, ..., n-1.
func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}
