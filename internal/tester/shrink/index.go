package shrink

import (
	"math"
	"slices"
	"strings"
)

// minReach is how near its bound a field must come, on average, to be taken
// for an index. Colours from 1 to 3 are at most n too, but stay far below it.
const minReach = 0.4

// learnIndex finds the numbers that bound the field, and takes the tightest
// for the count of the things that the field names.
func (f *field) learnIndex(docs []*document) {
	if f.values.numbers == 0 {
		return
	}
	tightest := 0.0
	for _, bound := range f.scope {
		if !bound.values.onlyNumbers() || !f.always(docs, atMost(bound, 0)) {
			continue
		}
		// Many values that all stay far below a number are below it by chance.
		reach := f.reach(docs, bound)
		if f.repeats != "" && reach < minReach/2 {
			continue
		}
		f.bounds = append(f.bounds, bound)
		// In a row such as "left right", neither counts the other.
		sameRow := f.repeats != "" && f.repeats == bound.repeats && !bound.counts
		if f.counts || f.values.low < -1 || f.values.low == f.values.high || sameRow || reach < minReach {
			continue
		}
		// In "n m" and m edges, the ends are more likely vertices than edges.
		if strings.Contains(f.repeats, bound.repeatName()) {
			reach *= 0.7
		}
		if reach > tightest {
			f.index, tightest = bound, reach
		}
	}
}

// atMost returns the test that a token is no more than bound + offset.
func atMost(bound *field, offset int64) func(*document, int) bool {
	return func(d *document, i int) bool {
		return !d.isNumber(i) || d.tokens[i].value <= d.valueOf(bound, i)+offset
	}
}

// reach is the largest value of the field as a share of its bound, averaged
// over the examples. Large examples weigh more, since they tell more.
func (f *field) reach(docs []*document, bound *field) float64 {
	var sum, weights float64
	for _, d := range docs {
		var share, weight float64
		for _, i := range d.byField[f.id] {
			if n := float64(d.valueOf(bound, i)); d.isNumber(i) && n > 1 {
				share, weight = max(share, float64(d.tokens[i].value)/n), max(weight, n)
			}
		}
		weight = math.Log1p(weight)
		sum, weights = sum+share*weight, weights+weight
	}
	return sum / max(weights, 1)
}

// learnBase decides whether an index counts from 0 or from 1.
func (f *field) learnBase(docs []*document, fields []*field) {
	if f.index == nil {
		return
	}
	below := func(g *field) bool { return g.always(docs, atMost(g.index, -1)) }
	// A field that shows neither 0 nor n follows the others of its kind.
	fromZero := slices.ContainsFunc(fields, func(g *field) bool {
		return g.index == f.index && g.values.low <= 0 && below(g) && !g.zeroMarksRoot(docs)
	})
	if !fromZero || !below(f) {
		f.base = 1
	}
}

// zeroMarksRoot reports whether the field looks like a list of parents that
// count from 1, with a 0 for the root.
func (f *field) zeroMarksRoot(docs []*document) bool {
	return f.values.low == 0 && !f.distinct && every(docs, func(d *document) bool {
		return every(d.columns(f), func(column []int) bool {
			zeros := 0
			for _, i := range column {
				if d.tokens[i].value == 0 {
					zeros++
				}
			}
			return zeros == 1 && int64(len(column)) == d.valueOf(f.index, column[0])
		})
	})
}

// target returns the item, counted from 0, that an index token names among
// size items, or none.
func (d *document) target(i, size int) int {
	if item := d.tokens[i].value - d.places[i].field.base; d.isNumber(i) && 0 <= item && item < int64(size) {
		return int(item)
	}
	return none
}
