package rules

import (
	"cmp"
	"regexp"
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

var endWord = regexp.MustCompile(`(?i)^(end\w*|stop|exit|quit|\W|(0 )+0)$`)

// findLayout returns the cheapest layout that reads all the examples.
func findLayout(examples []*Text) layout {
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
	return !slices.ContainsFunc(p.ends, func(c cursor) bool { return !c.EndsAt(c.line) })
}

// rank orders unfinished proposals. One that stops between two lines of equal
// length has probably stopped in the middle of a block.
func (p proposal) rank() float64 {
	const doubt = 6.0
	inside := 0
	for _, c := range p.ends {
		if c.line > 0 && !c.EndsAt(c.line) && c.Lines[c.line].N == c.Lines[c.line-1].N {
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
		for _, c := range append(counts(p.scopes[n], terminators, 0, -1, 1), p.rareCounts()...) {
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
			all = append(all, count{by: v, scale: 1, offset: offset})
		}
	}
	for _, t := range terminators {
		all = append(all, count{free: true, terminated: true, terminator: t})
	}
	return append(all, count{free: true})
}

// rareCounts lists two more ways for a line to repeat: twice for each of something,
// and a fixed number of times, as in a chessboard.
func (p proposal) rareCounts() (all []count) {
	const fewestFixed = 4
	for _, v := range p.scopes[len(p.blocks)] {
		all = append(all, count{by: v, scale: 2})
	}
	rest, c := 0, p.ends[0]
	for !c.EndsAt(c.line + rest) {
		rest++
	}
	if rest >= fewestFixed {
		all = append(all, count{offset: rest})
	}
	return all
}

// terminators lists the lines that may end a repeat: those that every example
// still has ahead, and that are its last line or look like an end mark.
func (p proposal) terminators() []string {
	first := p.ends[0]
	candidates := []string{"0", "0 0", "0 0 0", "-1", "-1 -1", "#", ""}
	// One example cannot show that its last line is always the same, unless it says "END".
	last := len(first.Lines) - 1
	if last >= 0 && !slices.Contains(candidates, first.content(last)) && (len(p.ends) > 1 || endWord.MatchString(first.content(last))) {
		candidates = append(candidates, first.content(last))
	}
	return slices.DeleteFunc(candidates, func(terminator string) bool {
		return slices.ContainsFunc(p.ends, func(c cursor) bool {
			for i := c.line; i < len(c.Lines); i++ {
				if c.content(i) == terminator {
					return false
				}
			}
			return true
		})
	})
}
