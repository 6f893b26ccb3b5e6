package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Field is one place in a layout, such as "the second token of each of the m lines".
// Apart from its name and its place, it sums up the conditions on it (see derive.go).
type Field struct {
	Name string
	// Repeats describes the repeats around it. Fields that agree in this are
	// columns of one table, with a token each in every row.
	Repeats string
	// Counts is true of the count of some lines, tokens or characters, and of the
	// first token of a line that decides what follows.
	Counts bool

	// Of numbers.
	Low      int64    // the least, rounded up
	Decimals int      // the fewest places after the point
	Bounds   []*Field // earlier numbers that it never exceeds
	Index    *Field   // the bound, if any, whose items it names
	Base     int64    // the number of the first item; anything lower means "none"
	Distinct bool     // within each run

	// Of words. One has Scale × Length + Extra characters, if Length is set.
	Length       *Field
	Scale, Extra int
	Shortest     int
	Alphabet     string   // the ASCII characters that it may have, in order
	Choices      []string // all that it may be, if it is one of a few keywords

	id             int
	scope          []*Field // the single tokens that come before it
	count          count    // of the innermost repeat around it
	tag            bool
	shown          int // tokens in the examples that are borrowed
	words          bool
	countsVertices bool
	pattern        *pattern
	conditions     []*condition // those that name it
}

// lineFields holds the fields of a form.
type lineFields struct {
	head, list, tail []*Field
	tagged           map[string][]*Field
}

// makeFields creates the fields of the blocks, each in the place of like.
func (r *Rules) makeFields(blocks []block, like *Field) {
	add := func(n int, like *Field) []*Field {
		for range n {
			r.Fields = append(r.Fields, &Field{id: len(r.Fields), scope: like.scope, Repeats: like.Repeats, count: like.count})
		}
		return slices.Clip(r.Fields[len(r.Fields)-n:])
	}
	for _, b := range blocks {
		if b.body != nil {
			r.makeFields(b.body, r.within(like, b.count))
			continue
		}
		f, fields := r.forms[b.form], &r.lineFields[b.form]
		fields.tagged = map[string][]*Field{}
		for _, tag := range slices.Sorted(maps.Keys(f.tags)) {
			line := add(f.tags[tag], &Field{scope: like.scope, Repeats: fmt.Sprint(like.Repeats, "/tag ", b.form, tag)})
			line[0].Counts, line[0].tag, fields.tagged[tag] = true, true, line
		}
		for range f.head {
			single := add(1, like)
			fields.head, like.scope = append(fields.head, single...), slices.Concat(like.scope, single)
		}
		if f.width > 0 {
			fields.list = add(f.width, r.within(like, f.count))
			fields.tail = add(f.tail, like)
		}
	}
}

// within returns the place inside a repeat, and marks the variable that counts it.
func (r *Rules) within(outer *Field, n count) *Field {
	repeat := fmt.Sprint("/at ", len(r.Fields))
	if n.scale > 0 {
		f := r.fieldOf(n.by)
		f.Counts, repeat = true, fmt.Sprint(f.repeatName(), n.scale, n.offset)
	}
	return &Field{scope: outer.scope, Repeats: outer.Repeats + repeat, count: n}
}

// inKind reports whether the field is in one of several kinds of line.
func (f *Field) inKind() bool { return strings.Contains(f.Repeats, "/tag") }

// repeatName is how the description of a repeat starts, if the field counts it.
func (f *Field) repeatName() string { return fmt.Sprintf("/field %d ", f.id) }

func (r *Rules) fieldOf(v variable) *Field { return r.lineFields[v.form].head[v.position] }

// sees reports whether each token of the field has one token of an earlier field to go with it.
func (f *Field) sees(earlier *Field) bool {
	return earlier.Repeats == f.Repeats || slices.Contains(f.scope, earlier)
}

// pointsIntoOwnList reports whether the field is an index with an entry for each item
// that it can name, or for all but the first, as in a list of parents.
func (r *Rules) pointsIntoOwnList(f *Field) bool {
	return f.Index != nil && f.count.scale == 1 && (f.count.offset == 0 || f.count.offset == -1) && r.fieldOf(f.count.by) == f.Index
}
