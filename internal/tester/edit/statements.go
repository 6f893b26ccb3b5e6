package edit

import (
	"slices"
	"strings"
)

var aroundCondition = slices.Concat(connectives, assignments, []string{"if", "elif", "while", "else", "return", "for", "\n", ";", ":", "?", ","})

// editCondition negates the condition that follows a token, or drops one side of a connective.
func (m *maker) editCondition(i int) {
	t := m.at(i)
	switch {
	case t.is("not", "!") && m.at(i+1).class != ignored:
		m.add(negate, splice{t.start, m.at(i + 1).start, ""})
	case t.is("in") && !m.at(m.until(i-1, -1, aroundCondition...)).is("for") && !m.at(i-1).is("not") && !m.at(i-2).is(","):
		m.replace(negate, i, i, "not in")
	case t.is(connectives...):
		first, last := m.until(i-1, -1, aroundCondition...)+1, m.until(i+1, 1, aroundCondition...)-1
		if first < i && i < last {
			m.add(dropCondition, splice{m.at(first).start, m.at(i + 1).start, ""})
			m.add(dropCondition, splice{m.at(i - 1).end, m.at(last).end, ""})
		}
	}
	not := "!"
	if m.language == python {
		not = "not "
	}
	opens := t.is(connectives...) || m.language == python && t.is("if", "elif", "while") || t.is("(") && m.at(i-1).is("if", "while")
	if last := m.operandEnd(i + 1); opens && last > i && !m.at(i+1).is("!") && m.at(last+1).is(")", ":", "else", "and", "or", "&&", "||") {
		m.replace(negate, i+1, last, not+m.span(i+1, last))
	}
}

// editStatement drops or moves the simple statement that starts at a token, if one does.
func (m *maker) editStatement(first int) {
	t := m.at(first)
	if m.language == python && (first > 0 && !m.at(first-1).is("\n") || t.is("\n")) || m.language != python && !m.at(first-1).is(";", "{", "}") {
		return
	}
	last := m.until(first, 1, "\n", ";", "{")
	if m.language == python {
		last = m.until(first, 1, "\n") - 1
	} else if !m.at(last).is(";") || !m.at(t.parent).is("{") || t.class == typeName || m.at(first+1).class == word && t.class == word {
		return
	}
	if last < first || m.at(last).is(":") || t.class == quoted || reading.MatchString(m.span(first, last)) {
		return
	}
	k := dropStatement
	if m.prints(first) {
		k = dropPrint
	}
	line := m.lineAt(t.start)
	text, start := m.lines[line-1], m.lineStarts[line-1]
	if strings.TrimSpace(text) == m.span(first, last) {
		m.add(k, splice{start, start + len(text), ""})
	} else {
		m.replace(k, first, last, "")
	}
	if m.language == python {
		m.reindent(first, last)
	}
}

// reindent moves a Python statement out of the block that it ends, or into the one that it follows.
func (m *maker) reindent(first, last int) {
	indent := func(i int) string {
		if m.at(i).class == ignored {
			return ""
		}
		return strings.TrimSuffix(m.lineOf(i), strings.TrimLeft(m.lineOf(i), " \t"))
	}
	next := last + 1
	for m.at(next).is("\n") {
		next++
	}
	own, start := indent(first), m.at(first).start
	// The blocks that are open above it are those whose indentation no later line undercuts.
	const farthest = 500
	least := 1 << 30
	for i := first - 1; i >= max(first-farthest, 0) && least > 0; i-- {
		if i > 0 && !m.at(i-1).is("\n") || m.at(i).is("\n") || len(indent(i)) >= least {
			continue
		}
		if least = len(indent(i)); least >= len(indent(next)) && start >= len(own) {
			m.add(indentation, splice{start - len(own), start, indent(i)})
		}
	}
}
