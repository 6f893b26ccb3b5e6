package shrink

import "github.com/contestarchive/contest-archive/internal/tester/rules"

// spoiledRows returns the items of other dimensions that must go too: under
// dropRows those that named a removed item, and otherwise those that the
// renumbering has made into loops or duplicates which the examples never have.
func (r *removal) spoiledRows() map[*dimension][]bool {
	spoiled := map[*dimension][]bool{}
	spoil := func(i int) {
		p := r.Places[i]
		if other := r.all.byRun[p.Run]; other != nil && other != r.dim && p.Item >= p.Run.Offset {
			if spoiled[other] == nil {
				spoiled[other] = make([]bool, other.size)
			}
			spoiled[other][(p.Item-p.Run.Offset)/p.Run.Scale] = true
		}
	}
	type use struct {
		run    *rules.Run
		field  *rules.Field
		number int
	}
	used := map[use]bool{}
	for _, i := range r.dim.indices {
		switch item, p := r.Target(i, r.dim.size), r.Places[i]; {
		case item == rules.None:
		case r.policy == dropRows && r.gone[item]:
			spoil(i)
		case p.Field.Distinct:
			u := use{p.Run, p.Field, r.number[item]}
			if used[u] {
				spoil(i)
			}
			used[u] = true
		}
	}
	for _, g := range r.dim.graphs {
		if g.From == nil || r.policy == dropRows || r.countsOwnEdges(g) {
			continue
		}
		joined := map[[2]int]bool{}
		for _, e := range g.Edges {
			a, b := min(r.number[e.A], r.number[e.B]), max(r.number[e.A], r.number[e.B])
			if a == b && (g.NoLoops || r.policy == contract && e.A != e.B) || g.NoRepeats && joined[[2]int{a, b}] {
				spoil(e.To)
			}
			joined[[2]int{a, b}] = true
		}
	}
	return spoiled
}
