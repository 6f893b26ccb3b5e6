package shrink

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/contestarchive/contest-archive/internal/tester/rules"
)

// freeNumbers returns the whole numbers that count nothing, among the tokens
// of the fields that are wanted.
func (d *document) freeNumbers(wanted func(*rules.Field) bool) []int {
	var all []int
	for i, p := range d.Places {
		if d.IsNumber(i) && !p.Field.Counts && wanted(p.Field) {
			all = append(all, i)
		}
	}
	return all
}

// numberGroups lists sets of numbers that may have to change together: all that
// are no indices, a bound with its indices, each table, and each field.
func (d *document) numberGroups() [][]int {
	var groups [][]int
	add := func(wanted func(*rules.Field) bool) {
		group := d.freeNumbers(wanted)
		if len(group) > 1 && !slices.ContainsFunc(groups, func(g []int) bool { return slices.Equal(g, group) }) {
			groups = append(groups, group)
		}
	}
	add(func(g *rules.Field) bool { return g.Index == nil || !g.Index.Counts })
	for _, f := range d.Rules.Fields {
		add(func(g *rules.Field) bool { return !f.Counts && (g == f || g.Index == f) })
		add(func(g *rules.Field) bool { return g.Repeats == f.Repeats && g.Index == nil })
		add(func(g *rules.Field) bool { return g == f && f.Index == nil })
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
						d.setNumber(i, change(d.Tokens[i].Value, simplest(d.Places[i].Field)))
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
		sorted[at] = d.Tokens[i].Value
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
		for i, p := range d.Places {
			if !p.Field.Counts && !d.IsWord(i) {
				equal[d.Word(i)] = append(equal[d.Word(i)], i)
				singles = append(singles, []int{i})
			}
		}
		var groups [][]int
		for _, single := range singles {
			if group := equal[d.Word(single[0])]; len(group) > 1 && group[0] == single[0] {
				groups = append(groups, group)
			}
		}
		stretches := len(d.Stretches())
		for _, group := range append(groups, singles...) {
			hasIndex := slices.ContainsFunc(group, func(i int) bool { return d.Places[i].Field.Index != nil })
			for _, word := range d.simplerNumbers(group[0]) {
				e := d.replace(group, word)
				if hasIndex {
					e = d.keepingRules(e, stretches) // most changes would break a tree or a permutation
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
		for _, i := range d.freeNumbers(func(f *rules.Field) bool { return f.Repeats == "" }) {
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

// keepingRules returns an edit that offers nothing if e's result breaks more than so
// many conditions.
func (d *document) keepingRules(e Edit, most int) Edit {
	return func() []byte {
		candidate := e()
		if stretches, ok := d.Rules.Check(candidate); !ok || len(stretches) > most {
			return nil
		}
		return candidate
	}
}

// simplest returns the number nearest to zero that a field allows.
func simplest(f *rules.Field) int64 { return max(f.Low, 0) }

// simplerNumbers lists replacements for a number, the simplest first. It aims
// at short, round numbers, and does not search for the exact threshold of a
// failure, which would take thirty checks for each number.
func (d *document) simplerNumbers(i int) []string {
	word, f := d.Word(i), d.Places[i].Field
	if _, places, ok := rules.ParseDecimal(word); ok {
		whole, zeros := word[:len(word)-places-1], "."+strings.Repeat("0", max(f.Decimals, 1))
		lowest := strconv.FormatFloat(float64(simplest(f)), 'f', f.Decimals, 64)
		return []string{"0", "1", whole, "0" + zeros, "1" + zeros, lowest, whole + zeros,
			strings.TrimPrefix(word, "-"), word[:len(word)-(places+1)/2], word[:len(word)-1], word[1:]}
	}
	value, sign := d.Tokens[i].Value, int64(1)
	if value < 0 {
		value, sign = -value, -1
	}
	all := []int64{simplest(f), 0, 1, sign, 2 * sign, value}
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
	if f.Low > 0 { // 0 is then seldom legal, and hardly simpler than 1
		all = slices.DeleteFunc(all, func(n int64) bool { return n <= 0 })
	}
	words := make([]string, len(all))
	for at, n := range all {
		words[at] = strconv.FormatInt(n, 10)
	}
	return words
}
