package shrink

import (
	"cmp"
	"slices"
	"strings"
)

// A rule is something that every example keeps to.
type rule func(*document) bool

// adopt keeps a rule, and reports true, if every example keeps to it.
func (s *Shape) adopt(docs []*document, r rule) bool {
	holds := every(docs, r)
	if holds {
		s.rules = append(s.rules, r)
	}
	return holds
}

// forTokens returns the rule that something holds for all of a field's tokens.
func forTokens(f *field, holds func(*document, int) bool) rule {
	return func(d *document) bool { return f.always([]*document{d}, holds) }
}

// compare orders two tokens as numbers if both are, and otherwise as words.
func (d *document) compare(i, j int) int {
	if d.isNumber(i) && d.isNumber(j) {
		return cmp.Compare(d.tokens[i].value, d.tokens[j].value)
	}
	return strings.Compare(d.word(i), d.word(j))
}

// learnOrder finds whether each list of the field is sorted or distinct.
func (s *Shape) learnOrder(docs []*document, f *field) {
	if f.values.most < 3 || f.values.decimals > 0 {
		return
	}
	forColumns := func(holds func(*document, []int) bool) bool {
		return s.adopt(docs, func(d *document) bool {
			return every(d.columns(f), func(column []int) bool { return holds(d, column) })
		})
	}
	f.ascending = forColumns(func(d *document, column []int) bool { return slices.IsSortedFunc(column, d.compare) })
	f.descending = forColumns(func(d *document, column []int) bool {
		return slices.IsSortedFunc(column, func(i, j int) int { return d.compare(j, i) })
	})
	f.distinct = forColumns(func(d *document, column []int) bool { return allDifferent(column, d.word) })
}

func allDifferent[T any, K comparable](items []T, key func(T) K) bool {
	seen := map[K]bool{}
	return every(items, func(item T) bool {
		n := len(seen)
		seen[key(item)] = true
		return len(seen) > n
	})
}

// learnLimits makes rules of the field's length and bounds.
func (s *Shape) learnLimits(docs []*document, f *field) {
	if f.length != nil {
		s.adopt(docs, forTokens(f, f.hasLength))
	}
	for _, bound := range f.bounds {
		if !s.adopt(docs, forTokens(f, atMost(bound, -1))) {
			s.adopt(docs, forTokens(f, atMost(bound, 0)))
		}
	}
}

// learnMarks finds the characters that every example has exactly once in the
// field, such as the start and the goal of a maze.
func (s *Shape) learnMarks(docs []*document, f *field) {
	for _, mark := range f.values.alphabet() {
		if f.values.letters[mark] != len(docs) {
			continue
		}
		s.adopt(docs, func(d *document) bool {
			n := 0
			for _, i := range d.byField[f.id] {
				n += strings.Count(d.word(i), string(mark))
			}
			return n == 1
		})
	}
}

// learnPair finds how two columns of one table compare, row by row.
func (s *Shape) learnPair(docs []*document, f, g *field) {
	if !f.values.onlyNumbers() || !g.values.onlyNumbers() {
		return
	}
	s.adopt(docs, forRows(f, g, func(order int) bool { return order <= 0 }))
	s.adopt(docs, forRows(f, g, func(order int) bool { return order >= 0 }))
	if f.repeats == "" {
		return // a few examples never show whether two single numbers may be equal
	}
	s.adopt(docs, forRows(f, g, func(order int) bool { return order != 0 }))
	if g.id == f.id+1 && !f.distinct && !g.distinct {
		s.adopt(docs, distinctRows(f, g))
	}
}

func forRows(f, g *field, allowed func(order int) bool) rule {
	return func(d *document) bool {
		for row, i := range d.byField[f.id] {
			if !allowed(d.compare(i, d.byField[g.id][row])) {
				return false
			}
		}
		return true
	}
}

// distinctRows is the rule that no pair occurs twice in a run, as with points.
func distinctRows(f, g *field) rule {
	return func(d *document) bool {
		row := 0
		return every(d.columns(f), func(column []int) bool {
			return allDifferent(column, func(i int) [2]int64 {
				row++
				return [2]int64{d.tokens[i].value, d.tokens[d.byField[g.id][row-1]].value}
			})
		})
	}
}
