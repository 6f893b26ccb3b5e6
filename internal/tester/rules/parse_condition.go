package rules

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

var comparisons = []string{"<", "<=", "=", "!=", ">=", ">"}

// add takes in the conditions of one line.
func (r *Rules) add(line string, conditions []*condition) {
	r.lines, r.conditions = append(r.lines, strings.TrimSpace(line)), append(r.conditions, conditions...)
}

// parseConditions reads a line, which has a property or a chain of comparisons.
func (r *Rules) parseConditions(s *scanner) (all []*condition) {
	p, maybe := exprParser{s, r.Fields}, s.take("maybe") != ""
	place := s.place()
	if _, ok := properties[s.peek()]; ok {
		c := p.property()
		c.maybe, c.place = maybe, place
		s.expectEnd()
		return []*condition{c}
	}
	for left := p.sum(); len(all) == 0 || s.peek() != ""; {
		operator := s.take(comparisons...)
		if operator == "" {
			s.expected("a comparison such as <=")
		}
		right := p.sum()
		c := &condition{text: left.text + " " + operator + " " + right.text, maybe: maybe, place: place, left: left, right: right, operator: operator}
		if operator[0] == '>' {
			c.left, c.right, c.operator = right, left, "<"+operator[1:]
		}
		c.findFields()
		all, left = append(all, c), right
	}
	return all
}

// findFields works out where a comparison is checked.
func (c *condition) findFields() {
	terms := append(c.left.terms(), c.right.terms()...)
	for _, t := range terms {
		if !slices.Contains(c.fields, t.field) {
			c.fields = append(c.fields, t.field)
		}
		if c.last == nil || t.field.id > c.last.id {
			c.last = t.field
		}
		t.field.words = t.field.words || t.function == "len" || t.function == "count"
	}
	for _, t := range terms {
		c.whole = c.whole || t.field == c.last && measures[t.function]
		if !measures[t.function] && !c.last.sees(t.field) {
			c.place.fail("%s and %s repeat in different ways, so they cannot be compared", t.field.Name, c.last.Name)
		}
	}
}

// checkGraphs refuses a graph whose vertices are not known.
func (r *Rules) checkGraphs() {
	for _, c := range r.conditions {
		for _, f := range c.fields {
			if !properties[c.property].ofGraph {
				break
			}
			if f.Index == nil || f.Index != c.fields[0].Index {
				c.place.fail("say which vertices %s can name, as in 1 <= %[1]s <= n", f.Name)
			}
			if len(c.fields) == 1 && !r.pointsIntoOwnList(f) {
				c.place.fail("%s needs both ends of an edge, or a list with a parent for each vertex", c.property)
			}
		}
	}
}

// An exprParser reads expressions over some fields.
type exprParser struct {
	*scanner
	fields []*Field
}

func (p exprParser) property() *condition {
	first, place := p.at, p.place()
	c := &condition{property: p.next()}
	p.expect("(")
	for p.atName() {
		place, f := p.place(), p.field()
		if c.fields, c.last = append(c.fields, f), f; f.Repeats != c.fields[0].Repeats {
			place.fail("%s and %s must repeat in the same way", c.fields[0].Name, f.Name)
		}
		p.take(",")
	}
	switch kind := properties[c.property]; {
	case len(c.fields) < kind.fewest:
		p.expected("a name")
	case len(c.fields) > kind.most:
		place.fail("%s has too many names", c.property)
	case c.property == "matches":
		place := p.place()
		var err error
		if c.pattern, err = compilePattern(p.quoted()); err != nil {
			place.fail("%v", err)
		}
	}
	p.expect(")")
	if c.text = p.since(first); slices.Contains([]string{"matches", "balanced", "norepeats"}, c.property) {
		c.last.words = true
	}
	return c
}

func (p exprParser) field() *Field {
	i := slices.IndexFunc(p.fields, func(f *Field) bool { return f.Name == p.peek() })
	if !p.atName() {
		p.expected("a name or a number")
	} else if i < 0 {
		p.place().fail("no line above has a value called %s that can be used here%s", p.peek(), p.knownNames())
	}
	p.next()
	return p.fields[i]
}

func (p exprParser) knownNames() string {
	if known := slices.Sorted(slices.Values(strings.Fields(names(p.fields)))); len(known) > 0 {
		return "; the names are " + strings.Join(known, ", ")
	}
	return ""
}

func (p exprParser) sum() *expr     { return p.chain(p.product, "+", "-") }
func (p exprParser) product() *expr { return p.chain(p.signed, "*", "/", "%") }

func (p exprParser) signed() *expr {
	if first := p.at; p.take("-") != "" {
		operand := p.signed()
		return &expr{text: p.since(first), operator: "-", left: &expr{constant: whole(0)}, right: operand}
	}
	return p.chain(p.operand, "^")
}

func (p exprParser) chain(operand func() *expr, operators ...string) *expr {
	first := p.at
	e := operand()
	for operator := p.take(operators...); operator != ""; operator = p.take(operators...) {
		right := operand()
		e = &expr{text: p.since(first), operator: operator, left: e, right: right}
	}
	return e
}

func (p exprParser) operand() *expr {
	first, place, e := p.at, p.place(), &expr{}
	value, err := strconv.ParseFloat(p.peek(), 64)
	switch {
	case p.take("(") != "":
		e = p.sum()
		p.expect(")")
	case err == nil && !p.atName():
		text := p.next()
		if e.constant = (number{real: value}); parseInt(text) != notInt {
			e.constant = whole(parseInt(text))
		} else if value < 9e18 && value == float64(int64(value)) {
			e.constant = whole(int64(value))
		}
	case p.at+1 < len(p.symbols) && p.text[p.symbols[p.at+1][0]] == '(' && p.atName():
		e.function = p.next()
		if _, ok := measures[e.function]; !ok {
			place.fail("%s is unknown; a comparison can use %s, and a line can be one of %s", e.function,
				strings.Join(slices.Sorted(maps.Keys(measures)), ", "), strings.Join(slices.Sorted(maps.Keys(properties)), ", "))
		}
		p.expect("(")
		if e.field = p.field(); e.function == "count" {
			p.expect(",")
			e.mark = p.unquoted()
		}
		p.expect(")")
	default:
		e.field = p.field()
	}
	e.text = p.since(first)
	return e
}
