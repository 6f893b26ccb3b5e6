package rules

import (
	"slices"
	"strings"
)

// A condition is one comparison, such as "k <= n", or one property, such as "distinct(a)".
type condition struct {
	text  string
	maybe bool
	place position // in the text of the rules

	// A comparison. The operator is <, <=, = or !=.
	left, right *expr
	operator    string

	// A property, by its name in properties.
	property string
	pattern  *pattern

	fields []*Field // those that it names
	// It is checked at each token of the last of its fields or, if it only takes that
	// field's lists as wholes, at the last token of each.
	last  *Field
	whole bool
}

// failsAt returns a token at which the condition does not hold, which may be None.
func (c *condition) failsAt(d *Document) (token int, fails bool) {
	if p, ok := properties[c.property]; ok && p.ofDocument != nil {
		return None, !p.ofDocument(d, c.fields)
	}
	if c.last == nil {
		return None, !c.holdsAt(d, None)
	}
	tokens := d.byField[c.last.id]
	if c.whole {
		tokens = nil
		for _, column := range d.columns(c.last) {
			tokens = append(tokens, column[len(column)-1])
		}
		if len(tokens) == 0 && c.last.count.free && len(c.fields) == 1 {
			tokens = []int{None}
		}
	}
	for _, i := range tokens {
		if !c.holdsAt(d, i) {
			return i, true
		}
	}
	return None, false
}

func (c *condition) holds(d *Document) bool {
	_, fails := c.failsAt(d)
	return !fails
}

// holdsAt checks a comparison, or a property of single tokens.
func (c *condition) holdsAt(d *Document, i int) bool {
	if c.property != "" {
		return properties[c.property].ofToken(c, d.Word(i))
	}
	valueOf := func(t term) (number, bool) { return d.measure(t, i) }
	a, okA := c.left.eval(valueOf)
	b, okB := c.right.eval(valueOf)
	order := a.compare(b)
	return okA && okB && (order < 0 && c.operator != "=" || order == 0 && (c.operator == "=" || c.operator == "<=") || order > 0 && c.operator == "!=")
}

// ofOneToken reports whether the condition can be checked as soon as its last field has a token.
func (c *condition) ofOneToken() bool { return !c.whole && properties[c.property].ofDocument == nil }

// A bound is a comparison as seen from a term that stands alone on one side of it.
type bound struct {
	other                *expr
	lower, upper, strict bool
}

func (c *condition) boundOn(t term) (b bound, ok bool) {
	if c.property != "" || c.operator == "!=" {
		return b, false
	}
	equal, strict := c.operator == "=", c.operator == "<"
	if c.left.operator == "" && c.left.term == t {
		return bound{c.right, equal, true, strict}, true
	}
	return bound{c.left, true, equal, strict}, c.right.operator == "" && c.right.term == t
}

// limit returns the term, the bound and its value, if the condition compares a term with a constant.
func (c *condition) limit() (t term, b bound, value number, ok bool) {
	if c.property != "" {
		return t, b, value, false
	}
	if terms := append(c.left.terms(), c.right.terms()...); len(terms) == 1 {
		if b, ok = c.boundOn(terms[0]); ok {
			value, ok = b.other.fixed()
			return terms[0], b, value, ok
		}
	}
	return t, b, value, false
}

// is reports whether the condition is one of some properties, of just these fields.
func (c *condition) is(fields []*Field, properties ...string) bool {
	return slices.Contains(properties, c.property) && len(fields) == len(c.fields) &&
		every(fields, func(f *Field) bool { return slices.Contains(c.fields, f) })
}

// compare orders two tokens as numbers if both are, and otherwise as words.
func (d *Document) compare(i, j int) int {
	if d.IsWord(i) || d.IsWord(j) {
		return strings.Compare(d.Word(i), d.Word(j))
	}
	a, _ := d.number(i)
	b, _ := d.number(j)
	return a.compare(b)
}
