package shrink

import (
	"slices"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// An heir of a removed item is the kept item that takes over the indices that
// named it. A kept item is its own heir.

// nearestHeirs gives each removed item the kept one before it, or else the
// first. This keeps the order of indices, which matters for ranges.
func nearestHeirs(gone []bool) []int {
	heirs := make([]int, len(gone))
	heir := max(slices.Index(gone, false), 0)
	for i := range gone {
		if !gone[i] {
			heir = i
		}
		heirs[i] = heir
	}
	return heirs
}

type graph struct{ rules.Graph }

// contract merges each removed vertex into a kept one along the edges, so that
// a tree stays a tree and a connected graph connected. It returns the heirs,
// and the edges that were contracted: one for each vertex that was merged.
func (g graph) contract(gone []bool) (heirs []int, contracted []rules.Edge) {
	heirs = nearestHeirs(gone)
	if g.From == nil {
		g.followPointers(gone, heirs)
		return heirs, nil
	}
	incident, waiting := g.incident(), slices.Clone(gone)
	queue := slices.DeleteFunc(upTo(g.Size), func(v int) bool { return gone[v] })
	for i := 0; i < len(queue); i++ {
		v := queue[i]
		for _, at := range incident[v] {
			e := g.Edges[at]
			if w := e.A + e.B - v; waiting[w] {
				waiting[w], heirs[w] = false, heirs[v]
				queue, contracted = append(queue, w), append(contracted, e)
			}
		}
	}
	return heirs, contracted
}

// followPointers gives each removed item the first kept one that its pointers
// lead to: its nearest kept ancestor, or the next in its cycle.
func (g graph) followPointers(gone []bool, heirs []int) {
	next := slices.Repeat([]int{rules.None}, g.Size)
	for _, e := range g.Edges {
		next[e.A] = e.B
	}
	waiting := slices.Clone(gone)
	for start := range g.Size {
		var path []int
		v := start
		for ; waiting[v] && next[v] != rules.None; v = next[v] {
			waiting[v] = false
			path = append(path, v)
		}
		for _, w := range path {
			heirs[w] = heirs[v]
		}
	}
}

// incident returns the edges at each vertex.
func (g graph) incident() [][]int32 {
	all := make([][]int32, g.Size)
	for i, e := range g.Edges {
		all[e.A] = append(all[e.A], int32(i))
		all[e.B] = append(all[e.B], int32(i))
	}
	return all
}

// root returns the first vertex that no edge starts from, or else vertex 0.
func (g graph) root() int {
	starts := make([]bool, g.Size)
	for _, e := range g.Edges {
		starts[e.A] = true
	}
	return max(slices.Index(starts, false), 0)
}

// depthFirst lists the vertices so that those of a subtree come together.
func (g graph) depthFirst() []int {
	incident, seen := g.incident(), make([]bool, g.Size)
	stack := upTo(g.Size)
	slices.Reverse(stack)
	if g.From == nil && g.Size > 0 {
		stack = append(stack, g.root())
	}
	var order []int
	for len(stack) > 0 {
		v := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[v] {
			continue
		}
		seen[v], order = true, append(order, v)
		for _, at := range incident[v] {
			stack = append(stack, g.Edges[at].A+g.Edges[at].B-v)
		}
	}
	return order
}

// keepConnected takes back as few removed edges as keep the graph connected.
// gone is indexed by the rows that hold the edges.
func (g graph) keepConnected(d *document, gone []bool) {
	sets := rules.NewSets(g.Size)
	for _, removed := range []bool{false, true} {
		for _, e := range g.Edges {
			if row := d.Places[e.To].Item; row < len(gone) && gone[row] == removed && sets.Join(e.A, e.B) {
				gone[row] = false
			}
		}
	}
}
