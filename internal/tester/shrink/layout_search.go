package shrink

import (
	"cmp"
	"slices"
)

// The search builds layouts from the top of the input down. Each step adds a
// line, adds a repeated line, or makes the last few blocks the body of a
// repeat. The last is how several cases are found: the first case is read as
// if it were the whole input, and then repeated.
const (
	beamWidth   = 24
	maxSteps    = 18
	maxBodySize = 8
)

// findLayout returns the cheapest layout that reads all the examples.
func findLayout(examples []*text) layout {
	best, _ := price(plainLayout().blocks, examples)
	empty, _ := price(nil, examples)
	beam := []proposal{empty}
	for step := 0; step < maxSteps && len(beam) > 0; step++ {
		var next []proposal
		for _, p := range beam {
			for _, blocks := range p.extensions() {
				switch q, ok := price(blocks, examples); {
				case !ok || q.cost >= best.cost:
				case q.complete():
					best = q
				default:
					next = append(next, q)
				}
			}
		}
		slices.SortStableFunc(next, func(a, b proposal) int { return cmp.Compare(a.rank(), b.rank()) })
		beam = next[:min(len(next), beamWidth)]
	}
	return best.layout
}

// A proposal is a layout for the start of every example.
type proposal struct {
	layout
	cost   float64
	scopes [][]variable // the variables known before each block, and after the last
	ends   []cursor     // where it stops in each example
}

func (p proposal) complete() bool {
	return !slices.ContainsFunc(p.ends, func(c cursor) bool { return !c.endsAt(c.line) })
}

// rank orders unfinished proposals. One that stops between two lines of equal
// length has probably stopped in the middle of a block.
func (p proposal) rank() float64 {
	const doubt = 6.0
	inside := 0
	for _, c := range p.ends {
		if c.line > 0 && !c.endsAt(c.line) && c.lines[c.line].n == c.lines[c.line-1].n {
			inside++
		}
	}
	return p.cost + doubt*float64(inside)/float64(len(p.ends))
}

// extensions lists the layouts that are one step from p.
func (p proposal) extensions() [][]block {
	var all [][]block
	add := func(kept int, b block) { all = append(all, append(slices.Clone(p.blocks[:kept]), b)) }
	n := len(p.blocks)
	terminators := p.terminators()
	if len(p.forms) < maxForms {
		line := block{form: len(p.forms)}
		add(n, line)
		for _, c := range counts(p.scopes[n], terminators, 0, -1, 1) {
			add(n, block{body: []block{line}, count: c})
		}
	}
	for from := max(0, n-maxBodySize); from < n-1; from++ {
		for _, c := range counts(p.scopes[from], terminators, 0) {
			add(from, block{body: p.blocks[from:], count: c})
		}
	}
	return all
}

func counts(scope []variable, terminators []string, offsets ...int) []count {
	var all []count
	for _, offset := range offsets {
		for _, v := range scope {
			all = append(all, count{by: v, offset: offset})
		}
	}
	for _, t := range terminators {
		all = append(all, count{free: true, terminated: true, terminator: t})
	}
	return append(all, count{free: true})
}

// terminators lists the lines that may end a repeat: those that every example
// still has ahead, and that are its last line or look like an end mark.
func (p proposal) terminators() []string {
	first := p.ends[0]
	candidates := []string{"0", "0 0", "0 0 0", "-1", "-1 -1", "#", ""}
	if last := len(first.lines) - 1; last >= 0 && !slices.Contains(candidates, first.content(last)) {
		candidates = append(candidates, first.content(last))
	}
	return slices.DeleteFunc(candidates, func(terminator string) bool {
		return slices.ContainsFunc(p.ends, func(c cursor) bool {
			for i := c.line; i < len(c.lines); i++ {
				if c.content(i) == terminator {
					return false
				}
			}
			return true
		})
	})
}
