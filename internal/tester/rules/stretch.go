package rules

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Stretch is a condition that an input breaks.
type Stretch struct {
	Rule   string `json:"rule"`   // the condition, such as "2 <= n"
	Fact   string `json:"fact"`   // what is so in the input, such as "n is 1"
	Forbid string `json:"forbid"` // a line for the rules that would forbid the input
	// Firm is true if the condition is no guess, or if no hunt would go so far beyond it.
	Firm bool `json:"-"`
}

func (s Stretch) String() string {
	return fmt.Sprintf("It stretches the guess %q: %s. If the statement forbids that, add this line to the rules: %s", s.Rule, s.Fact, s.Forbid)
}

// Check returns the conditions that an input breaks, or false if it does not have the
// layout. An input that breaks none may still be illegal: rules cannot say everything.
func (r *Rules) Check(input []byte) ([]Stretch, bool) {
	d := r.Read(input)
	if d == nil {
		return nil, false
	}
	return d.Stretches(), true
}

// Stretches returns the conditions that the document breaks.
func (d *Document) Stretches() (all []Stretch) {
	for _, f := range d.Rules.Fields {
		if !f.words && !f.tag && !every(d.byField[f.id], func(i int) bool { return d.IsNumber(i) || f.has("decimals") && !d.IsWord(i) }) {
			all = append(all, Stretch{Rule: f.Name + " is a number", Fact: f.Name + " is something else", Firm: true})
		}
	}
	for _, c := range d.Rules.conditions {
		if i, fails := c.failsAt(d); fails {
			all = append(all, c.stretchAt(d, i))
		}
	}
	return all
}

// has reports whether some comparison takes that measure of the field.
func (f *Field) has(function string) bool {
	return slices.ContainsFunc(f.conditions, func(c *condition) bool {
		_, ok := c.boundOn(term{function: function, field: f})
		return ok
	})
}

func (c *condition) stretchAt(d *Document, i int) Stretch {
	s := Stretch{Rule: c.text, Fact: properties[c.property].broken, Forbid: c.text, Firm: !c.maybe}
	if c.property != "" {
		return s
	}
	var facts []string
	for _, side := range []*expr{c.left, c.right} {
		value, ok := side.eval(func(t term) (number, bool) { return d.measure(t, i) })
		if len(side.terms()) == 0 || !ok {
			continue
		}
		facts = append(facts, fmt.Sprint(side.text, " is ", value))
		if t, b, limit, ok := c.limit(); ok && b.lower && !b.upper && limit.real >= 0 {
			s.Firm = s.Firm || value.real < min(limit.real, 1) || !every(d.byField[t.field.id], func(j int) bool {
				other, _ := d.measure(t, j)
				return c.whole || other.real >= min(limit.real, 1)
			})
			if value.isWhole {
				s.Forbid = fmt.Sprint(side.text, " >= ", value.whole+1)
			}
		}
	}
	s.Fact = strings.Join(facts, " and ")
	return s
}

// A Reach says how far beyond the guessed conditions an input goes. The further it
// goes, the more likely it is that the problem's statement forbids it.
type Reach int

// The reaches.
const (
	Within Reach = iota // it meets every condition
	Near                // one element, equal values, a cycle, somewhat larger numbers
	Far                 // the largest numbers, long lists, an order reversed
)

// stretches reports whether an input of some reach may break the condition.
func (c *condition) stretches(reach Reach) bool {
	if !c.maybe || reach == Within {
		return false
	}
	if t, b, limit, ok := c.limit(); ok && b.lower != b.upper {
		return stretchedLimit(t, b, limit, reach).compare(limit) != 0
	}
	return reach == Far || c.operator == "<" || properties[c.property].often && len(c.fields) == 1 || c.property == "forest" || c.property == "acyclic"
}

// stretchedLimit returns the constant that takes the place of a guessed one.
func stretchedLimit(t term, b bound, limit number, reach Reach) number {
	size := math.Abs(limit.real)
	switch {
	case b.lower && limit.real >= 0: // examples without 0 seldom come from a problem that allows it
		return whole(min(limit.rounded(math.Ceil), 1))
	case b.upper && limit.real <= 0:
		return limit
	case t.isSize() && reach == Near:
		size = max(size, min(2*size, 50), 8)
	case t.isSize():
		size = max(size, 1000)
	case reach == Near:
		size = max(roundUp(size), 10)
	default:
		size = max(size, 1e9)
	}
	if size == math.Abs(limit.real) {
		return limit
	}
	return whole(number{real: math.Copysign(size, limit.real)}.rounded(math.Round))
}

// roundUp returns the least power of ten that is not below x.
func roundUp(x float64) float64 {
	power := 1.0
	for power < x {
		power *= 10
	}
	return power
}
