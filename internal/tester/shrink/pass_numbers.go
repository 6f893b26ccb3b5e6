package shrink

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

// freeNumbers returns the whole numbers that count nothing, among the tokens
// of the fields that are wanted.
func (d *document) freeNumbers(wanted func(*field) bool) []int {
	var all []int
	for i, p := range d.places {
		if d.isNumber(i) && !p.field.counts && wanted(p.field) {
			all = append(all, i)
		}
	}
	return all
}

// numberGroups lists sets of numbers that may have to change together: all that
// are no indices, a bound with its indices, each table, and each field.
func (d *document) numberGroups() [][]int {
	var groups [][]int
	add := func(wanted func(*field) bool) {
		group := d.freeNumbers(wanted)
		if len(group) > 1 && !slices.ContainsFunc(groups, func(g []int) bool { return slices.Equal(g, group) }) {
			groups = append(groups, group)
		}
	}
	add(func(g *field) bool { return g.index == nil || !g.index.counts })
	for _, f := range d.shape.fields {
		add(func(g *field) bool { return !f.counts && (g == f || g.index == f) })
		add(func(g *field) bool { return g.repeats == f.repeats && g.index == nil })
		add(func(g *field) bool { return g == f && f.index == nil })
	}
	return groups
}

// scaleNumbers makes many numbers small at once, in ways that keep their order.
func scaleNumbers(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		for _, group := range d.numberGroups() {
			for _, change := range d.scalings(group) {
				if !yield(d.edit(func(d *draft) {
					for _, i := range group {
						d.setNumber(i, change(d.tokens[i].value, d.places[i].field.values.simplest()))
					}
				})) {
					return
				}
			}
		}
	}
}

// A scaling gives the new value of a number, given the simplest of its field.
type scaling func(value, simplest int64) int64

func (d *document) scalings(group []int) []scaling {
	sorted := make([]int64, len(group))
	for at, i := range group {
		sorted[at] = d.tokens[i].value
	}
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)
	rank := func(value int64) int64 {
		at, _ := slices.BinarySearch(sorted, value)
		return int64(at)
	}
	all := []scaling{
		func(_, simplest int64) int64 { return simplest },
		func(value, _ int64) int64 { // by rank, keeping the sign
			if value > 0 {
				return rank(value) - rank(1) + 1
			}
			return rank(value) - rank(0)
		},
		func(value, simplest int64) int64 { return value - sorted[0] + simplest },
	}
	for _, divisor := range []int64{1e12, 1e6, 1000, 10, 2} {
		if max(sorted[len(sorted)-1], -sorted[0]) >= divisor {
			all = append(all, func(value, simplest int64) int64 {
				if value > 0 && simplest > 0 {
					return max(value/divisor, 1)
				}
				return value / divisor
			})
		}
	}
	return all
}

// lowerNumbers makes numbers smaller one at a time. Equal numbers are first
// tried together, since the failure may need them to be equal.
func lowerNumbers(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		equal := map[string][]int{}
		var singles [][]int
		for i, p := range d.places {
			if !p.field.counts && !d.isWord(i) {
				equal[d.word(i)] = append(equal[d.word(i)], i)
				singles = append(singles, []int{i})
			}
		}
		var groups [][]int
		for _, single := range singles {
			if group := equal[d.word(single[0])]; len(group) > 1 && group[0] == single[0] {
				groups = append(groups, group)
			}
		}
		keepsRules := d.keepsRules()
		for _, group := range append(groups, singles...) {
			hasIndex := slices.ContainsFunc(group, func(i int) bool { return d.places[i].field.index != nil })
			for _, word := range d.simplerNumbers(group[0]) {
				e := d.replace(group, word)
				if hasIndex && keepsRules {
					e = d.shape.keepingRules(e) // most changes would break a tree or a permutation
				}
				if !yield(e) {
					return
				}
			}
		}
	}
}

// lowerParameters makes smaller the numbers that occur once and count nothing.
// One such as "paths of length k" can keep a whole input large.
func lowerParameters(d *document) iter.Seq[Edit] {
	return func(yield func(Edit) bool) {
		for _, i := range d.freeNumbers(func(f *field) bool { return f.repeats == "" }) {
			if !every(d.simplerNumbers(i), func(word string) bool { return yield(d.replace([]int{i}, word)) }) {
				return
			}
		}
	}
}

// replace returns the edit that gives some tokens a new text.
func (d *document) replace(tokens []int, word string) Edit {
	return d.edit(func(d *draft) {
		for _, i := range tokens {
			d.set(i, word)
		}
	})
}

// keepingRules returns an edit that offers nothing if e's result breaks a rule.
func (s *Shape) keepingRules(e Edit) Edit {
	return func() []byte {
		candidate := e()
		if d := s.parse(split(string(candidate))); d == nil || !d.keepsRules() {
			return nil
		}
		return candidate
	}
}

// simplerNumbers lists replacements for a number, the simplest first. It aims
// at short, round numbers, and does not search for the exact threshold of a
// failure, which would take thirty checks for each number.
func (d *document) simplerNumbers(i int) []string {
	word, v := d.word(i), &d.places[i].field.values
	if _, places, ok := parseDecimal(word); ok {
		whole, zeros := word[:len(word)-places-1], "."+strings.Repeat("0", max(v.fewestPlaces, 1))
		lowest := strconv.FormatFloat(v.lowest, 'f', v.fewestPlaces, 64)
		return []string{"0", "1", whole, "0" + zeros, "1" + zeros, lowest, whole + zeros,
			strings.TrimPrefix(word, "-"), word[:len(word)-(places+1)/2], word[:len(word)-1], word[1:]}
	}
	value, sign := d.tokens[i].value, int64(1)
	if value < 0 {
		value, sign = -value, -1
	}
	all := []int64{v.simplest(), 0, 1, sign, 2 * sign, value}
	unit := int64(1) // the place value of the first digit
	for ; unit <= value/10; unit *= 10 {
		all = append(all, sign*(10*unit-1))
	}
	for _, smaller := range []int64{value % unit, value / 10, unit, value / 2, value / unit * unit, value - unit} {
		all = append(all, sign*smaller)
	}
	if value < 100 {
		all = append(all, sign*(value-2), sign*(value-1))
	}
	if v.low > 0 { // 0 is then seldom legal, and hardly simpler than 1
		all = slices.DeleteFunc(all, func(n int64) bool { return n <= 0 })
	}
	words := make([]string, len(all))
	for at, n := range all {
		words[at] = strconv.FormatInt(n, 10)
	}
	return words
}
