package rules

import (
	"fmt"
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
	// OutOfRange is true if a value, and not a size, is larger than the guess allows.
	OutOfRange bool `json:"-"`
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
	t, b, limit, isLimit := c.limit()
	s.OutOfRange = isLimit && !t.costsTime() && (b.upper || limit.real < 0) || c.isSecondLimit()
	var facts []string
	for _, side := range []*expr{c.left, c.right} {
		value, ok := side.eval(func(t term) (number, bool) { return d.measure(t, i) })
		if len(side.terms()) == 0 || !ok {
			continue
		}
		facts = append(facts, fmt.Sprint(side.text, " is ", value))
		if isLimit && b.lower && !b.upper && limit.real >= 0 {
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
