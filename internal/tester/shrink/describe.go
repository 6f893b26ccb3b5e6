package shrink

import (
	"fmt"
	"strings"
)

// String describes the shape in one line, such as
//
//	a b; b × (c:1..a d:1..a e) [c d: connected graph]
//
// for a header, and then b lines that each hold two vertices and a weight.
// Semicolons separate lines, and w{a} is a word of a characters.
func (s *Shape) String() string {
	var description strings.Builder
	description.WriteString(s.describeBlocks(s.blocks))
	for _, r := range s.relations {
		kind := "graph"
		switch {
		case r.connected && r.forest:
			kind = "tree"
		case r.forest:
			kind = "forest"
		case r.from == nil && r.to.distinct:
			kind = "permutation"
		case r.connected:
			kind = "connected graph"
		}
		names := r.to.name()
		if r.from != nil {
			names = r.from.name() + " " + names
		}
		fmt.Fprintf(&description, " [%s: %s]", names, kind)
	}
	return description.String()
}

func (s *Shape) describeBlocks(blocks []block) string {
	var parts []string
	for _, b := range blocks {
		if b.body != nil {
			parts = append(parts, fmt.Sprintf("%s × (%s)", s.describeCount(b.count), s.describeBlocks(b.body)))
			continue
		}
		f, fields := s.forms[b.form], s.lineFields[b.form]
		line := describeFields(fields.head)
		if f.tags != nil {
			line = fmt.Sprintf("one of %d commands", len(f.tags))
		} else if f.width > 0 {
			line += fmt.Sprintf(" %s × [%s] %s", s.describeCount(f.count), describeFields(fields.list), describeFields(fields.tail))
		}
		parts = append(parts, strings.TrimSpace(line))
	}
	return strings.Join(parts, "; ")
}

func (s *Shape) describeCount(c count) string {
	switch {
	case c.terminated:
		return fmt.Sprintf("until %q", c.terminator)
	case c.free:
		return "any"
	}
	return s.fieldOf(c.by).name() + describeOffset(c.offset)
}

func describeOffset(n int) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("%+d", n)
}

func describeFields(fields []*field) string {
	var parts []string
	for _, f := range fields {
		part := f.name()
		if f.length != nil {
			part += "{" + strings.Repeat("2", f.scale-1) + f.length.name() + describeOffset(f.extra) + "}"
		} else if f.index != nil {
			part += fmt.Sprintf(":%d..%s%s", f.base, f.index.name(), describeOffset(int(f.base)-1))
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, " ")
}

func (f *field) name() string { return string(rune('a'+f.id%26)) + strings.Repeat("'", f.id/26) }
