package shrink

import (
	"cmp"
	"slices"
	"sync"
)

// Learn returns the shape of the examples, which should be legal inputs of one
// problem. It always finds one: at worst, lines of tokens.
func Learn(examples [][]byte) *Shape {
	texts := make([]*text, len(examples))
	for i, example := range examples {
		texts[i] = split(string(example))
	}
	slices.SortStableFunc(texts, func(a, b *text) int { return cmp.Compare(len(a.source), len(b.source)) })

	// The search reads its examples thousands of times, so it is given few.
	// An example that the result cannot read joins them for another search.
	const maxSearches = 4
	few := searchExamples(texts)
	for search := 0; search < maxSearches && len(few) > 0; search++ {
		l := findLayout(few)
		if !l.allCounted() {
			if s := learnWithoutStrays(few, texts); s != nil {
				return s
			}
		}
		s, misfits := newShape(l, texts)
		if len(misfits) == 0 {
			return s
		}
		few = append(few, misfits[0])
	}
	s, _ := newShape(plainLayout(), texts)
	return s
}

// learnWithoutStrays allows for a package in which a test or two are laid out
// differently, as with a line break in a list. They would otherwise hide the
// counts. It returns nil unless a part of the examples gives a layout in which
// everything is counted, and which nine in ten of all the texts have.
func learnWithoutStrays(few, texts []*text) *Shape {
	const parts, enough = 3, 10
	for part := 0; part < parts && len(texts) >= enough; part++ {
		var some []*text
		for i := part; i < len(few); i += parts {
			some = append(some, few[i])
		}
		if len(some) < 2 {
			break
		}
		if l := findLayout(some); l.allCounted() {
			if s, misfits := newShape(l, texts); len(misfits) <= len(texts)/enough {
				return s
			}
		}
	}
	return nil
}

// searchExamples picks examples of different sizes, up to a few thousand lines.
func searchExamples(bySize []*text) []*text {
	const maxExamples, maxLines = 16, 1500
	bySize = slices.DeleteFunc(slices.Clone(bySize), func(t *text) bool { return len(t.tokens) == 0 })
	var few []*text
	lines := 0
	for i, t := range bySize {
		wanted := i < maxExamples/2 || i%(1+len(bySize)/(maxExamples/2)) == 0
		if wanted && lines+len(t.lines) <= maxLines || i < 2 {
			few, lines = append(few, t), lines+len(t.lines)
		}
	}
	return few
}

// newShape completes a layout to a shape. It also returns the texts that the
// layout cannot read, from which it has learnt nothing.
func newShape(l layout, texts []*text) (s *Shape, misfits []*text) {
	s = &Shape{layout: l}
	s.makeFields(l.blocks, nil, "")
	var docs []*document
	for _, t := range texts {
		if d := s.parse(t); d != nil {
			docs = append(docs, d)
		} else {
			misfits = append(misfits, t)
		}
	}
	for _, f := range s.fields {
		f.learnLength(docs)
		f.learnValues(docs)
		s.learnOrder(docs, f)
		s.learnMarks(docs, f)
		s.learnBlank(f)
	}
	for _, f := range s.fields {
		f.learnIndex(docs)
	}
	for i, f := range s.fields {
		f.learnBase(docs, s.fields)
		s.learnLimits(docs, f)
		for _, g := range s.fields[i+1:] {
			if g.repeats == f.repeats {
				s.learnPair(docs, f, g)
			}
		}
	}
	s.learnRelations(docs)
	seeds := seedExamples(docs)
	s.seeds = sync.OnceValue(func() []*document { return cutSeeds(seeds) })
	return s, misfits
}

// learnBlank notes a character that makes up most of a grid.
func (s *Shape) learnBlank(f *field) {
	total := 0
	for _, n := range f.values.letters {
		total += n
	}
	for c, n := range f.values.letters {
		if f.length != nil && 2*n > total && (c < '0' || c > '9') {
			s.blank = byte(c)
		}
	}
}
