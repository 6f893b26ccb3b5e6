package edit

import (
	"regexp"
	"slices"
	"strings"
)

// editExpression edits the arithmetic expression that starts at a token, if one does.
func (m *maker) editExpression(first int) {
	operands := m.operands(first)
	if operands == nil || m.at(first).class == quoted {
		return
	}
	last := operands[len(operands)-1].last
	text := m.span(first, last)
	m.editOperands(operands)
	m.swapArguments(first, last)
	if usualModulus.MatchString(text) {
		m.replace(otherModulus, first, last, moduli[0])
	}
	if m.at(first).is("[") || first == last && m.at(first).class == number || reading.MatchString(text) && !strings.Contains(text, "nt(") {
		return
	}

	whole := text // as one operand
	if len(operands) > 1 {
		whole = "(" + text + ")"
	}
	before, printed := m.at(first-1), m.prints(first) && (printing.MatchString(m.callOf(first)) || m.at(first-1).is("<<"))
	// An expression that ends in a number which is added has its edits there.
	if m.at(last).class != number || !m.at(last-1).is("+", "-") {
		k := plusOne
		if printed || m.callOf(first) == "range" {
			k = boundPlusOne
		}
		m.replace(k, first, last, text+m.spaced(first, "+")+"1")
		m.replace(minusOne, first, last, text+m.spaced(first, "-")+"1")
	}
	if printed || before.is("return") || before.is(assignments...) {
		for _, modulus := range m.moduliAt(first) {
			m.replace(takeModulus, first, last, whole+m.spaced(first, "%")+modulus)
			if m.language != python && m.at(last-1).is("%") {
				m.replace(takeModulus, first, last, "("+text+" + "+modulus+") % "+modulus)
			}
		}
	}
	if printed || before.is("return", "=", "+=") || before.is(comparisons...) || m.callOf(first) == "range" {
		m.replace(scaled, first, last, "2"+m.spaced(first, "*")+whole)
		m.replace(wrapped, first, last, m.call("abs", text))
		m.replace(wrapped, first, last, m.call("max", "0, "+text))
	}
	if target := m.until(first-2, -1, "\n", ";", ":", "}", "else") + 1; before.is("=") && target < first-1 && m.operandEnd(target) == first-2 && !m.declares(target) {
		m.replace(keepBest, first, last, m.call("max", m.span(target, first-2)+", "+text))
		m.replace(keepBest, first, last, m.call("min", m.span(target, first-2)+", "+text))
	}
	switch {
	case printed && m.language == python:
		for _, other := range []string{"*" + text, "int(" + text + ")", "sorted(" + text + ")", `"".join(` + text + ")"} {
			m.replace(wrapPrinted, first, last, other)
		}
	case printed && (strings.Contains(text, "pow(") || strings.Contains(text, "Math.")):
		m.replace(wrapPrinted, first, last, "("+m.wideType()+") "+whole)
	case before.is("in"):
		m.replace(wrapped, first, last, "sorted("+text+")")
		m.replace(wrapped, first, last, "reversed("+text+")")
	}
}

var (
	usualModulus = regexp.MustCompile(`\A(10 *\*\* *9|1e9) *\+ *7\z`)
	reading      = regexp.MustCompile(`\b(input|readline|split|next|nextLine|readLine)\(|System\.in`)
)

// call returns a call of a function from the language's library of mathematics.
func (s *Source) call(function, arguments string) string {
	if s.language == java {
		function = "Math." + function
	}
	return function + "(" + arguments + ")"
}

// moduliAt returns the variables that a token can use and that look like a modulus.
func (s *Source) moduliAt(i int) (names []string) {
	for _, v := range s.variables {
		divides := slices.ContainsFunc(v.uses, func(use int) bool { return s.at(use-1).is("%", "%=") })
		if v.first < i && i <= v.last && v.shape == "" && (divides || strings.EqualFold(v.name, "mod")) {
			names = append(names, v.name)
		}
	}
	for _, modulus := range moduli {
		if len(names) == 0 && strings.Contains(s.text, modulus) {
			names = append(names, modulus)
		}
	}
	return names[:min(len(names), 3)]
}

// editOperands drops an operand, turns a difference round, or puts a number in an operand's place.
func (m *maker) editOperands(operands []operand) {
	for i, o := range operands {
		if m.at(o.first).class == word {
			m.replace(nameToNumber, o.first, o.last, "0")
			m.replace(nameToNumber, o.first, o.last, "1")
		}
		if m.at(o.first).is("-") {
			m.replace(dropOperand, o.first, o.first, "")
		}
		if m.at(o.first).is("(") && m.at(o.first).partner == o.last && len(operands) > 1 && o.last > o.first+2 {
			m.replace(dropOperand, o.first, o.last, m.span(o.first+1, o.last-1))
		}
		if i == 0 {
			continue
		}
		previous, operator, k := operands[i-1], m.at(o.first-1), dropOperand
		if m.span(o.first, o.last) == "1" && operator.is("+", "-") {
			k = dropOne
		}
		m.add(k, splice{m.at(previous.last).end, m.at(o.last).end, ""})
		if operator.is("-", "/", "//", "%") {
			m.swap(previous, o)
		}
		if operator.is("*", "/", "//", "%") && i > 1 && m.at(previous.first-1).is("+", "-") { // the sum may lack its brackets
			m.replace(swapOperands, operands[0].first, previous.last, "("+m.span(operands[0].first, previous.last)+")")
		}
	}
}

// swapArguments exchanges an expression with the next in its list.
func (m *maker) swapArguments(first, last int) {
	next := m.operands(last + 2)
	if !m.at(last+1).is(",") || next == nil || m.callOf(first) == "map" {
		return
	}
	if m.callOf(first) != "range" {
		m.swap(operand{first, last}, operand{last + 2, next[len(next)-1].last})
	} else if m.at(first - 1).is("(") {
		m.add(dropOne, splice{m.at(first).start, m.at(last + 2).start, ""})
	}
}

func (m *maker) swap(a, b operand) {
	m.add(swapOperands,
		splice{m.at(a.first).start, m.at(a.last).end, m.span(b.first, b.last)},
		splice{m.at(b.first).start, m.at(b.last).end, m.span(a.first, a.last)})
}
