package rules

import (
	"math"
	"slices"
	"strings"
)

// learnPairs finds how a field compares with earlier ones.
func (l *learner) learnPairs(f *Field) {
	if !l.isWhole(f) {
		return
	}
	var below, above []*Field // what is related to these is related to f without saying
	for _, g := range slices.Backward(l.Fields[:f.id]) {
		v, w := l.all[f.id], l.all[g.id]
		if g.words && g.Length == nil && slices.Contains(f.scope, g) && !f.Counts && 2*v.high.real > float64(w.longest) && w.shortest < w.longest {
			l.try(l.many() || v.tokens > 2, "%s <= len(%s)", f.Name, g.Name)
		}
		if !l.isWhole(g) || g.Repeats != f.Repeats || f.Index == g || !l.comparable(f, g) {
			continue
		}
		firm := v.tokens >= 8 && (l.many() || f.count.scale > 0 && !f.Counts)
		implied := func(between []*Field, format string) bool {
			return slices.ContainsFunc(between, func(h *Field) bool { return l.holds(format, g.Name, h.Name) })
		}
		switch {
		case l.holds("%s <= %s", g.Name, f.Name):
			if !implied(below, "%s <= %s") {
				l.stateOrder(firm, g, f)
			}
			below = append(below, g)
		case l.holds("%s >= %s", g.Name, f.Name):
			if !implied(above, "%s >= %s") {
				l.stateOrder(firm, f, g)
			}
			above = append(above, g)
		case f.Repeats != "" && f.Index != nil && v.tokens > 2:
			l.try(firm, "%s != %s", g.Name, f.Name)
		}
	}
}

// comparable reports whether two numbers of one row may be related. That a count is
// less than a weight of a million says nothing, nor do the sides of a grid.
func (l *learner) comparable(f, g *Field) bool {
	v, w := l.all[f.id], l.all[g.id]
	alike := v.high.real <= 10*w.high.real && w.high.real <= 10*v.high.real
	sizeOf := func(size, things *Field) bool { // such as the vertices, and the count of the edges
		return slices.ContainsFunc(l.Fields, func(h *Field) bool {
			return strings.Contains(h.Repeats, things.repeatName()) &&
				(h.Length == size || strings.Contains(h.Repeats, size.repeatName()) || h.Index == size && l.partnerOf(h) != nil)
		})
	}
	switch {
	case f.Repeats != "" && !f.Counts && !g.Counts:
		enough := v.tokens > 2 || v.tokens > 1 && f.Index != nil && f.inKind() // a sample has few queries of each kind
		return f.Index == g.Index && enough && alike && (f.Index != nil || (v.high.real > 4) == (w.high.real > 4))
	case !l.shareLine(f, g) && (f.Counts || g.Counts || g.id != f.id-1) || sizeOf(f, g) || sizeOf(g, f):
		return false
	}
	return alike || !f.Counts && !g.Counts && f.id-g.id <= 2
}

func (l *learner) shareLine(f, g *Field) bool {
	return slices.ContainsFunc(l.lineFields[:], func(line lineFields) bool { return slices.Contains(line.head, f) && slices.Contains(line.head, g) })
}

func (l *learner) stateOrder(firm bool, less, more *Field) {
	// A few examples never show whether two single numbers may be equal.
	if firm && less.Repeats == "" && l.holds("%s < %s", less.Name, more.Name) {
		l.state(true, "%s <= %s", less.Name, more.Name)
		firm = false
	}
	if !l.try(firm, "%s < %s", less.Name, more.Name) {
		l.state(firm, "%s <= %s", less.Name, more.Name)
	}
}

// learnParts finds that the numbers after a total on its line are parts of it. A setter shows
// such a limit with an example that uses the total up.
func (l *learner) learnParts(total *Field) {
	var parts []*Field
	for _, f := range l.Fields[total.id+1:] {
		if l.shareLine(total, f) && l.isWhole(f) && l.all[f.id].low.whole >= 0 && !f.Counts {
			parts = append(parts, f)
		}
	}
	sum := strings.ReplaceAll(names(parts), " ", " + ")
	if l.isWhole(total) && len(parts) > 1 && len(parts)+l.all[total.id].tokens > 4 && !l.holds("%s < %s", sum, total.Name) {
		l.try(false, "%s <= %s", sum, total.Name)
	}
}

// learnTwoCells finds that two cells of a grid differ, as a start and a goal mostly must.
func (l *learner) learnTwoCells(last *Field) {
	const coordinates = 4
	if last.id < coordinates || last.Repeats != "" {
		return
	}
	c := l.Fields[last.id+1-coordinates : last.id+1]
	hasGrid := slices.ContainsFunc(l.Fields, func(f *Field) bool { rows, _ := l.sidesOf(f); return rows != nil })
	if hasGrid && every(c, func(f *Field) bool { return f.Repeats == "" && f.Index != nil }) {
		l.try(false, "(%s-%s)^2 + (%s-%s)^2 != 0", c[0].Name, c[2].Name, c[1].Name, c[3].Name)
	}
}

// Evidence is counted in bits: n of them if chance gives the same one time in 2ⁿ.
const (
	someEvidence = 2
	firmEvidence = 9
)

// learnList finds whether the lists of a field are sorted, distinct or permutations.
func (l *learner) learnList(f *Field) {
	v := l.all[f.id]
	if v.most < 2 || f.tag || f.Counts || len(v.seen) == 1 {
		return
	}
	var sorted, distinct float64
	for _, d := range l.docs {
		for _, column := range d.columns(f) {
			different, high := 1, 1.0
			for at, i := range column {
				if at > 0 && d.compare(i, column[at-1]) != 0 {
					different++
				}
				high = max(high, math.Abs(float64(d.Tokens[i].Value)))
			}
			// People write 1 2 3 4 5 whatever the problem allows.
			if !l.many() && every(column, func(i int) bool { return d.Tokens[i].Value == int64(d.Places[i].Item+1) }) {
				continue
			}
			orders, _ := math.Lgamma(float64(different + 1))
			n := float64(len(column))
			sorted, distinct = sorted+orders/math.Ln2, distinct+n*(n-1)/2/high/math.Ln2
		}
	}
	// People list the edges of a graph in order, though they need not.
	inTable := f.Index != nil && slices.ContainsFunc(l.Fields, func(g *Field) bool { return g != f && g.Repeats == f.Repeats && g.Index == f.Index })
	if sorted >= someEvidence && v.longest != 1 && (!inTable || l.many()) {
		firm := (sorted >= firmEvidence || sorted >= 3*someEvidence && f.Index != nil) && (l.many() || !f.inKind())
		if (l.try(firm, "ascending(%s)", f.Name) || l.try(firm, "descending(%s)", f.Name)) && firm && f.Index != nil {
			distinct = firmEvidence // indices in order are a set
		}
	}
	switch {
	case !f.words && v.most > 2 && distinct > 0 && l.try(distinct >= 2*someEvidence, "permutation(%s)", f.Name):
	case (!inTable || l.many()) && l.try(distinct >= firmEvidence, "distinct(%s)", f.Name):
	case f.id > 0 && !f.words && v.tokens >= 4:
		// Points seldom coincide. Whether edges do is a question about the graph.
		if g := l.Fields[f.id-1]; g.Repeats == f.Repeats && l.isWhole(g) && !inTable && l.comparable(f, g) && !l.holds("distinct(%s)", g.Name) {
			l.try(l.many(), "distinct(%s, %s)", g.Name, f.Name)
		}
	}
	if g := l.totalOf(f); g != nil {
		l.state(true, "sum(%s) = %s", f.Name, g.Name)
	}
}

// totalOf returns the number that each list of a field adds up to, if there is one.
func (l *learner) totalOf(f *Field) *Field {
	for _, g := range f.scope {
		if l.isWhole(f) && l.isWhole(g) && g.Repeats != f.Repeats && len(l.all[g.id].seen) > 2 && l.holds("sum(%s) = %s", f.Name, g.Name) {
			return g
		}
	}
	return nil
}

// learnGraphs finds what kind of graph each pair of indices, or each list of pointers, makes.
func (l *learner) learnGraphs() {
	var used []*Field
	for _, f := range l.Fields {
		if f.Index == nil || f.Repeats == f.Index.Repeats || slices.Contains(used, f) || l.all[f.id].tokens < 3 {
			continue
		}
		g, firm := l.partnerOf(f), l.many()
		if g == nil || l.pointsIntoOwnList(f) && !l.holds("connected(%s, %s)", f.Name, g.Name) {
			if l.pointsIntoOwnList(f) && !f.Distinct && l.try(firm || f.count.offset < 0, "tree(%s)", f.Name) {
				l.try(true, "%s <= position(%[1]s)%s", f.Name, linearText("", 1, int(f.Base)-2-f.count.offset))
			}
			continue
		}
		ends := f.Name + ", " + g.Name
		if used = append(used, g); l.try(firm || f.count.offset < 0, "tree(%s)", ends) {
			continue
		}
		if l.all[f.id].tokens >= 5 {
			l.try(firm, "connected(%s)", ends)
		}
		l.try(firm, "simple(%s)", ends)
		if !l.try(firm, "forest(%s)", ends) && !l.holds("%s < %s", f.Name, g.Name) && !l.holds("%s > %s", f.Name, g.Name) {
			l.try(firm, "acyclic(%s)", ends)
		}
	}
}
