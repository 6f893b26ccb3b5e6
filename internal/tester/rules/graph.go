package rules

// A Relation says that some index fields are the edges of a graph, and of what kind.
type Relation struct {
	// From is nil for pointers: a list in which item i names another item, such
	// as its parent. The edge then starts at i.
	From, To *Field

	Connected bool
	Forest    bool
	NoLoops   bool
	NoRepeats bool // no two edges join the same vertices
	Ordered   bool // From is never more than To
}

// A Graph is a relation as it occurs in a document.
type Graph struct {
	*Relation
	Count int // the token that counts the vertices
	Size  int
	Edges []Edge
}

// An Edge joins two vertices of a [Graph].
type Edge struct {
	A, B     int // vertices, from 0
	From, To int // their tokens; From is None for a pointer
}

// MaxSize is the most items that an index can name. A larger bound, such as that of
// coordinates up to 10⁹, is treated as a plain number.
func (d *Document) MaxSize() int64 { return int64(len(d.Tokens) + 1000) }

// Graphs returns the graph of each case of the document.
func (d *Document) Graphs(r *Relation) []Graph {
	var all []Graph
	at := map[int]int{}
	for _, count := range d.byField[r.To.Index.id] {
		if size := d.Tokens[count].Value; 0 <= size && size <= d.MaxSize() {
			at[count] = len(all)
			all = append(all, Graph{Relation: r, Count: count, Size: int(size)})
		}
	}
	for row, to := range d.byField[r.To.id] {
		i, ok := at[d.LookUp(r.To.Index, to)]
		if !ok {
			continue
		}
		g := &all[i]
		e := Edge{From: None, To: to, B: d.Target(to, g.Size)}
		if r.From != nil {
			e.From = d.byField[r.From.id][row]
			e.A = d.Target(e.From, g.Size)
		} else if e.A = d.Places[to].Item - d.Places[to].Run.Offset; e.A == e.B {
			continue // a root may be its own parent
		}
		if e.A >= 0 && e.B >= 0 {
			g.Edges = append(g.Edges, e)
		}
	}
	return all
}

// isSimple reports whether the graph has no loop, and no two edges that join the same vertices.
func (g Graph) isSimple() bool {
	return every(g.Edges, func(e Edge) bool { return e.A != e.B }) &&
		allDifferent(g.Edges, func(e Edge) [2]int { return [2]int{min(e.A, e.B), max(e.A, e.B)} })
}

// components returns the number of connected parts.
func (g Graph) components() int {
	sets, n := NewSets(g.Size), g.Size
	for _, e := range g.Edges {
		if sets.Join(e.A, e.B) {
			n--
		}
	}
	return n
}

func (g Graph) isConnected() bool { return g.components() <= 1 }

func (g Graph) isForest() bool { return g.components() == g.Size-len(g.Edges) }

// isAcyclic reports whether the graph, taken as directed, has no cycle.
func (g Graph) isAcyclic() bool {
	incoming, out := make([]int, g.Size), make([][]int, g.Size)
	for _, e := range g.Edges {
		incoming[e.B]++
		out[e.A] = append(out[e.A], e.B)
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
	return len(sorted) == g.Size
}

// Sets holds the parent of each vertex in a forest of disjoint sets.
type Sets []int

// NewSets returns a set for each of n vertices.
func NewSets(n int) Sets {
	sets := make(Sets, n)
	for i := range sets {
		sets[i] = i
	}
	return sets
}

func (s Sets) find(v int) int {
	for s[v] != v {
		s[v] = s[s[v]]
		v = s[v]
	}
	return v
}

// Join reports whether a and b were in different sets.
func (s Sets) Join(a, b int) bool {
	a, b = s.find(a), s.find(b)
	s[a] = b
	return a != b
}
