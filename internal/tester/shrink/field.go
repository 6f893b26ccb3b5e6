package shrink

import (
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"
)

// A field is one place in a layout, with what the examples show of its tokens.
type field struct {
	id    int
	scope []*field // the single tokens that come before it
	// repeats describes the repeats around it. Fields that agree in this are
	// columns of one table, with a token each in every row.
	repeats string

	counts     bool // it is the count of some lines, tokens or characters
	digitWords bool // its digits are words, such as the rows of a grid
	values     values

	// A word has scale × length + extra characters, if length is set.
	length       *field
	scale, extra int

	bounds []*field // numbers in scope that it never exceeds
	index  *field   // the bound, if any, whose items it names
	base   int64    // the number of the first item; anything lower means "none"

	ascending, descending, distinct bool // within each run
}

// lineFields holds the fields of a form.
type lineFields struct {
	head, list, tail []*field
	tagged           map[string][]*field
}

// makeFields creates the fields of the blocks.
func (s *Shape) makeFields(blocks []block, scope []*field, repeats string) {
	for _, b := range blocks {
		if b.body != nil {
			s.makeFields(b.body, scope, repeats+s.useCount(b.count))
			continue
		}
		add := func(n int, repeats string) []*field {
			for range n {
				s.fields = append(s.fields, &field{id: len(s.fields), scope: scope, repeats: repeats})
			}
			return slices.Clip(s.fields[len(s.fields)-n:])
		}
		f, fields := s.forms[b.form], &s.lineFields[b.form]
		fields.tagged = map[string][]*field{}
		for _, tag := range slices.Sorted(maps.Keys(f.tags)) {
			fields.tagged[tag] = add(f.tags[tag], fmt.Sprint(repeats, "/tag ", b.form, tag))
			fields.tagged[tag][0].counts = true // it must stay as it is, like a count
		}
		for range f.head {
			single := add(1, repeats)
			fields.head = append(fields.head, single...)
			scope = slices.Concat(scope, single)
		}
		if f.width > 0 {
			fields.list = add(f.width, repeats+s.useCount(f.count))
			fields.tail = add(f.tail, repeats)
		}
	}
}

// useCount marks the variable of a count, and describes the count.
func (s *Shape) useCount(c count) string {
	if c.free {
		return fmt.Sprint("/free ", len(s.fields))
	}
	f := s.fieldOf(c.by)
	f.counts = true
	return fmt.Sprint(f.repeatName(), c.offset)
}

// repeatName is how the description of a repeat starts, if the field counts it.
func (f *field) repeatName() string { return fmt.Sprintf("/field %d ", f.id) }

func (s *Shape) fieldOf(v variable) *field { return s.lineFields[v.form].head[v.position] }

// always reports whether something holds for all of a field's tokens.
func (f *field) always(docs []*document, holds func(d *document, i int) bool) bool {
	return every(docs, func(d *document) bool {
		return every(d.byField[f.id], func(i int) bool { return holds(d, i) })
	})
}

// learnLength looks for a number that gives the length of the field's tokens.
func (f *field) learnLength(docs []*document) {
	// Short tokens have the length of some small number by chance.
	const telling = 3
	if f.counts || f.always(docs, func(d *document, i int) bool { return len(d.word(i)) < telling }) {
		return
	}
	for _, form := range [][2]int{{1, 0}, {1, -1}, {1, 1}, {2, 0}, {2, -1}, {2, 1}} {
		f.scale, f.extra = form[0], form[1]
		for _, f.length = range f.scope {
			if f.always(docs, f.hasLength) && (f.scale == 1 && f.extra == 0 || f.length.values.low < f.length.values.high) {
				f.length.counts, f.digitWords = true, true
				return
			}
		}
	}
	f.length = nil
}

func (f *field) hasLength(d *document, i int) bool {
	n := d.tokens[d.lookUp(f.length, i)]
	return n.isInt && int64(utf8.RuneCountInString(d.word(i))) == int64(f.scale)*n.value+int64(f.extra)
}
