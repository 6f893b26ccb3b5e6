package shrink

// spoiledRows returns the items of other dimensions that must go too: under
// dropRows those that named a removed item, and otherwise those that the
// renumbering has made into loops or duplicates which the examples never have.
func (r *removal) spoiledRows() map[*dimension][]bool {
	spoiled := map[*dimension][]bool{}
	spoil := func(i int) {
		p := r.places[i]
		if other := r.all.byRun[p.run]; other != nil && other != r.dim && p.item >= p.run.offset {
			if spoiled[other] == nil {
				spoiled[other] = make([]bool, other.size)
			}
			spoiled[other][p.item-p.run.offset] = true
		}
	}
	type use struct {
		run    *run
		field  *field
		number int
	}
	used := map[use]bool{}
	for _, i := range r.dim.indices {
		switch item, p := r.target(i, r.dim.size), r.places[i]; {
		case item == none:
		case r.policy == dropRows && r.gone[item]:
			spoil(i)
		case p.field.distinct:
			u := use{p.run, p.field, r.number[item]}
			if used[u] {
				spoil(i)
			}
			used[u] = true
		}
	}
	for _, g := range r.dim.graphs {
		if g.from == nil || r.policy == dropRows || r.countsOwnEdges(g) {
			continue
		}
		joined := map[[2]int]bool{}
		for _, e := range g.edges {
			a, b := min(r.number[e.a], r.number[e.b]), max(r.number[e.a], r.number[e.b])
			if a == b && (g.noLoops || r.policy == contract && e.a != e.b) || g.noRepeats && joined[[2]int{a, b}] {
				spoil(e.to)
			}
			joined[[2]int{a, b}] = true
		}
	}
	return spoiled
}
