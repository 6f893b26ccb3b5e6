package rules

import (
	"math"
	"slices"
)

// The cost of a layout is roughly the number of bits that it takes to write it
// down, and then to write what it leaves unexplained in the examples. A count
// that predicts the length of a list in ten examples saves ten lengths, and so
// pays for itself; one that matches by chance in a single example barely does.
const (
	lineCost     = 4
	repeatCost   = 3
	listCost     = 2
	offsetCost   = 1.5
	tokenCost    = 0.5
	tagCost      = 2
	constantCost = 24 // a free repeat that is as long in every example
)

// maxVariables is how many numbers of one line may be counts.
const maxVariables = 6

// lengthCost is the cost of a length that no variable gives.
func lengthCost(n int) float64 { return 3 + 2*math.Log2(float64(n+1)) }

// countCost is what a count costs beyond the plainest, which is a variable alone.
func countCost(n count) float64 {
	switch {
	case n.free:
		return 0
	case n.fixed():
		return lengthCost(n.offset) - 1
	}
	return offsetCost * (math.Abs(float64(n.offset)) + 2*float64(max(n.offset, 0)+n.scale-1))
}

// A pricing gathers the lines that a layout gives to each form.
type pricing struct {
	samples [maxForms][]cursor
	free    []int           // the length of each free repeat
	counted [maxForms][]int // the length of each counted repeat of a form
	forms   []form
	cost    float64
}

func (p *pricing) visitLine(c *cursor, form int) bool {
	p.samples[form] = append(p.samples[form], *c)
	return true
}

func (p *pricing) visitRepeat(_ *cursor, b block, starts []int32) {
	if b.count.free {
		p.free = append(p.free, len(starts)-1)
	} else if len(b.body) == 1 && b.body[0].body == nil {
		p.counted[b.body[0].form] = append(p.counted[b.body[0].form], len(starts)-1)
	}
}

// price reads the start of every example with the blocks, and finds a form for
// each of their lines. It reports false if the blocks do not fit.
func price(blocks []block, examples []*Text) (proposal, bool) {
	var p pricing
	ends := make([]cursor, len(examples))
	for i, example := range examples {
		ends[i].Text = example
		if !ends[i].walk(blocks, &p) {
			return proposal{}, false
		}
	}
	scopes, ok := p.fit(blocks, nil)
	if len(p.free) > 2 && slices.Min(p.free) == slices.Max(p.free) {
		p.cost += constantCost
	} else {
		for _, n := range p.free {
			p.cost += lengthCost(n)
		}
	}
	found := proposal{layout{blocks, p.forms}, p.cost, scopes, ends}
	if ok && found.complete() && found.wastesFirstNumber() {
		found.cost += 2 * lineCost
	}
	return found, ok
}

// wastesFirstNumber reports whether a number that stands alone at the top counts nothing,
// while the lines after it repeat for no known reason.
func (p proposal) wastesFirstNumber() bool {
	return len(p.blocks) == 2 && len(p.scopes[1]) == 1 && p.forms[0].head == 1 && p.forms[0].width == 0 &&
		p.blocks[1].body != nil && p.blocks[1].count.scale == 0 && !p.blocks[1].count.terminated
}

// fit chooses the forms of the blocks' lines and adds up the cost. It returns
// the variables in scope before each block, and after the last.
func (p *pricing) fit(blocks []block, scope []variable) ([][]variable, bool) {
	scopes := [][]variable{scope}
	for _, b := range blocks {
		if b.body == nil {
			samples := p.samples[b.form]
			f, cost := fitForm(b.form, samples, scope)
			p.forms = append(p.forms, f)
			p.cost += lineCost + cost
			scope = slices.Concat(scope, variablesOf(b.form, f.head, samples))
		} else {
			p.cost += repeatCost + countCost(b.count) + p.doubt(b)
			if _, ok := p.fit(b.body, scope); !ok || b.count.scale > 0 && !slices.Contains(scope, b.count.by) {
				return nil, false
			}
		}
		scopes = append(scopes, scope)
	}
	return scopes, true
}

// doubt charges for the repeats that a few examples suggest by chance: two lines that are
// always two, and lines that happen to look alike. An end mark is seldom there by chance.
func (p *pricing) doubt(b block) float64 {
	switch lengths := p.counted[b.body[0].form]; {
	case b.count.terminated:
		return -min(float64(len(p.free)-1), 1) * (lineCost + 1)
	case b.count.free && len(b.body) > 1:
		return 2 * lineCost
	case len(b.body) == 1 && len(lengths) > 0 && slices.Max(lengths) == 2 && slices.Min(lengths) == 2 && (len(lengths) > 2 || b.count.offset != 0):
		return lineCost
	}
	return 0
}

// variablesOf lists the tokens in a line's head that could always be counts.
func variablesOf(form, head int, samples []cursor) []variable {
	var all []variable
	for position := range min(head, maxVariables) {
		if every(samples, func(c cursor) bool { _, ok := c.countAt(c.line, position); return ok }) {
			all = append(all, variable{form, position})
		}
	}
	return all
}

func every[T any](items []T, holds func(T) bool) bool {
	for _, item := range items {
		if !holds(item) {
			return false
		}
	}
	return true
}
