package rules

import "math"

// A span is the range that the conditions leave to a term.
type span struct {
	low, high number
	// beyond is the guessed upper limit that is being stretched, if any.
	beyond int64
}

// limits returns the span of a term, as far as the tokens so far decide it. A bound that
// is a later field stands for that field's own limit: in "a < b <= n", a is below n.
func (g *generator) limits(t term, depth int) span {
	const deepest = 3
	s := span{low: number{real: math.Inf(-1)}, high: number{real: math.Inf(1)}}
	for _, c := range t.field.conditions {
		b, ok := c.boundOn(t)
		if !ok {
			continue
		}
		value, known := b.other.eval(g.valueSoFar)
		if reach := g.loose[c]; reach != Within {
			if _, _, limit, ok := c.limit(); ok && b.lower != b.upper {
				if value = stretchedLimit(t, b, limit, reach); b.upper {
					s.beyond = limit.rounded(math.Floor)
				}
			} else if b.strict = false; reach >= c.droppedAt() {
				continue
			}
		}
		low, high := value, value
		if !known {
			if depth == deepest || b.other.operator != "" {
				continue
			}
			later := g.limits(b.other.term, depth+1)
			low, high = later.low, later.high
		}
		if b.strict && !t.field.has("decimals") {
			low, _ = calculate(low, "+", whole(1))
			high, _ = calculate(high, "-", whole(1))
		}
		if b.lower && low.compare(s.low) > 0 {
			s.low = low
		}
		if b.upper && high.compare(s.high) < 0 {
			s.high = high
		}
	}
	return s
}

// valueSoFar returns the value of a term for the latest token, if that is settled.
func (g *generator) valueSoFar(t term) (number, bool) {
	i := len(g.Tokens) - 1
	if i < 0 || t.function == "size" {
		return number{}, false
	}
	if f := g.Places[i].Field; t.field.id > f.id || t.field == f && t.function != "position" {
		return number{}, false
	}
	return g.measure(t, i)
}

// wholeLimits returns the whole numbers that a term lies between, after multiplying by a
// unit. Where the conditions are silent, it is from 1 to 10⁹.
func (g *generator) wholeLimits(t term, unit int64) (low, high, beyond int64) {
	s := g.limits(t, 0)
	if math.IsInf(s.low.real, 0) {
		if s.low = whole(1); s.high.real < 1 {
			s.low = whole(-1e9)
		}
	}
	if math.IsInf(s.high.real, 0) {
		s.high = whole(max(1e9, s.low.rounded(math.Ceil)))
	}
	s.low, _ = calculate(s.low, "*", whole(unit))
	s.high, _ = calculate(s.high, "*", whole(unit))
	return s.low.rounded(math.Ceil), s.high.rounded(math.Floor), s.beyond
}

// drawSize draws a count or a length.
func (g *generator) drawSize(t term) (int64, bool) {
	low, high, beyond := g.wholeLimits(t, 1)
	if low = max(low, 0); low > high {
		return 0, false
	}
	if n, ok := g.sizes[t]; ok {
		return max(n, low), true
	}
	size := int64(g.size)
	if t.field.Repeats != "" && t.function != "size" || g.holdsLists(t.field) {
		size = min(size, 3+int64(math.Sqrt(float64(size)))*2)
	}
	if 0 < beyond && beyond < high && beyond < 1000 {
		size = max(size, beyond+1+beyond/2)
	}
	high = min(high, max(size, low+2))
	if g.chance(0.4) {
		return max(g.between(low, high), g.between(low, high)), true
	}
	return g.between(low, high), true
}

// holdsLists reports whether the field counts things that have counts of their own, as cases do.
func (g *generator) holdsLists(f *Field) bool {
	for _, inner := range g.Rules.Fields[f.id+1:] {
		if inner.Counts && !inner.tag && inner.count.scale > 0 && g.Rules.fieldOf(inner.count.by) == f {
			return true
		}
	}
	return false
}

func (g *generator) between(low, high int64) int64 { return low + g.random.Int64N(high-low+1) }
