package rules

import (
	"math"
	"strconv"
)

// A style is a way to draw a field's values. Each brings out its own kind of bug.
type style struct {
	numbers numberStyle
	width   int64   // of the range of small numbers
	sticky  float64 // the chance that a value or a letter is that of the one before
	letters int     // how many different letters a word has
	first   int     // which they are
	skew    float64 // the chance of the first of them, beyond its share
}

type numberStyle int

const (
	small     numberStyle = iota // ties, and ordinary mistakes on numbers that are easy to read
	anyDigits                    // every magnitude alike
	uniform
	extreme // overflow, and slips at the ends of the range
	special // powers, squares, and the numbers beside them
	related // what earlier numbers give, for the boundaries of comparisons
)

func (g *generator) newStyle() style {
	return style{
		numbers: pick(g, []numberStyle{small, small, small, small, small, anyDigits, anyDigits, uniform, uniform, extreme, special, related}),
		width:   pick(g, []int64{1, 2, 3, 5, 5, 9, 9, 20, 60}),
		sticky:  pick(g, []float64{0, 0, 0, 0, 0, 0.4, 0.4, 0.9}),
		letters: pick(g, []int{1, 2, 2, 2, 3, 3, 4, 6, 200, 200}),
		first:   pick(g, []int{0, 0, -1, g.random.IntN(200), g.random.IntN(200)}),
		skew:    pick(g, []float64{0, 0, 0.4, 0.8}),
	}
}

// unitOf returns how many steps there are from one whole number to the next in a field.
func (g *generator) unitOf(f *Field) int64 {
	if !f.has("decimals") {
		return 1
	}
	_, places, _ := g.wholeLimits(term{function: "decimals", field: f}, 1)
	return int64(math.Pow10(int(min(max(places, 0), 9))))
}

func (g *generator) format(f *Field, n number) string {
	if n.isWhole && f.Decimals <= 0 {
		return n.String()
	}
	places := max(int(math.Round(math.Log10(float64(g.unitOf(f))))), min(f.Decimals, 30))
	return strconv.FormatFloat(n.real, 'f', places, 64)
}

// drawNumber draws a value for a field. Later tries are spread more widely.
func (g *generator) drawNumber(f *Field, try int) (number, bool) {
	unit := g.unitOf(f)
	low, high, _ := g.wholeLimits(term{field: f}, unit)
	if low > high {
		return number{}, false
	}
	s := g.styles[f.id]
	if try > 2 || g.chance(0.1) {
		s = g.newStyle()
	}
	if f.Index != nil && high-low < 1000 && s.numbers == small && g.chance(0.8) {
		s.numbers = uniform
	}
	n := g.styled(f, s, low, high)
	if unit > 1 && g.chance(0.5) {
		n = g.styled(f, s, 2*low/unit, 2*high/unit) * (unit / 2) // halves, where rounding goes wrong
	}
	if own := g.byField[f.id]; len(own) > 1 && unit == 1 && g.chance(s.sticky) {
		n = g.Tokens[own[len(own)-2]].Value
	}
	if n < low || n > high {
		n = g.between(low, high)
	}
	if unit > 1 {
		return number{real: float64(n) / float64(unit)}, true
	}
	return whole(n), true
}

// styled returns a number that is usually from low to high.
func (g *generator) styled(f *Field, s style, low, high int64) int64 {
	centre, nudge := min(max(0, low), high), pick(g, []int64{-1, 0, 0, 1})
	sign := int64(1)
	if low < 0 && (high <= 0 || g.chance(0.5)) {
		sign = -1
	}
	magnitude := func() int64 { return int64(math.Pow(float64(max(high, -low))+1, g.random.Float64())) }
	switch s.numbers {
	case small:
		return g.between(max(low, centre-s.width), min(high, centre+s.width))
	case anyDigits:
		return centre + sign*(magnitude()-1)
	case extreme:
		return pick(g, []int64{low, low + 1, high, high, high, high - 1, high - g.random.Int64N(10), centre})
	case special:
		return sign * (g.roundNumber(magnitude()) + nudge)
	case related:
		a, b := g.earlierNumber(f), g.earlierNumber(f)
		return pick(g, []int64{a, a, a + b, a - b, a * b, a * g.between(2, 5), a / 2, -a}) + nudge
	}
	return g.between(low, high)
}

// roundNumber returns a number below about n that has some simple form.
func (g *generator) roundNumber(n int64) int64 {
	power := func(base int64) int64 {
		p := int64(1)
		for p <= n/base {
			p *= base
		}
		return p
	}
	root, smooth := int64(math.Sqrt(float64(n))), int64(1)
	for smooth <= n/7 {
		smooth *= pick(g, []int64{2, 2, 3, 3, 5, 7})
	}
	return pick(g, []int64{power(2), power(10), n / power(10) * power(10), root * root, root * (root + 1) / 2, smooth})
}

// earlierNumber returns a number that the input has so far, or that an example has in a field.
func (g *generator) earlierNumber(f *Field) int64 {
	d, i := g.Document, g.random.IntN(len(g.Tokens))
	if examples := g.Rules.examples; len(examples) > 0 && (len(g.Tokens) == 1 || g.chance(0.2)) {
		if example := pick(g, examples); len(example.byField[f.id]) > 0 {
			d, i = example, pick(g, example.byField[f.id])
		}
	}
	if !d.Tokens[i].isInt() {
		return 1
	}
	return d.Tokens[i].Value
}
