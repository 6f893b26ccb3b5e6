package rules

import (
	"slices"
	"strings"
)

// withKinds returns the layout with a line split into kinds by its first token, as the
// queries "1 i x" and "2 l r" need, and false if there is no such line. Kinds that differ
// in length are found with the layout.
func (l *learner) withKinds() (layout, bool) {
	for id, line := range l.lineFields[:len(l.forms)] {
		if len(line.head) < 3 || line.list != nil || !l.namesKinds(line.head[0]) || !l.kindsDiffer(line.head) {
			continue
		}
		split := layout{l.blocks, slices.Clone(l.forms)}
		split.forms[id] = form{tags: map[string]int{}}
		for _, tag := range l.all[line.head[0].id].seen {
			split.forms[id].tags[tag] = len(line.head)
		}
		return split, !slices.ContainsFunc(line.head, func(f *Field) bool { return f.Counts })
	}
	return layout{}, false
}

// namesKinds reports whether the first field of a row has a few keywords or small numbers
// that keep coming back. The first ends of a small graph's edges do too, but mostly in order.
func (l *learner) namesKinds(f *Field) bool {
	const mostKinds = 4
	v := l.all[f.id]
	kinds := len(v.seen)
	if f.Repeats == "" || kinds < 2 || kinds > mostKinds || v.tokens < 2*kinds || len(l.public[f.id].seen) < kinds {
		return false
	}
	return f.words || l.isWhole(f) && f.count.offset == 0 && v.low.whole >= 0 && v.low.whole <= 1 && v.high.whole-v.low.whole < int64(kinds) &&
		!l.holds("ascending(%s)", f.Name) && !l.mayBeVertex(f)
}

// mayBeVertex reports whether a field comes near to an earlier number other than its own count.
func (l *learner) mayBeVertex(f *Field) bool {
	return slices.ContainsFunc(f.scope, func(g *Field) bool {
		return !strings.Contains(f.Repeats, g.repeatName()) && l.reach(f, g) > 0 && l.all[g.id].high.whole <= l.all[f.id].high.whole+1
	})
}

// kindsDiffer reports whether one kind of row keeps to an order or a bound that the rows as a whole do not.
func (l *learner) kindsDiffer(row []*Field) bool {
	for at, f := range row[1:] {
		for _, bound := range slices.Concat(row[0].scope, row[at+2:]) {
			if !l.isWhole(f) || !l.isWhole(bound) {
				continue
			}
			rows, broken := map[string]int{}, map[string]bool{}
			l.always(f, func(d *Document, i int) bool {
				tag := d.Word(d.LookUp(row[0], i))
				rows[tag]++
				broken[tag] = broken[tag] || d.compare(i, d.LookUp(bound, i)) > 0
				return true
			})
			var kept, lost bool
			for tag, n := range rows {
				kept, lost = kept || n > 1 && !broken[tag], lost || broken[tag]
			}
			if kept && lost {
				return true
			}
		}
	}
	return false
}
