package rules

import (
	"math"
	"slices"
	"strings"
)

// A Reach says how far beyond the guessed conditions an input goes. The further it
// goes, the more likely it is that the problem's statement forbids it.
type Reach int

// The reaches.
const (
	Within Reach = iota // it meets every condition
	Near                // one element, equal values, a cycle, somewhat larger numbers
	Far                 // the largest numbers, long lists, a graph in pieces
	// Unlikely inputs, such as one with k above n, are worth trying only if a validator
	// can say that they are legal. Right programs often disagree on the others.
	Unlikely
)

// stretches reports whether an input of some reach may break the condition.
func (c *condition) stretches(reach Reach) bool {
	if !c.maybe || reach == Within {
		return false
	}
	if t, b, limit, ok := c.limit(); ok && b.lower != b.upper {
		return stretchedLimit(t, b, limit, reach).compare(limit) != 0
	}
	return c.operator == "<" || reach >= c.droppedAt()
}

// droppedAt returns the reach from which a guess that is no constant limit is ignored.
// Below that reach, "<" still gives way to "<=".
func (c *condition) droppedAt() Reach {
	switch {
	case c.property == "distinct" && len(c.fields) > 1: // points seldom may coincide
		return Unlikely
	case c.property != "":
		return properties[c.property].droppedAt
	case c.left.field == nil || c.right.field == nil || c.left.function+c.right.function != "":
		return Unlikely
	case c.isSecondLimit():
		return Near
	case c.mayBeChance():
		return Far
	}
	return Unlikely
}

// mayBeChance reports whether examples often show an order between two fields that
// the statement does not ask for. That an index stays within its count is seldom one.
func (c *condition) mayBeChance() bool {
	less, more := c.left.field, c.right.field
	switch {
	case c.operator != "<" && c.operator != "<=":
		return false
	case less.Index != nil || more.Counts:
		return strings.Contains(less.Repeats, more.repeatName()) // a list below its own length
	}
	// Of several examples, one that makes them equal is there to show the rule's edge.
	return c.operator == "<" || less.shown < 3
}

// isSecondLimit reports whether the condition keeps a list below some earlier number,
// though the list has a constant limit too. Either may hold by chance.
func (c *condition) isSecondLimit() bool {
	f, g := c.left.field, c.right.field
	return c.operator == "<=" && f != nil && g != nil && f.Repeats != g.Repeats && slices.Contains(f.scope, g) &&
		slices.ContainsFunc(f.conditions, func(other *condition) bool {
			t, b, _, ok := other.limit()
			return ok && b.upper && t == c.left.term
		})
}

// stretchedLimit returns the constant that takes the place of a guessed one.
func stretchedLimit(t term, b bound, limit number, reach Reach) number {
	size := math.Abs(limit.real)
	switch {
	case b.lower && limit.real >= 0: // examples without 0 seldom come from a problem that allows it
		return whole(min(limit.rounded(math.Ceil), 1))
	case b.upper && limit.real <= 0:
		return limit
	case t.costsTime() && reach == Near:
		size = max(size, min(2*size, 50), 8)
	case t.costsTime():
		size = max(size, 1000)
	case reach == Near:
		size = max(roundUp(size), 10)
	case reach == Far && t.field.Repeats == "" && size >= 100 && size == roundUp(size):
		// A single number that is a power of ten is usually there to show the limit.
	default:
		size = max(size, 1e9)
	}
	if size == math.Abs(limit.real) {
		return limit
	}
	return whole(number{real: math.Copysign(size, limit.real)}.rounded(math.Round))
}

// costsTime reports whether programs take longer for a larger value, even in a short input.
func (t term) costsTime() bool { return t.isSize() || t.function == "" && t.field.countsVertices }

// roundUp returns the least power of ten that is not below x.
func roundUp(x float64) float64 {
	power := 1.0
	for power < x {
		power *= 10
	}
	return power
}
