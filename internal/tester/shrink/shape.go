package shrink

import "cmp"

// A Shape is what some example inputs have in common. It is safe for
// concurrent use.
type Shape struct {
	layout
	lineFields [maxForms]lineFields
	fields     []*field
	relations  []*relation
	rules      []rule
	blank      byte // the character that fills most of a grid, if any

	seeds func() []*document // what Generate starts from
}

// Fits reports whether an input has the layout of the examples, keeps to their
// rules, and stays within the ranges that they show. An input that fits may
// still be illegal, since a problem can have rules that no shape describes.
func (s *Shape) Fits(input []byte) bool {
	d := s.parse(split(string(input)))
	return d != nil && d.inRange() && d.keepsRules()
}

func (d *document) inRange() bool {
	return every(d.shape.fields, func(f *field) bool {
		v, columns := &f.values, d.columns(f)
		return (len(columns) > 0 || v.fewest == 0) && every(columns, func(column []int) bool {
			return v.fewest <= len(column) && len(column) <= v.most &&
				every(column, func(i int) bool { return v.allows(d, i) })
		})
	})
}

func (d *document) keepsRules() bool {
	return every(d.shape.rules, func(r rule) bool { return r(d) })
}

// compare orders inputs from simple to complex: by length, and then byte by
// byte. Every step of shrinking goes down in this order, so shrinking ends.
func (s *Shape) compare(a, b string) int {
	if len(a) != len(b) {
		return cmp.Compare(len(a), len(b))
	}
	for i := range len(a) {
		if a[i] != b[i] {
			return s.compareBytes(a[i], b[i])
		}
	}
	return 0
}

// compareBytes puts the blank of a grid first, and the rest in their usual order.
func (s *Shape) compareBytes(a, b byte) int {
	rank := func(c byte) int {
		if c == s.blank {
			return -1
		}
		return int(c)
	}
	return cmp.Compare(rank(a), rank(b))
}
