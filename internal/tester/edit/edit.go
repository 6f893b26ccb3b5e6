// Package edit makes the small changes to a source that most often mend a wrong program:
// another comparison, a bound off by one, a neighbouring variable, a wider type.
//
// It runs nothing, and knows a language only by its tokens and brackets. So most of its
// edits are wrong and some do not compile: the caller tries them, likeliest first.
package edit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Change replaces one line. An empty After leaves the line blank, so no line ever moves.
type Change struct {
	Line   int    `json:"line"` // from 1
	Before string `json:"before"`
	After  string `json:"after"`
}

// An Edit is changes that belong together, in the order of their lines. Most have one.
type Edit struct {
	Changes []Change
	score   float64
}

// Hints are what a failure says about the edit that is needed. Any part may be empty.
type Hints struct {
	Input, Expected, Given string
	// Suspicion weighs a line against the others. A line with 0 is not edited.
	Suspicion func(line int) float64
}

// Edits returns the edits that are worth trying, likeliest first.
func (s *Source) Edits(hints Hints) []Edit {
	m := &maker{Source: s, hints: hints, words: wordsOf(hints), seen: map[string]int{}}
	for i, t := range s.tokens {
		switch t.class {
		case symbol, keyword:
			m.swapToken(i)
			m.editCondition(i)
		case word:
			m.swapToken(i)
			m.swapVariable(i)
		case number:
			m.editNumber(i)
		case quoted:
			m.editString(i)
		}
		m.editExpression(i)
		m.editStatement(i)
	}
	m.respellAll()
	m.widen()
	edits := slices.DeleteFunc(m.edits, func(e Edit) bool { return e.score == 0 })
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(b.score, a.score) })
	return edits
}

// Apply returns the source with an edit.
func (s *Source) Apply(e Edit) string {
	lines := slices.Clone(s.lines)
	for _, c := range e.Changes {
		lines[c.Line-1] = c.After
	}
	return strings.Join(lines, "\n")
}

// Diff returns changes as the hunks of a unified diff.
func Diff(changes []Change) string {
	var text strings.Builder
	for _, c := range changes {
		fmt.Fprintf(&text, "@@ -%d +%[1]d @@\n-%s\n+%s\n", c.Line, c.Before, c.After)
	}
	return text.String()
}

// A maker collects the edits of one source.
type maker struct {
	*Source
	hints Hints
	words failureWords
	edits []Edit
	seen  map[string]int // the place in edits, by the changes
}

// A splice replaces the bytes from start to end.
type splice struct {
	start, end int
	text       string
}

// replace adds the edit that puts text in place of the tokens from first to last.
func (m *maker) replace(k kind, first, last int, text string) {
	m.add(k, splice{m.tokens[first].start, m.tokens[last].end, text})
}

// add adds an edit, unless it is too large to be read at a glance.
func (m *maker) add(k kind, splices ...splice) {
	const longestLine, mostLines = 400, 8
	slices.SortFunc(splices, func(a, b splice) int { return b.start - a.start })
	var e Edit
	for _, sp := range slices.Compact(splices) {
		line := m.lineAt(sp.start)
		before, offset := m.lines[line-1], m.lineStarts[line-1]
		if len(before) > longestLine || sp.end > offset+len(before) || strings.Contains(sp.text, "\n") {
			return
		}
		if len(e.Changes) == 0 || e.Changes[0].Line != line {
			e.Changes = slices.Insert(e.Changes, 0, Change{line, before, before})
		}
		c := &e.Changes[0]
		c.After = c.After[:sp.start-offset] + sp.text + c.After[sp.end-offset:]
	}
	e.Changes = slices.DeleteFunc(e.Changes, func(c Change) bool { return c.Before == c.After })
	if len(e.Changes) == 0 || len(e.Changes) > mostLines {
		return
	}
	e.score = m.score(k, e.Changes, splices[0].start)
	key := fmt.Sprint(e.Changes)
	if i, known := m.seen[key]; !known {
		m.seen[key], m.edits = len(m.edits), append(m.edits, e)
	} else if e.score > m.edits[i].score {
		m.edits[i] = e
	}
}

// score is an edit's chance to be the right one, for the time that it takes to try.
func (m *maker) score(k kind, changes []Change, offset int) float64 {
	const ownBuild = 4 // times the cost of an edit that shares a build
	score := float64(k)
	if m.hints.Suspicion != nil {
		suspicion := 0.0
		for _, c := range changes {
			suspicion = max(suspicion, m.hints.Suspicion(c.Line))
		}
		score *= suspicion
	}
	if _, shares := m.bodyAt(offset); !shares && m.language != python {
		score /= ownBuild
	}
	return score
}
