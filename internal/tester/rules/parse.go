package rules

import (
	"maps"
	"slices"
	"strings"

	"github.com/contestarchive/contest-archive/internal/text/charset"
)

// maxText is the length of the longest rules, in bytes.
const maxText = 16 << 10

// Parse reads rules in the form that [Rules.String] gives. An error is a [SyntaxError].
func Parse(text string) (r *Rules, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *SyntaxError:
			r, err = nil, failure
		default:
			panic(failure)
		}
	}()
	if len(text) > maxText {
		position{1, 1}.fail("rules may have at most %d KiB", maxText>>10)
	}
	p := &layoutParser{variables: map[string]variable{}}
	for i, line := range strings.Split(charset.UnixLines(text), "\n") {
		if s := newScanner(line, i+1); len(s.symbols) > 0 {
			p.lines = append(p.lines, s)
		}
	}
	blocks := p.blocks(-1)
	if len(blocks) == 0 {
		position{1, 1}.fail("expected the lines of an input, such as n and then a[n]")
	}
	r = newRules(layout{blocks, p.forms})
	for i, f := range r.Fields {
		f.Name = p.names[i]
	}
	if len(p.lines) > 0 {
		where := p.lines[0]
		where.next()
		where.take(":")
		where.expectEnd()
		for _, s := range p.lines[1:] {
			r.add(s.line, r.parseConditions(s))
		}
	}
	r.derive()
	r.checkGraphs()
	return r, nil
}

// A layoutParser reads the lines before "where".
type layoutParser struct {
	lines     []*scanner // those that are left
	forms     []form
	names     []string            // of the fields, in the order of [Rules.makeFields]
	taken     []string            // the same, in the order of the text
	variables map[string]variable // those in scope
}

// blocks reads the lines that are indented more than some.
func (p *layoutParser) blocks(outer int) (blocks []block) {
	for p.indented(outer) {
		s := p.lines[0]
		p.lines = p.lines[1:]
		if s.take("repeat") == "" {
			if len(p.forms) == maxForms {
				s.place().fail("rules may have at most %d kinds of line", maxForms)
			}
			blocks = append(blocks, block{form: len(p.forms)})
			p.forms = append(p.forms, p.form(s))
			s.expectEnd()
			continue
		}
		b := block{count: p.count(s)}
		if s.take("until") != "" && b.count.free {
			b.count.terminated, b.count.terminator = true, s.unquoted()
		}
		s.take(":")
		s.expectEnd()
		outside := maps.Clone(p.variables)
		if b.body = p.blocks(s.indent()); b.body == nil {
			s.place().fail("the lines that repeat must follow, indented")
		}
		blocks, p.variables = append(blocks, b), outside
	}
	return blocks
}

func (p *layoutParser) indented(outer int) bool {
	return len(p.lines) > 0 && p.lines[0].indent() > outer && !strings.EqualFold(p.lines[0].peek(), "where")
}

func (p *layoutParser) form(s *scanner) (f form) {
	if s.take("blank") != "" {
		return f
	}
	if s.take("one") != "" {
		s.expect("of")
		s.take(":")
		return p.tags(s)
	}
	_, isProperty := properties[s.peek()]
	if s.peek() == "maybe" || isProperty && strings.Contains(s.text, "(") || strings.ContainsAny(s.text, "<=>≤≥,") {
		s.place().fail(`a condition must come after a line that says "where:"`)
	}
	for s.peek() != "" {
		place, grouped := s.place(), s.take("(") != ""
		group := []string{p.name(s)}
		for grouped && s.take(")") == "" {
			group = append(group, p.name(s))
		}
		switch p.names = append(p.names, group...); {
		case grouped || s.peek() == "[":
			if f.width > 0 {
				place.fail("a line may have only one list")
			}
			s.expect("[")
			f.width, f.count = len(group), p.count(s)
			s.expect("]")
		case f.width > 0:
			f.tail++
		default:
			p.variables[group[0]] = variable{len(p.forms), f.head}
			f.head++
		}
	}
	return f
}

// tags reads the kinds of line under "one of".
func (p *layoutParser) tags(oneOf *scanner) form {
	f, names := form{tags: map[string]int{}}, map[string][]string{}
	for ; p.indented(oneOf.indent()); p.lines = p.lines[1:] {
		s := p.lines[0]
		place, tag := s.place(), s.unquoted()
		if names[tag] != nil || len(strings.Fields(tag)) != 1 {
			place.fail("each kind of line must start with one word of its own")
		}
		for names[tag] = []string{""}; s.peek() != ""; {
			names[tag] = append(names[tag], p.name(s))
		}
		f.tags[tag] = len(names[tag])
	}
	if len(names) == 0 {
		oneOf.place().fail(`the kinds of line must follow, indented, as in "add" a b`)
	}
	for _, tag := range slices.Sorted(maps.Keys(names)) {
		p.names = append(p.names, names[tag]...)
	}
	return f
}

// name reads the name of a new field.
func (p *layoutParser) name(s *scanner) string {
	if !s.atName() {
		s.expected("a name")
	}
	if slices.Contains(p.taken, s.peek()) {
		s.place().fail("the name %s is taken", s.peek())
	}
	p.taken = append(p.taken, s.peek())
	return s.next()
}

func (p *layoutParser) count(s *scanner) count {
	const most = 1e6
	if slices.Contains([]string{"", ":", "]", "until"}, s.peek()) {
		return count{free: true}
	}
	place := s.place()
	var fields []*Field
	for name := range p.variables {
		fields = append(fields, &Field{Name: name})
	}
	e := exprParser{s, fields}.sum()
	if n, ok := e.fixed(); ok && n.isWhole && 0 < n.whole && n.whole <= most {
		return count{offset: int(n.whole)}
	}
	f, scale, offset, ok := e.linear()
	if !ok {
		place.fail("a count is a number, or a name as in n, n-1 or 2*n")
	}
	return count{by: p.variables[f.Name], scale: scale, offset: offset}
}
