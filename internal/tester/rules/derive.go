package rules

import (
	"math"
	"slices"
)

// derive sums up the conditions in the fields and relations, as shrinking needs them.
func (r *Rules) derive() {
	for _, f := range r.Fields {
		f.conditions, f.Bounds, f.Index, f.Low, f.countsVertices = nil, nil, nil, math.MinInt64, false
	}
	for _, c := range r.conditions {
		for _, f := range c.fields {
			f.conditions = append(f.conditions, c)
		}
	}
	for _, f := range r.Fields {
		f.deriveWords()
	}
	for _, f := range r.Fields {
		f.deriveNumbers()
	}
	for _, f := range slices.Backward(r.Fields) {
		r.deriveIndex(f)
	}
	r.deriveRelations()
}

func (f *Field) deriveWords() {
	for _, c := range f.conditions {
		if c.pattern != nil {
			f.pattern, f.Alphabet, f.Choices = c.pattern, c.pattern.alphabet(), c.pattern.choices
			f.Shortest = max(f.Shortest, shortest(c.pattern.tree))
		}
		b, ok := c.boundOn(term{function: "len", field: f})
		if !ok || !b.lower {
			continue
		}
		if n, ok := b.other.fixed(); ok {
			f.Shortest = max(f.Shortest, int(n.whole))
		} else if g, scale, extra, ok := b.other.linear(); ok && b.upper && g.id < f.id {
			f.Length, f.Scale, f.Extra, g.Counts = g, scale, extra, true
		}
	}
}

func (f *Field) deriveNumbers() {
	for _, c := range f.conditions {
		f.Distinct = f.Distinct || c.is([]*Field{f}, "distinct", "permutation")
		if t, b, n, ok := c.limit(); ok && b.lower && t.function == "decimals" {
			f.Decimals = int(n.whole)
		}
		b, ok := c.boundOn(term{field: f})
		if !ok {
			continue
		}
		g, scale, offset, linear := b.other.linear()
		earlier := linear && scale == 1 && g.id < f.id
		if n, ok := b.other.fixed(); ok && b.lower {
			f.Low = max(f.Low, n.rounded(math.Ceil))
		} else if earlier && b.lower && offset == 0 && !g.words {
			f.Low = max(f.Low, g.Low) // as in "1 <= a < b <= n"
		} else if earlier && !b.lower && offset <= 0 && slices.Contains(f.scope, g) {
			f.Bounds = append(f.Bounds, g)
		}
	}
	if f.Low == math.MinInt64 {
		f.Low = 1
	}
}

// deriveIndex takes the first bound of a field for the count of the things that it names.
func (r *Rules) deriveIndex(f *Field) {
	if f.Counts || f.Low < -1 {
		return
	}
	f.Base = 1
	for _, c := range f.conditions {
		if c.is([]*Field{f}, "permutation") && f.count.scale == 1 && f.count.offset == 0 {
			f.Index, f.Base = r.fieldOf(f.count.by), min(f.Low, 1)
			return
		}
		b, ok := c.boundOn(term{field: f})
		if !ok || b.lower {
			continue
		}
		switch g, scale, offset, ok := b.other.linear(); {
		case !ok || scale != 1 || offset > 0 || offset < -1:
		case slices.Contains(f.scope, g) && (g.Counts || f.Repeats == "" || g.Repeats != f.Repeats):
			if f.Index = g; f.Low <= 0 && (b.strict || offset < 0) {
				f.Base = 0
			}
			return
		case g.id > f.id && g.Repeats == f.Repeats && g.Index != nil && slices.Contains(f.scope, g.Index):
			f.Index, f.Base = g.Index, g.Base // as in "1 <= a < b <= n"
		}
	}
}

// deriveRelations finds the graphs. Two columns of indices into the same count
// are edges; an index in a list as long as its count is a pointer.
func (r *Rules) deriveRelations() {
	r.Relations = nil
	var used []*Field
	for _, f := range r.Fields {
		if f.Index == nil || f.Repeats == f.Index.Repeats || slices.Contains(used, f) {
			continue
		}
		has := func(fields []*Field, properties ...string) bool {
			return slices.ContainsFunc(f.conditions, func(c *condition) bool { return c.is(fields, properties...) })
		}
		relation, fields := &Relation{To: f}, []*Field{f}
		// n rows of two indices may also be two pointers, like a node's children.
		if g := r.partnerOf(f); g != nil && (!r.pointsIntoOwnList(f) || has([]*Field{f, g}, "tree", "connected", "simple")) {
			f.Index.countsVertices = true
			relation, fields, used = &Relation{From: f, To: g}, []*Field{f, g}, append(used, g)
		} else if !r.pointsIntoOwnList(f) {
			continue
		}
		relation.Connected, relation.Forest = has(fields, "tree", "connected"), has(fields, "tree", "forest")
		relation.NoRepeats = has(fields, "tree", "forest", "simple")
		relation.NoLoops = relation.NoRepeats
		for _, c := range f.conditions {
			if relation.From != nil && c.is(fields, "") {
				relation.NoLoops = relation.NoLoops || c.operator == "<" || c.operator == "!="
				relation.Ordered = relation.Ordered || c.left.field == f && c.operator != "!="
			}
		}
		r.Relations = append(r.Relations, relation)
	}
}

// partnerOf returns the next column of the field's table that names the same things, if any.
func (r *Rules) partnerOf(f *Field) *Field {
	for _, g := range r.Fields[f.id+1:] {
		if g.Index == f.Index && g.Repeats == f.Repeats {
			return g
		}
	}
	return nil
}
