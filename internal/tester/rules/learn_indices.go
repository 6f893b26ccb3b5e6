package rules

import (
	"math"
	"slices"
	"strings"
)

// minReach is how near its bound a field must come, on average, to be taken
// for an index. Colours from 1 to 3 are at most n too, but stay far below it.
const minReach = 0.4

// findIndices returns, for each field that names things, the number that counts them.
func (l *learner) findIndices() map[*Field]*Field {
	indices := map[*Field]*Field{}
	for _, f := range l.Fields {
		tightest := minReach
		for _, bound := range f.scope {
			if reach := l.reach(f, bound); reach > tightest && !l.isKind(f, bound) {
				indices[f], tightest = bound, reach
			}
		}
	}
	// The two ends of an edge name the same things, though one may happen to stay low.
	for _, f := range l.Fields[min(1, len(l.Fields)):] {
		for _, pair := range [][2]*Field{{l.Fields[f.id-1], f}, {f, l.Fields[f.id-1]}} {
			g, index := pair[0], indices[pair[1]]
			if own := indices[g]; index == nil || g.Repeats != pair[1].Repeats || g.Repeats == "" || !slices.Contains(g.scope, index) || l.reach(g, index) == 0 {
				continue
			} else if own == nil && l.holds("%s < %s", g.Name, pair[1].Name) || own != nil && strings.Contains(g.Repeats, own.repeatName()) {
				indices[g] = index
			}
		}
	}
	l.findCells(indices)
	return indices
}

// findCells takes two numbers in a row for a cell of a grid, if both fit and one is an index of it.
func (l *learner) findCells(indices map[*Field]*Field) {
	for _, grid := range l.Fields {
		rows, columns := l.sidesOf(grid)
		for i := 1; columns != nil && i < len(l.Fields); i++ {
			row, column := l.Fields[i-1], l.Fields[i]
			isSide := func(f *Field) bool { return f == rows || f == columns }
			if row.Repeats == column.Repeats && slices.Contains(row.scope, rows) && slices.Contains(row.scope, columns) && !l.isKind(row, rows) &&
				(isSide(indices[row]) || isSide(indices[column])) && l.reach(row, rows) > 0 && l.reach(column, columns) > 0 {
				indices[row], indices[column] = rows, columns
				i++
			}
		}
	}
}

// sidesOf returns the numbers that count a field's rows and columns, if it is a grid.
func (l *learner) sidesOf(f *Field) (rows, columns *Field) {
	for _, g := range f.scope {
		for _, h := range f.scope {
			if _, inner, ok := strings.Cut(f.Repeats, g.repeatName()); ok && g.Repeats == h.Repeats && (f.Length == h || strings.Contains(inner, h.repeatName())) {
				return g, h
			}
		}
	}
	return nil, nil
}

// learnPossibleIndex guesses that a list stays within a count that it does not come near
// enough to be taken for an index, as colours from 1 to n often do not.
func (l *learner) learnPossibleIndex(f *Field) {
	if l.many() || f.Index != nil || f.Repeats == "" || l.all[f.id].high.whole <= 3 {
		return
	}
	for _, g := range f.scope {
		if g.Counts && g.Repeats != f.Repeats && (g.id > 0 || !l.countsCases(g)) && l.reach(f, g) > minReach/2 {
			l.state(false, "%s <= %s", f.Name, g.Name)
			return
		}
	}
}

// isKind reports whether the field has a few small values, however large the bound.
func (l *learner) isKind(f, bound *Field) bool {
	high := l.all[f.id].high.whole
	return f.Repeats != "" && high <= 4 && l.all[bound.id].high.whole >= min(high+3, 6) || len(l.all[f.id].seen) == 1 && l.all[f.id].tokens > 1
}

func (l *learner) isWhole(f *Field) bool {
	return !f.words && !f.tag && l.all[f.id].tokens > 0 && l.all[f.id].mostPlaces == 0
}

// reach is the largest value of the field as a share of its bound, averaged over the
// examples, or 0 if the field cannot be an index. Large examples weigh more.
func (l *learner) reach(f, bound *Field) float64 {
	// In a row such as "left right", neither counts the other.
	sameRow := f.Repeats == bound.Repeats && !bound.Counts
	// Nor does a row's own length bound the items that it lists.
	ownLength := bound.Repeats != "" && slices.ContainsFunc(l.lineFields[:], func(line lineFields) bool {
		return slices.Contains(line.head, bound) && slices.Contains(line.list, f)
	})
	if f.Counts || sameRow || ownLength || !l.isWhole(f) || !l.isWhole(bound) || l.all[f.id].low.whole < -min(l.all[bound.id].high.whole/5, 1) || !l.holds("%s <= %s", f.Name, bound.Name) {
		return 0
	}
	var sum, weights float64
	for _, d := range l.docs {
		var share, weight float64
		for _, i := range d.byField[f.id] {
			if n := float64(d.Tokens[d.LookUp(bound, i)].Value); n > 1 {
				share, weight = max(share, float64(d.Tokens[i].Value)/n), max(weight, n)
			}
		}
		weight = math.Log1p(weight)
		sum, weights = sum+share*weight, weights+weight
	}
	// In "n m" and m edges, the ends are more likely vertices than edges.
	if strings.Contains(f.Repeats, bound.repeatName()) {
		sum *= 0.7
	}
	return sum / max(weights, 1)
}

// countsFromZero reports whether an index numbers its things from 0. One that shows
// neither 0 nor n follows the others of its kind.
func (l *learner) countsFromZero(f *Field, indices map[*Field]*Field) bool {
	below := func(g *Field) bool { return l.holds("%s < %s", g.Name, indices[f].Name) }
	return below(f) && slices.ContainsFunc(l.Fields, func(g *Field) bool {
		return indices[g] == indices[f] && l.all[g.id].low.whole <= 0 && (g == f || g.Repeats != "") && below(g) && !l.zeroMarksRoot(g)
	})
}

// zeroMarksRoot reports whether the field looks like a list of parents that
// count from 1, with a 0 for the root.
func (l *learner) zeroMarksRoot(f *Field) bool {
	return f.count.scale == 1 && f.count.offset == 0 && !l.holds("distinct(%s)", f.Name) && every(l.docs, func(d *Document) bool {
		return every(d.columns(f), func(column []int) bool {
			return len(slices.DeleteFunc(slices.Clone(column), func(i int) bool { return d.Tokens[i].Value > 0 })) == 1
		})
	})
}
