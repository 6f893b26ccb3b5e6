package rules

import (
	"cmp"
	"slices"
)

// Learn returns the rules that some legal inputs of one problem have in common. It always
// finds some: at worst, lines of tokens.
//
// The secret inputs show the layout, the order of magnitude of each field and its
// properties. Neither the rules nor the inputs that they make hold a value from one.
func Learn(public, secret [][]byte) *Rules {
	var texts []*Text
	isSecret := map[*Text]bool{}
	for i, example := range slices.Concat(public, secret) {
		texts = append(texts, split(string(example)))
		isSecret[texts[i]] = i >= len(public)
	}
	slices.SortStableFunc(texts, func(a, b *Text) int { return cmp.Compare(len(a.Source), len(b.Source)) })

	l := newLearner(learnLayout(texts), texts, isSecret)
	if split, ok := l.withKinds(); ok {
		l = newLearner(split, texts, isSecret)
	}
	l.Borrow(public)
	l.learnConditions()
	return l.Rules
}

// newLearner reads the texts with a layout, and sums up each field.
func newLearner(found layout, texts []*Text, isSecret map[*Text]bool) *learner {
	l := &learner{Rules: newRules(found)}
	var shown []*Document
	for _, t := range texts {
		if d := l.read(t); d != nil {
			if l.docs = append(l.docs, d); !isSecret[t] {
				shown = append(shown, d)
			}
		}
	}
	for _, f := range l.Fields {
		l.learnKind(f)
		l.all, l.public = append(l.all, valuesOf(f, l.docs)), append(l.public, valuesOf(f, shown))
	}
	l.hasSecrets = len(shown) < len(l.docs)
	l.nameFields()
	return l
}

func learnLayout(texts []*Text) layout {
	// The search reads its examples thousands of times, so it is given few.
	// An example that the result cannot read joins them for another search.
	const maxSearches = 4
	few := searchExamples(texts)
	for search := 0; search < maxSearches && len(few) > 0; search++ {
		l := findLayout(few)
		if !l.allCounted() {
			if l, ok := layoutWithoutStrays(few, texts); ok {
				return l
			}
		}
		others := misfits(l, texts)
		if len(others) == 0 {
			return l
		}
		few = append(few, others[0])
	}
	return plainLayout()
}

// misfits returns the texts that a layout cannot read.
func misfits(l layout, texts []*Text) []*Text {
	r := newRules(l)
	return slices.DeleteFunc(slices.Clone(texts), func(t *Text) bool { return r.read(t) != nil })
}

// layoutWithoutStrays allows for a package in which a test or two are laid out
// differently, as with a line break in a list. They would otherwise hide the
// counts. It fails unless a part of the examples gives a layout in which
// everything is counted, and which nine in ten of all the texts have.
func layoutWithoutStrays(few, texts []*Text) (layout, bool) {
	const parts, enough = 3, 10
	for part := 0; part < parts && len(texts) >= enough; part++ {
		var some []*Text
		for i := part; i < len(few); i += parts {
			some = append(some, few[i])
		}
		if len(some) < 2 {
			break
		}
		if l := findLayout(some); l.allCounted() && len(misfits(l, texts)) <= len(texts)/enough {
			return l, true
		}
	}
	return layout{}, false
}

// searchExamples picks examples of different sizes, up to a few thousand lines.
func searchExamples(bySize []*Text) []*Text {
	const maxExamples, maxLines = 16, 1500
	bySize = slices.DeleteFunc(slices.Clone(bySize), func(t *Text) bool { return len(t.Tokens) == 0 })
	var few []*Text
	lines := 0
	for i, t := range bySize {
		wanted := i < maxExamples/2 || i%(1+len(bySize)/(maxExamples/2)) == 0
		if wanted && lines+len(t.Lines) <= maxLines || i < 2 {
			few, lines = append(few, t), lines+len(t.Lines)
		}
	}
	return few
}
