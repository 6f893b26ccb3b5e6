package rules

import (
	"fmt"
	"slices"
	"strings"
)

// A learner writes the conditions that some examples suggest.
type learner struct {
	*Rules
	docs        []*Document
	all, public []*values // by field
	hasSecrets  bool
}

// many reports whether the examples are a contest's tests, which go to the ends of each
// range, and not a statement's samples.
func (l *learner) many() bool { return len(l.docs) >= 8 }

func (l *learner) learnConditions() {
	indices := l.findIndices()
	for _, f := range l.Fields {
		switch {
		case f.tag || l.all[f.id].tokens == 0:
		case f.words:
			l.learnWords(f)
		default:
			l.learnRange(f, indices)
		}
	}
	l.derive()
	for _, f := range l.Fields {
		l.learnPairs(f)
		l.learnParts(f)
		l.learnTwoCells(f)
	}
	for _, f := range l.Fields {
		l.learnList(f)
	}
	l.derive()
	l.learnGraphs()
	for _, f := range l.Fields {
		l.learnPossibleIndex(f)
		l.learnSize(f)
	}
	if !l.many() && len(l.examples) > 0 && slices.ContainsFunc(l.Fields, l.mayHaveCount) {
		l.state(true, "likesample()  # what decides the lengths is not known: correct the lines above, then remove this")
	}
	l.derive()
}

func (l *learner) parse(firm bool, line string) (string, []*condition) {
	if !firm {
		line = "maybe " + line
	}
	return line, l.parseConditions(newScanner(line, 0))
}

// state adds a line of conditions.
func (l *learner) state(firm bool, format string, args ...any) {
	l.add(l.parse(firm, fmt.Sprintf(format, args...)))
}

// holds reports whether every example meets a line of conditions.
func (l *learner) holds(format string, args ...any) bool {
	_, conditions := l.parse(true, fmt.Sprintf(format, args...))
	return every(conditions, func(c *condition) bool { return every(l.docs, c.holds) })
}

// try adds a line of conditions, and reports true, if every example meets it.
func (l *learner) try(firm bool, format string, args ...any) bool {
	holds := l.holds(format, args...)
	if holds {
		l.state(firm, format, args...)
	}
	return holds
}

// always reports whether something holds for all of a field's tokens.
func (l *learner) always(f *Field, holds func(d *Document, i int) bool) bool {
	return every(l.docs, func(d *Document) bool {
		return every(d.byField[f.id], func(i int) bool { return holds(d, i) })
	})
}

// nameFields gives counts, words and other numbers the letters that statements give them.
func (l *learner) nameFields() {
	const counts, words, numbers = "nmqkr", "swz", "abcdefghxyuv"
	used := map[string]int{}
	for _, f := range l.Fields {
		letters := numbers
		switch {
		case f.tag:
			continue
		case f.Counts && f.id == 0 && l.countsCases(f):
			letters = "t"
		case f.Counts:
			letters = counts
		case f.words:
			letters = words
		}
		n := used[letters]
		if f.Name, used[letters] = letters[n%len(letters):][:1], n+1; n >= len(letters) {
			f.Name += fmt.Sprint(1 + n/len(letters))
		}
	}
}

// countsCases reports whether the field counts all that follows, in parts of several lines.
func (l *learner) countsCases(f *Field) bool {
	return len(l.blocks) == 2 && l.forms[0].head == 1 && len(l.blocks[1].body) > 1 && strings.HasPrefix(l.Fields[len(l.Fields)-1].Repeats, f.repeatName())
}

// mayHaveCount reports whether the field is in a repeat that no number was found to count,
// though one may: as in a triangular table, and unlike the words of a sentence.
func (l *learner) mayHaveCount(f *Field) bool {
	return f.count.free && !f.count.terminated && !f.inKind() &&
		slices.ContainsFunc(f.scope, func(g *Field) bool { return !g.words && g.Repeats != f.Repeats && (!g.Counts || !f.words) })
}

// learnSize gives limits to a repeat that nothing counts.
func (l *learner) learnSize(f *Field) {
	if v := l.all[f.id]; f.count.free && !f.tag && v.tokens > 0 && (f.id == 0 || l.Fields[f.id-1].Repeats != f.Repeats) {
		low, high := l.blur(int64(v.fewest), int64(v.most), int64(l.public[f.id].fewest), int64(l.public[f.id].most), f)
		l.state(false, "%d <= size(%s) <= %d", min(low, 2), f.Name, high)
	}
}
