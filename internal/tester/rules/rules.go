package rules

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Rules say what the inputs of a problem look like. They are safe for concurrent use.
type Rules struct {
	Fields    []*Field // in the order of the layout
	Relations []*Relation

	layout
	lineFields [maxForms]lineFields
	conditions []*condition
	lines      []string    // the conditions as they were written
	examples   []*Document // what new inputs may borrow from
}

func newRules(l layout) *Rules {
	r := &Rules{layout: l}
	r.makeFields(l.blocks, &Field{})
	return r
}

// Plain returns the rules that read any input, as lines of tokens.
func Plain() *Rules {
	r := newRules(plainLayout())
	r.Fields[0].Name, r.Fields[0].Alphabet = "a", "abc"
	return r
}

// Borrow lets new inputs be variations on some examples, which keeps even such rules of
// a problem as no condition describes. Call it before the rules are in use.
func (r *Rules) Borrow(examples [][]byte) {
	const most, largest = 40, 4 << 10
	for _, example := range examples {
		if len(example) > largest || len(r.examples) == most {
			continue
		}
		if d := r.Read(example); d != nil {
			r.examples = append(r.examples, d)
			for _, f := range r.Fields {
				f.shown += len(d.byField[f.id])
			}
		}
	}
}

// String returns the rules in the form that [Parse] reads.
func (r *Rules) String() string {
	var text strings.Builder
	r.printBlocks(&text, r.blocks, "")
	if len(r.lines) > 0 {
		text.WriteString("where:\n  " + strings.Join(r.lines, "\n  ") + "\n")
	}
	return text.String()
}

func (r *Rules) printBlocks(text *strings.Builder, blocks []block, indent string) {
	for _, b := range blocks {
		if b.body != nil {
			fmt.Fprintf(text, "%s%s:\n", indent, strings.TrimSpace("repeat "+r.countText(b.count)))
			r.printBlocks(text, b.body, indent+"  ")
			continue
		}
		f, fields := r.forms[b.form], r.lineFields[b.form]
		if f.tags != nil {
			fmt.Fprintf(text, "%sone of:\n", indent)
			for _, tag := range slices.Sorted(maps.Keys(f.tags)) {
				fmt.Fprintf(text, "%s  %s\n", indent, strings.TrimSpace(strconv.Quote(tag)+" "+names(fields.tagged[tag][1:])))
			}
			continue
		}
		line := names(fields.head)
		switch {
		case f.width > 1:
			line += fmt.Sprintf(" (%s)[%s] %s", names(fields.list), r.countText(f.count), names(fields.tail))
		case f.width == 1:
			line += fmt.Sprintf(" %s[%s] %s", names(fields.list), r.countText(f.count), names(fields.tail))
		case f.head == 0:
			line = "blank"
		}
		fmt.Fprintf(text, "%s%s\n", indent, strings.TrimSpace(line))
	}
}

func (r *Rules) countText(n count) string {
	switch {
	case n.terminated:
		return "until " + strconv.Quote(n.terminator)
	case n.free:
		return ""
	case n.fixed():
		return strconv.Itoa(n.offset)
	}
	return linearText(r.fieldOf(n.by).Name, n.scale, n.offset)
}

// linearText writes scale × name + offset.
func linearText(name string, scale, offset int) string {
	if scale != 1 {
		name = fmt.Sprint(scale, "*", name)
	}
	if offset != 0 {
		name += fmt.Sprintf("%+d", offset)
	}
	return name
}

func names(fields []*Field) string {
	all := make([]string, len(fields))
	for i, f := range fields {
		all[i] = f.Name
	}
	return strings.Join(all, " ")
}
