package rules

import (
	"math/big"
	"slices"
	"strings"
)

// A property is a condition that is written as a function of some fields.
type property struct {
	fewest, most int // fields
	ofToken      func(c *condition, word string) bool
	ofDocument   func(d *Document, fields []*Field) bool
	ofGraph      bool // its fields name vertices
	// droppedAt is near for a property that examples often have by chance.
	droppedAt Reach
	broken    string // what is true of an input that lacks it
}

var properties = map[string]property{
	"matches": {fewest: 1, most: 1, droppedAt: Far, broken: "a word has another form",
		ofToken: func(c *condition, word string) bool { return c.pattern.MatchString(word) }},
	"prime": {fewest: 1, most: 1, droppedAt: Far, broken: "a number is not prime",
		ofToken: func(_ *condition, word string) bool { return big.NewInt(parseInt(word)).ProbablyPrime(0) }},
	"balanced": {fewest: 1, most: 1, droppedAt: Far, broken: "the brackets do not match", ofToken: isBalanced},
	"norepeats": {fewest: 1, most: 1, droppedAt: Far, broken: "a character occurs twice in a word",
		ofToken: func(_ *condition, word string) bool {
			return allDifferent([]rune(word), func(r rune) rune { return r })
		}},

	"distinct":    {fewest: 1, most: maxHead, ofDocument: areDistinct, droppedAt: Near, broken: "two are equal"},
	"ascending":   {fewest: 1, most: 1, ofDocument: isSorted(1), droppedAt: Near, broken: "the list is not in that order"},
	"descending":  {fewest: 1, most: 1, ofDocument: isSorted(-1), droppedAt: Near, broken: "the list is not in that order"},
	"permutation": {fewest: 1, most: 1, ofDocument: isPermutation, droppedAt: Far, broken: "the list is no permutation"},
	"likesample":  {ofDocument: isLikeSample, droppedAt: Unlikely, broken: "no sample has these lengths"},

	"tree":      graphProperty(func(g Graph) bool { return g.isConnected() && g.isForest() }, Far, "the graph is no tree"),
	"connected": graphProperty(Graph.isConnected, Far, "the graph is not connected"),
	"forest":    graphProperty(Graph.isForest, Near, "the graph has a cycle"),
	"acyclic":   graphProperty(Graph.isAcyclic, Near, "the graph has a directed cycle"),
	"simple":    graphProperty(Graph.isSimple, Unlikely, "the graph has a loop or a repeated edge"),
}

func graphProperty(holds func(Graph) bool, droppedAt Reach, broken string) property {
	return property{fewest: 1, most: 2, ofGraph: true, droppedAt: droppedAt, broken: broken, ofDocument: func(d *Document, fields []*Field) bool {
		r := &Relation{To: fields[len(fields)-1]}
		if len(fields) == 2 {
			r.From = fields[0]
		}
		return every(d.Graphs(r), holds)
	}}
}

func isBalanced(_ *condition, word string) bool {
	depth := 0
	for _, c := range word {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth < 0 {
				return false
			}
		}
	}
	return depth == 0
}

// areDistinct reports whether no two rows of a run agree in all the fields.
func areDistinct(d *Document, fields []*Field) bool {
	return every(d.columns(fields[0]), func(column []int) bool {
		return allDifferent(column, func(i int) string {
			row := []string{d.Word(i)}
			for _, f := range fields[1:] {
				row = append(row, d.Word(d.LookUp(f, i)))
			}
			return strings.Join(row, " ")
		})
	})
}

func isSorted(direction int) func(*Document, []*Field) bool {
	return func(d *Document, fields []*Field) bool {
		return every(d.columns(fields[0]), func(column []int) bool {
			return slices.IsSortedFunc(column, func(i, j int) int { return direction * d.compare(i, j) })
		})
	}
}

// isPermutation reports whether each list has the numbers from 1, or from 0, once each.
func isPermutation(d *Document, fields []*Field) bool {
	return areDistinct(d, fields) && every(d.columns(fields[0]), func(column []int) bool {
		first := min(fields[0].Low, 1)
		return every(column, func(i int) bool { return first <= d.Tokens[i].Value && d.Tokens[i].Value < first+int64(len(column)) })
	})
}

// isLikeSample reports whether an example has lines of the same lengths, and the same
// numbers where one might be a count.
func isLikeSample(d *Document, _ []*Field) bool {
	return len(d.Rules.examples) == 0 || slices.ContainsFunc(d.Rules.examples, func(example *Document) bool {
		if len(example.Tokens) != len(d.Tokens) {
			return false
		}
		for i, p := range d.Places {
			q := example.Places[i]
			if p.Field != q.Field || p.Item != q.Item || d.Rules.mayCount(p.Field) && d.Word(i) != example.Word(i) {
				return false
			}
		}
		return true
	})
}

// mayCount reports whether the field is a count, or a number ahead of a repeat that has none.
func (r *Rules) mayCount(f *Field) bool {
	return f.Counts || !f.words && slices.ContainsFunc(r.Fields, func(g *Field) bool {
		return g.count.free && !g.count.terminated && slices.Contains(g.scope, f) && strings.HasPrefix(g.Repeats, f.Repeats) && g.Repeats != f.Repeats
	})
}

func allDifferent[T any, K comparable](items []T, key func(T) K) bool {
	seen := map[K]bool{}
	return every(items, func(item T) bool {
		n := len(seen)
		seen[key(item)] = true
		return len(seen) > n
	})
}
